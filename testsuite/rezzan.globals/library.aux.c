/* A checked library with a global of each kind.  */

#include <string.h>

char exported[5] = "four";
static char zeroed[7];
static const char constant[3] = "ab";
static const char *const relocated[2] = { exported, zeroed };
static __thread char own[9];

/* Return the end of the global called NAME.  */

const void *
end_of (const char *name)
{
#define GLOBAL(g) if (strcmp (name, #g) == 0) return &g + 1;
  GLOBAL (exported) GLOBAL (zeroed) GLOBAL (constant) GLOBAL (relocated)
  GLOBAL (own)
  return "literal" + 8;
}

int
peek (const char *p)
{
  return *p;
}
