/* Count how the runs ended, and print that after each for stats=1.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "rewind/tally.h"

#include <sys/syscall.h>

#include "process/options.h"
#include "process/print.h"
#include "rewind/rewinding.h"

/* Further causes are counted, but not named.  */
#define MOST_CAUSES 16

#define LONGEST_NAME ZZAN_CAUSE_NAME_SIZE

static const char cause_names[][LONGEST_NAME] = {
  [-ZZAN_DIED] = "a crash or time-out",
  [-ZZAN_HANDLED_SIGNAL] = "a handled signal",
  [-ZZAN_PENDING_SIGNAL] = "a pending signal",
  [-ZZAN_LOADED_CODE] = "dlopen (mmap of code)",
  [-ZZAN_MANY_DESCRIPTORS] = "a high descriptor",
  [-ZZAN_MANY_PAGES] = "too many written pages",
  [-ZZAN_FOREIGN_CALL] = "a 32-bit system call",
  [-ZZAN_PAUSED] = "a pause, as children kept ending",
  [-ZZAN_REFUSED] = "the kernel's refusal",
  [-ZZAN_UNFIT_SERVER] = "the fork server's threads or limits",
  [-ZZAN_SPARSE] = "too much unused memory",
  [-ZZAN_HELD_MUTEX] = "a robust mutex that was left locked",
  [-ZZAN_PROC_FILE] = "a file in /proc that was opened to write"
};

static const char call_names[][LONGEST_NAME / 2] = {
#define CALL(name) [SYS_##name] = #name,
#include "rewind/call-names.def"
#undef CALL
};

static struct
{
  uint64_t rewound, forked;
  struct
  {
    uint64_t runs;
    int cause;
  } by_cause[MOST_CAUSES];
} tally;

void
zzan_count_rewound (uint64_t runs)
{
  tally.rewound += runs;
}

void
zzan_count_forked (int cause)
{
  tally.forked++;
  for (size_t i = 0; i < MOST_CAUSES; i++)
    if (!tally.by_cause[i].runs || tally.by_cause[i].cause == cause)
      {
	tally.by_cause[i].cause = cause;
	tally.by_cause[i].runs++;
	break;
      }
  if (zzan_options.stats)
    zzan_print_tally (0);
}

void
zzan_name_cause (int cause, char name[LONGEST_NAME])
{
  if (cause < 0)
    zzan_snprintf (name, LONGEST_NAME, "%s", cause_names[-cause]);
  else if ((size_t) cause < ARRAY_SIZE (call_names) && *call_names[cause])
    zzan_snprintf (name, LONGEST_NAME, "%s", call_names[cause]);
  else
    zzan_snprintf (name, LONGEST_NAME, "system call %d", cause);
}

void
zzan_print_tally (uint64_t rewound)
{
  char causes[MOST_CAUSES * 2 * LONGEST_NAME] = "", name[LONGEST_NAME];
  size_t length = 0;
  for (size_t i = 0; i < MOST_CAUSES && tally.by_cause[i].runs; i++)
    {
      zzan_name_cause (tally.by_cause[i].cause, name);
      length += zzan_snprintf (causes + length, sizeof causes - length,
			       "; %lu stopped by %s", tally.by_cause[i].runs,
			       name);
    }
  rewound += tally.rewound;
  zzan_print ("ReZZan rewinding: %lu of %lu runs rewound%s\n", rewound,
	      rewound + tally.forked, causes);
}
