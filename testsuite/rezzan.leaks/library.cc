// The blocks of libstdc++ are no leaks, nor is an empty array.  The shared
// runtime reads the program's own options.
// { dg-levels "-O2" }
// { dg-compiler direct }
// { dg-additional-options "-pthread" }
// { dg-run "" -not "eak" }
// { dg-run "leak" -report "detected memory leaks.*Direct leak of 100 byte.*Objects leaked above" }

#include <iostream>
#include <locale>
#include <map>
#include <stdexcept>
#include <thread>
#include "leaks.aux.h"

extern "C" const char *
__lsan_default_options ()
{
  return "detect_leaks=1:report_objects=1:symbolize=0";
}

static std::string *volatile empty;
static std::map<int, std::string> *volatile table;
static std::exception_ptr failure;

APART static void
work (bool leak)
{
  std::ios::sync_with_stdio (false);
  std::locale::global (std::locale ("C.UTF-8"));
  std::cout << 1.5 << std::endl;
  empty = new std::string[hide (nullptr) != nullptr];
  table = new std::map<int, std::string> { { 1, std::string (99, 'x') } };
  std::thread ([]
    {
      thread_local std::string text (99, 'y');
      failure = std::make_exception_ptr (std::runtime_error (text));
    }).join ();
  {
    __lsan::ScopedDisabler disabler;
    hide (new int);
  }
  if (leak)
    hide (new int[25] ());
}

int
main (int argc, char **)
{
  work (argc > 1);
  scrub ();

  // An exception is in flight as the process exits.
  try
    {
      throw std::logic_error ("caught");
    }
  catch (...)
    {
      exit (0);
    }
}
