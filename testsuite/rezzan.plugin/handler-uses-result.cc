// The cleanup of `delete[]' reads the array's length, and GCC reuses for that
// the result of the very load whose fault leads there.
// { dg-levels "-Og -Os -O2" }
// { dg-additional-options "-fnon-call-exceptions" }

#include "test.h"

int live;

struct counted
{
  int value;

  counted (int number) : value (number)
  {
    if (number == 2)
      throw number;
    live++;
  }

  ~counted () { live--; }
};

__attribute__ ((noipa)) int
survivors ()
{
  try
    {
      counted *array = new counted[3] { 0, 1, 2 };
      delete[] array;
    }
  catch (int)
    {
    }
  return live;
}

int
main ()
{
  assert (survivors () == 0);
}
