/* Match stacks against suppressions.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "report/suppress.h"

#include "report/location.h"

struct search
{
  enum zzan_suppression_kind kind;
  struct zzan_suppression *match;
};

/* Offer LOCATION to the search DATA.  */

static void
offer (const struct zzan_location *location, void *data)
{
  struct search *search = data;
  enum zzan_suppression_kind kind = search->kind;
  if (!search->match && kind != ZZAN_SUPPRESS_VIA_FUNCTION)
    search->match = zzan_match_suppression (kind, location->module);
  if (!search->match)
    search->match = zzan_match_suppression (kind, location->function);
  if (!search->match && kind == ZZAN_SUPPRESS_LEAK)
    search->match = zzan_match_suppression (kind, location->file);
}

struct zzan_suppression *
zzan_match_stack (enum zzan_suppression_kind kind, const uintptr_t *pcs,
		  size_t count, unsigned epoch)
{
  /* symbolize=0, which afl-fuzz sets, must not undo a suppression.  */
  enum zzan_detail detail = (kind == ZZAN_SUPPRESS_VIA_LIBRARY
			     ? ZZAN_MODULE_ONLY : ZZAN_ALL_FUNCTIONS);
  struct search search = { kind, NULL };
  if (zzan_suppressions (kind))
    for (size_t i = 0; i < count && !search.match; i++)
      zzan_locate_pc (pcs[i], epoch, detail, offer, &search);
  return search.match;
}
