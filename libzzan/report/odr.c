/* Report a global that has two definitions.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "report/odr.h"

#include "base/text.h"
#include "globals/guard.h"
#include "process/options.h"
#include "process/print.h"
#include "process/suppressions.h"
#include "report/bundled.h"
#include "report/deliver.h"
#include "report/location.h"

struct violation
{
  struct zzan_report report;
  const struct zzan_definition *definitions[2];
  bool suppressed;
  char name[ZZAN_NAME_SIZE];		/* As the source spells it.  */
  char subject[2 * ZZAN_NAME_SIZE];
};

/* Return the FILE:LINE:COLUMN of DEFINITION.  */

static const char *
place_of (const struct zzan_definition *definition)
{
  return zzan_next_string (zzan_global_name (definition->global));
}

/* Find the name for the violation DATA, and whether that is suppressed.  */

static void
find_name (void *data)
{
  struct violation *violation = data;
  const struct zzan_definition *first = violation->definitions[0];
  const char *symbol = zzan_global_name (first->global);
  char buffer[ZZAN_NAME_SIZE];
  const char *name = zzan_demangle (symbol, buffer, sizeof buffer);

  violation->suppressed = (zzan_match_suppression (ZZAN_SUPPRESS_ODR, name)
			   || zzan_match_suppression (ZZAN_SUPPRESS_ODR, symbol));
  zzan_snprintf (violation->name, sizeof violation->name, "%s", name);
  zzan_snprintf (violation->subject, sizeof violation->subject,
		 "global '%s' at %s", name, place_of (first));
}

/* Print the headline of the violation REPORT at SITE.  */

static void
announce (const struct zzan_report *report, const struct zzan_site *site)
{
  const struct violation *violation = (const struct violation *) report;
  ZZAN_PRINT_ERROR (site, "%s (" ZZAN_ADDRESS "):", report->error,
		    report->access.address);
  for (size_t i = 0; i < ARRAY_SIZE (violation->definitions); i++)
    {
      const struct zzan_definition *definition = violation->definitions[i];
      zzan_print_line (ZZAN_PLAIN, "  [%zu] size=%zu '%s' %s in %s", i + 1,
		       definition->global->size, violation->name,
		       place_of (definition),
		       zzan_module_name (&definition->checked->module));
    }
  zzan_print ("The later of those modules was loaded here:\n");
}

/* Say how to go on after the violation REPORT.  */

static void
advise (const struct zzan_report *report UNUSED)
{
  zzan_print ("Hint: both modules use one copy of this global; make it static"
	      " or hidden, or set detect_odr_violation=0.\n");
}

void
zzan_report_odr_violation (uintptr_t address, const struct zzan_definition *a,
			   const struct zzan_definition *b)
{
  struct violation violation = {
    { .error = "odr-violation", .headline = announce, .details = advise,
      .access.address = address, .subject = violation.subject },
    .definitions = { a, b }
  };
  zzan_with_turn (find_name, &violation);
  if (!violation.suppressed)
    zzan_deliver (&violation.report);
}
