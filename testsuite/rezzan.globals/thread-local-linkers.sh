#!/bin/sh
# Thread-local variables keep their values and get their redzones, whichever
# linker works out their offsets.
# shellcheck source=testsuite/lib/rezzan.sh
. "${top_srcdir:?}/testsuite/lib/rezzan.sh"

cat > variables.c <<\END
static __thread char text[100] = "hello";
static __thread _Alignas (256) char zeros[3001];
char *variable (int which) { return which ? zeros : text; }
END

cat > main.c <<\END
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

char *variable (int which);
static __thread int own[50] = { 7 };

/* Read the variables, and as far past one as the words in ARGUMENT say.  */
static void *
visit (void *argument)
{
  char **words = argument;
  int which = atoi (words[0]), beyond = atoi (words[1]);
  for (int i = 5; i < (which ? 3001 : 100) + beyond; i++)
    if (variable (which)[i] && !beyond)
      abort ();
  if (strcmp (variable (0), "hello") != 0 || own[beyond] != 7)
    abort ();
  return NULL;
}

int
main (int argc, char **argv)
{
  pthread_t thread;
  if (strcmp (argv[1], "main") == 0)
    return visit (argv + 2) != NULL;
  return (pthread_create (&thread, NULL, visit, argv + 2)
	  || pthread_join (thread, NULL));
}
END

build ()
{
  case $1 in
    library)
      rezzan-gcc -O2 -fuse-ld="$linker" -shared -fPIC variables.c -o libv.so \
	&& rezzan-gcc -O2 -fuse-ld="$linker" main.c ./libv.so -o t ;;
    *) rezzan-gcc -O2 -fuse-ld="$linker" "$1" main.c variables.c -o t ;;
  esac
}

for linker in bfd gold lld mold; do
  if ! command -v "ld.$linker" > /dev/null; then
    echo "UNSUPPORTED: ld.$linker is not installed"
    continue
  fi
  for kind in -pie -no-pie library; do
    rm -f t
    check "$linker $kind: it links" build $kind
    for arguments in 'main 0' 'thread 1'; do
      # shellcheck disable=SC2086 # The arguments are words.
      check "$linker $kind: $arguments is whole" ./t $arguments 0
      # shellcheck disable=SC2086
      check_fails "$linker $kind: $arguments is guarded" \
	'ERROR.*global-buffer-overflow' ./t $arguments 1
    done
  done
done
