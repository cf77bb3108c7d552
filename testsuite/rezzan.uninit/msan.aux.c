/* The calls of msan_interface.h.  */

#include <sanitizer/msan_interface.h>
#include <unistd.h>
#include "pairs.aux.h"

static char secret[8] = "sesame";

#define CHECK __msan_check_mem_is_initialized

/* Print 4 bytes and a string that were never set, in an exempt function.  */

__attribute__ ((no_sanitize ("memory"), noipa)) static void
print_noise (char *bytes, char *string)
{
  fwrite (bytes, 1, 4, stdout);
  string[20] = 0;
  printf ("%zu\n", strlen (string));
}

#define FOR_EACH_CASE(X)						\
  X (check, CHECK (BYTES ("abc"), 3))					\
  X (unpoison, char *p = malloc (8); __msan_unpoison (p, 8 - bad);	\
     if (p[7] == 5) sink++)						\
  X (unpoison_string, char *p = malloc (8); p[6] = 0;			\
     __msan_unpoison_string (p); __msan_unpoison_string ("literal");	\
     CHECK (p, 7 + bad))						\
  X (poison, __msan_poison (secret + 1, 2); CHECK (secret + 3, 5);	\
     CHECK (secret, 1 + bad); __msan_unpoison (secret, 8))		\
  X (poison_keeps_contents, __msan_poison (secret, 8);			\
     __msan_unpoison (secret, 8 - 2 * bad);				\
     assert (strcmp (secret, "sesame") == 0))				\
  X (poison_twice, char *p = malloc (8); __msan_poison (p, 8);		\
     __msan_poison (p, 8); CHECK (p, bad))				\
  X (allocated_memory, char *p = calloc (8, 1);				\
     __msan_allocated_memory (p, 8); p[0] = 1; if (p[bad] == 5) sink++)	\
  X (dtor_callback, char *p = calloc (8, 1);				\
     __sanitizer_dtor_callback (p, bad); CHECK (p, 8))			\
  X (partial_poison, char *p = malloc (1), mask = 0x10;			\
     __msan_partial_poison (p, &mask, 1);				\
     if (*p & (bad ? 0x10 : 0xef)) sink++)				\
  X (copy_shadow, char *p = calloc (1, 1), *q = BYTES ("a"); *p = *q;	\
     __msan_copy_shadow (p, q, 1); __msan_unpoison_param (1); CHECK (p, 1)) \
  X (scoped_disable, char *p = malloc (8); p[7] = 0;			\
     __msan_scoped_disable_interceptor_checks ();			\
     sink = write (1, p, 2) + strlen (p + 4);				\
     __msan_scoped_enable_interceptor_checks ();			\
     sink = write (1, p, 2 + bad))					\
  X (no_sanitize, print_noise (malloc (4), malloc (21));		\
     puts (STRING ("after")))

RUN_CASES
