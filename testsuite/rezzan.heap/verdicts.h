/* Compare the verdict on seeded random accesses with a model: an access is
   bad if it leaves its object, whose size is rounded up to GRAIN.  */

#include <alloca.h>
#include <fnmatch.h>
#include <signal.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
#include "test.h"

/* Each storage class has at least this much redzone on either side.  */
enum { REACH = 32, ROUNDS = 12 };

struct probe
{
  int width;
  void (*read) (char *);
  void (*write) (char *);
};

#define PROBE(name, ...)					\
  typedef __VA_ARGS__ __attribute__ ((may_alias)) name##_t;	\
  name##_t name##_value;					\
  __attribute__ ((noipa)) static void				\
  read_##name (char *p) { name##_value = *(name##_t *) p; }	\
  __attribute__ ((noipa)) static void				\
  write_##name (char *p) { *(name##_t *) p = name##_value; }

#define LOOSE __attribute__ ((aligned (1)))
#define RECORD(name, ...) struct name { __VA_ARGS__; }; PROBE (name, struct name)
#pragma GCC diagnostic ignored "-Wattributes"

PROBE (i1, char)
PROBE (i2, short)
PROBE (i4, int)
PROBE (i8, long)
PROBE (u2, short LOOSE)
PROBE (u4, int LOOSE)
PROBE (u8, long LOOSE)
PROBE (v16, char __attribute__ ((vector_size (16))) LOOSE)
PROBE (v32, char __attribute__ ((vector_size (32))) LOOSE)
RECORD (r3, char c[3])
RECORD (r6, short s[3])
RECORD (r12, int i[3])
RECORD (r40, long l[5])
RECORD (r61, char c[61])
RECORD (r100, int i[25])

#define ENTRY(name) { sizeof (name##_t), read_##name, write_##name }
static const struct probe probes[] = {
  ENTRY (i1), ENTRY (i2), ENTRY (i4), ENTRY (i8), ENTRY (u2), ENTRY (u4),
  ENTRY (u8), ENTRY (v16), ENTRY (v32), ENTRY (r3), ENTRY (r6), ENTRY (r12),
  ENTRY (r40), ENTRY (r61), ENTRY (r100)
};

static int good_count, bad_count;

/* Return the name of the error that ACCESS at P is reported as, or "".  */

static const char *
verdict (void (*access) (char *), char *p)
{
  static char name[64];
  int status, ends[2];
  assert (pipe (ends) == 0);
  pid_t child = fork ();
  if (child == 0)
    {
      dup2 (ends[1], STDERR_FILENO);
      access (p);
      _exit (0);
    }
  close (ends[1]);

  FILE *report = fdopen (ends[0], "r");
  char line[256];
  name[0] = 0;
  while (fgets (line, sizeof line, report))
    sscanf (line, "==%*d==ERROR: ReZZanSanitizer: %63s", name);
  fclose (report);
  waitpid (child, &status, 0);
  assert (name[0] ? WTERMSIG (status) == SIGABRT : status == 0);
  return name;
}

/* Try accesses near the ends of the SIZE bytes at OBJECT, of the storage
   class WHAT, which may be CONSTANT.  A bad one gets a name
   that matches the glob ERROR.  */

__attribute__ ((noipa)) static void
try_object (const char *what, const char *error, const char *object, int size,
	    bool constant)
{
  char *start = (char *) object;
  int limit = (size + GRAIN - 1) / GRAIN * GRAIN;
  for (int round = 0; round < ROUNDS; round++)
    {
      /* Data full of TAG must make no difference.  */
      if (!constant)
	memset (start, rand () % 2 ? 0xf7 : rand (), size);

      const struct probe *probe
	= &probes[rand () % (sizeof probes / sizeof *probes)];
      int spread = rand () % 2 ? 8 : REACH;
      int offset = (rand () % (2 * spread + 1) - spread
		    + (rand () % 3 ? size - probe->width : 0));
      if (offset < -REACH)
	continue;
      bool write = !constant && rand () % 2;
      bool bad = offset < 0 || offset + probe->width > limit;
      const char *found
	= verdict (write ? probe->write : probe->read, start + offset);
      if (!(bad ? fnmatch (error, found, 0) == 0 : !*found))
	{
	  printf ("`%s' for a %s %s of %d at %d in %s of %d\n", found,
		  bad ? "bad" : "good", write ? "write" : "read", probe->width,
		  offset, what, size);
	  exit (1);
	}
      ++*(bad ? &bad_count : &good_count);
    }
}

#define GLOBAL "global-buffer-overflow"
#define HEAP "heap-buffer-overflow"
#define STACK "stack-buffer-*flow"
#define DYNAMIC "dynamic-stack-buffer-overflow"

#define FIXED(size)						\
  do								\
    {								\
      static char zeroed[size], data[size] = { 1 };		\
      static const char constant[size] = { 2 };			\
      static __thread char own[size];				\
      char local[size];						\
      try_object ("bss", GLOBAL, zeroed, size, false);		\
      try_object ("data", GLOBAL, data, size, false);		\
      try_object ("rodata", GLOBAL, constant, size, true);	\
      try_object ("tls", GLOBAL, own, size, false);		\
      try_object ("local", STACK, local, size, false);		\
    }								\
  while (0)

__attribute__ ((noipa)) static void
try_dynamic (int size)
{
  char vla[size], *block = malloc (size);
  try_object ("heap", HEAP, block, size, false);
  try_object ("vla", DYNAMIC, vla, size, false);
  try_object ("alloca", DYNAMIC, alloca (size), size, false);
  free (block);
}

int
main (void)
{
  srand (20220);
  FIXED (1); FIXED (4); FIXED (10); FIXED (19); FIXED (32); FIXED (45);
  FIXED (62); FIXED (104); FIXED (135); FIXED (4093);
  try_object ("literal", GLOBAL, "a string literal", 17, true);
  for (int i = 0; i < 20; i++)
    try_dynamic (1 + rand () % (i % 4 ? 130 : 20000));
  assert (good_count > 150 && bad_count > 150);
  return 0;
}
