/* A library's globals are guarded each time that it is loaded, and nothing
   of them is left when it has gone.  */
/* { dg-levels "-O2" } */
/* { dg-shared-library libglobals.so library.aux.c } */

#include <dlfcn.h>
#include <stdint.h>
#include <string.h>
#include <sys/mman.h>
#include "test.h"

int
main (int argc, char **argv)
{
  for (int round = 0;; round++)
    {
      void *library = dlopen ("./libglobals.so", RTLD_NOW);
      assert (library);
      const char *(*end_of) (const char *) = dlsym (library, "end_of");
      int (*peek) (const char *) = dlsym (library, "peek");
      const char *end = end_of (argv[argc - 1]);
      peek (end - 1);
      if (round == 3)
	{
	  before ();
	  return peek (end);
	}

      /* Put the very tokens back, as the data of another mapping.  */
      static char copy[4096];
      char *page = (char *) ((uintptr_t) end_of ("exported") & -4096);
      char *from = page, *to = copy;
      unsigned long size = sizeof copy;
      __asm__ volatile ("rep movsb" : "+S" (from), "+D" (to), "+c" (size)
			: : "memory");
      assert (dlclose (library) == 0);
      assert (mmap (page, 4096, PROT_READ | PROT_WRITE,
		    MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE, -1, 0)
	      == page);
      memcpy (page, hide (copy), sizeof copy);
      for (int i = 0; i < 4096; i++)
	((volatile char *) page)[i];
      munmap (page, 4096);
    }
}

/* { dg-run "exported" -output "BEFORE" -report "global-buffer-overflow.*0 bytes after global variable 'exported'" } */
/* { dg-run "zeroed" -output "BEFORE" -report "global-buffer-overflow.*0 bytes after global variable 'zeroed'" } */
/* { dg-run "constant" -output "BEFORE" -report "global-buffer-overflow.*0 bytes after global variable 'constant'" } */
/* { dg-run "relocated" -output "BEFORE" -report "global-buffer-overflow.*0 bytes after global variable 'relocated'" } */
/* { dg-run "own" -output "BEFORE" -report "global-buffer-overflow.*0 bytes after global variable 'own'" } */
/* { dg-run "literal" -output "BEFORE" -report "global-buffer-overflow.*string literal" } */
