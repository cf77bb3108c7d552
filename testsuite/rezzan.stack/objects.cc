// Parameters, results and return slots have redzones, and another thread's
// locals do too.
// { dg-additional-options "-pthread" }

#include <pthread.h>
#include <string.h>
#include "test.h"

struct small { char text[5]; };
struct large { char text[41]; };

static void
poke (void *p, int index)
{
  static_cast<volatile char *> (hide (p))[index] = 'x';
}

// { dg-run "scalar" -output "BEFORE" -report "stack-buffer-overflow.*'value'" }
__attribute__ ((noipa)) static short
scalar (short value, int excess)
{
  poke (&value, 1 + excess);
  return value;
}

// { dg-run "on_stack" -output "BEFORE" -report "stack-buffer-overflow.*'copy'" }
__attribute__ ((noipa)) static char
on_stack (large copy, int excess)
{
  copy.text[40 + excess] = 'x';
  return copy.text[0] + copy.text[40];
}

// { dg-run "in_register" -output "BEFORE" -report "stack-buffer-overflow" }
// { dg-run "in_slot" -output "BEFORE" -report "stack-buffer-overflow" }
template<typename T>
__attribute__ ((noipa)) static T
result (int excess)
{
  T made = {};
  poke (&made, sizeof made - 1 + excess);
  return made;
}

// { dg-run "thread" -output "BEFORE" -report "stack-buffer-overflow.*'shared'" }
static void
from_thread (int excess)
{
  static int index;
  char shared[9];
  pthread_t thread;
  index = 8 + excess;
  pthread_create (&thread, NULL,
		  [] (void *p) -> void * { poke (p, index); return p; }, shared);
  pthread_join (thread, NULL);
}

int
main (int argc, char **argv)
{
  auto excess = [&] (const char *name)
    {
      bool chosen = strcmp (argv[argc - 1], name) == 0;
      if (chosen)
	before ();
      return chosen;
    };
  assert (scalar (1, excess ("scalar")) == 'x' * 256 + 1);
  assert (on_stack (large { "\1" }, excess ("on_stack")) == 'x' + 1);
  assert (result<small> (excess ("in_register")).text[4] == 'x');
  large kept = result<large> (excess ("in_slot"));
  assert (kept.text[40] == 'x');
  from_thread (excess ("thread"));
}
// { dg-run "none" }
