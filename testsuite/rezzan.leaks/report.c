/* The report's text, the options that shape it, and how the process ends.  */
/* { dg-levels "-O2" } */
/* { dg-additional-options "-fsanitize=address" } */
/* { dg-run "" -status SIGABRT -output {\n=+\n==\d+==ERROR: ReZZanSanitizer: detected memory leaks\n\nDirect leak of 300 byte\(s\) in 3 object\(s\) allocated from:\n    #0 0x\w+ in make \S*leaks.aux.h:\d+\n    #1 0x\w+ in lose_three .*\n\nDirect leak of 16 byte\(s\) in 1 object.* in lose_pair .*\n\nIndirect leak of 5000 byte\(s\) in 1 object.*\n\nSUMMARY: ReZZanSanitizer: 5316 byte\(s\) leaked in 5 allocation\(s\)\.\n} -output "buffered" } */
/* { dg-run "" -env "LSAN_OPTIONS=exitcode=23:max_leaks=1:symbolize=0" -status 23 -output {The 1 top leak\(s\):\nDirect leak of 300 .*Omitting 2 more leak\(s\).* 5316 byte} -not "Indirect" } */
/* { dg-run "" -env "LSAN_OPTIONS=exitcode=0:resolution=1:symbolize=0" -output {Direct leak of 316 byte\(s\) in 4 } } */
/* { dg-run "" -env "ASAN_OPTIONS=halt_on_error=0:malloc_context_size=0" -report "detected memory leaks.*316 byte.*<empty stack>" } */
/* { dg-run "" -env "ASAN_OPTIONS=detect_leaks=0" -not "eak" } */
/* { dg-run "" -env "LSAN_OPTIONS=detect_leaks=0 ASAN_OPTIONS=detect_leaks=1" -not "eak" } */
/* { dg-run "" -env "LSAN_OPTIONS=leak_check_at_exit=0" -not "eak" } */
/* { dg-run "" -env "REZZAN_DISABLED=1" -not "eak" } */
/* { dg-run "" -env "LSAN_OPTIONS=max_laeks=1:detect_leaks=0" -output "LSAN_OPTIONS: ignoring the unknown key 'max_laeks'" } */
/* { dg-run "turned-off" -not "eak" } */
/* { dg-run "now" -env "ASAN_OPTIONS=symbolize=0" -report "detected memory leaks" -not "AFTER" } */
/* { dg-run "now" -env "ASAN_OPTIONS=detect_leaks=0" -output "AFTER" } */
/* { dg-run "once" -not "eak" } */
/* { dg-run "destructor-frees" -not "eak" } */
/* { dg-run "destructor-drops" -env "ASAN_OPTIONS=symbolize=0" -report "detected memory leaks.* 77 byte.s. leaked" } */
/* { dg-run "misuse" -output "matches none of __lsan_disable.*were not registered" } */
/* { dg-run "" -env "ACCEPTED=leak:lose_pair" -report {detected memory leaks.*Suppressions used:\n  count      bytes template\n      1         16 lose_pair\n.* 300 byte\(s\) leaked in 3 } -not "Indirect|in lose_pair" } */
/* { dg-run "" -env "ACCEPTED=leak:report.c ASAN_OPTIONS=symbolize=0" -output "Suppressions used" -not "ERROR" } */
/* { dg-run "" -env "ACCEPTED=leak:^lose_ LSAN_OPTIONS=print_suppressions=0" -not "eak|Supp" } */

#include "leaks.aux.h"

static bool turned_off;
static uintptr_t to_free;
static void *volatile to_drop;

int
__lsan_is_turned_off (void)
{
  return turned_off;
}

const char *
__lsan_default_suppressions (void)
{
  return getenv ("ACCEPTED");
}

APART static void
lose_three (int count)
{
  while (count--)
    make (100);
}

/* Return a block that no suppression of lose_pair matches.  */

APART static uintptr_t
make_child (void)
{
  return make (5000) + (hide (NULL) != NULL);
}

APART static void
lose_pair (uintptr_t child)
{
  store (reveal (make (16)), child, 0);
  hide (NULL);
}

static void __attribute__ ((destructor (101)))
finish (void)
{
  if (to_free)
    release (to_free);
  to_drop = NULL;
  scrub ();
}

int
main (int argc, char **argv)
{
  const char *mode = argc > 1 ? argv[1] : "";
  fputs ("buffered", stdout);
  if (strcmp (mode, "destructor-frees") == 0)
    to_free = make (8);
  else if (strcmp (mode, "destructor-drops") == 0)
    store (&to_drop, make (77), 0);
  else if (strcmp (mode, "misuse") == 0)
    {
      __lsan_enable ();
      __lsan_unregister_root_region (argv, 8);
    }
  else
    {
      if (strcmp (mode, "once") == 0)
	__lsan_do_leak_check ();
      lose_three (3);
      lose_pair (make_child ());
    }

  scrub ();
  turned_off = strcmp (mode, "turned-off") == 0;
  if (strcmp (mode, "now") == 0)
    {
      __lsan_do_leak_check ();
      fputs ("AFTER\n", stderr);
    }
}
