/* A fuzzer's target.  It writes a line to descriptor 9 for each input, and uses an
   unset byte of one that is shorter than its first digit says.  After `e' it uses
   one from before the fork server, after `s' it spins, and after `t' it starts a
   thread.  After `h' a signal's handler sets what it uses, and after `i' a timer
   interrupts it often.  After `m' it maps memory and files.  */

#include <locale.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static char *early;
static volatile int sink;

static void *
nothing (void *unused)
{
  return unused;
}

static volatile sig_atomic_t late, ticks;

static void
set_late (int signal)
{
  late = signal;
}

/* Use what a handler has set, which no twin runs.  */

static void
break_pipe (const char *text)
{
  int ends[2];
  late = text[15];
  signal (SIGPIPE, set_late);
  if (pipe (ends) == 0 && close (ends[0]) == 0 && write (ends[1], "", 1) < 0
      && late == SIGPIPE)
    close (ends[1]);
}

static void
tick (int signal)
{
  ticks++;
  sink = signal + getppid ();
}

static void
be_interrupted (void)
{
  signal (SIGALRM, tick);
  ualarm (200, 200);
  while (ticks < 200)
    continue;
  ualarm (0, 0);
}

/* Branch on what would differ if an earlier run had left any of this behind.  */

static void
change_mappings (void)
{
  static int calls;
  char *pages = mmap (NULL, 1 << 16, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  char *block = calloc (1, 1 << 20);
  if (calls++ || pages[5000]++ || block[9000]++ || !setlocale (LC_ALL, "C.UTF-8"))
    sink++;
}

__attribute__ ((noipa)) static void
parse (const char *text)
{
  if (write (9, "run\n", 4) != 4)
    sink++;
  for (int i = 0; i < 2000; i++)
    if (text[0] == i + sink)
      sink = 0;
  if (text[0] == 'e' && *early == 'x')
    sink++;
  while (text[0] == 's')
    sink++;
  if (text[0] >= '0' && text[0] <= '9' && text[text[0] - '0'] == '!')
    sink++;
  if (text[0] == 'h')
    break_pipe (text);
  if (text[0] == 'i')
    be_interrupted ();
  if (text[0] == 'm')
    change_mappings ();
  pthread_t thread;
  if (text[0] == 't' && pthread_create (&thread, NULL, nothing, NULL) == 0)
    pthread_join (thread, NULL);
}

static void
run (const void *data, size_t size)
{
  char *text = malloc (16);
  memcpy (text, data, size < 16 ? size : 16);
  if (size)
    parse (text);
  free (text);
}

#ifdef HARNESS
int
LLVMFuzzerInitialize (int *argc, char ***argv)
{
  early = malloc (1);
  return !argc || !argv;
}

int
LLVMFuzzerTestOneInput (const unsigned char *data, size_t size)
{
  run (data, size);
  return 0;
}
#else
int
main (void)
{
  early = malloc (1);
# ifdef LOOP
  __AFL_INIT ();
  while (__AFL_LOOP (1000))
# endif
    {
      char input[16];
      run (input, read (0, input, sizeof input));
    }
}
#endif
