/* Report a container that announces an impossible size.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "report/container.h"

#include "process/options.h"
#include "process/print.h"
#include "report/deliver.h"

struct bad_annotation
{
  struct zzan_report report;
  const struct zzan_annotation *call;
};

/* Print the headline of the bad_annotation REPORT at SITE.  */

static void
announce (const struct zzan_report *report, const struct zzan_site *site)
{
  const struct zzan_annotation *call
    = ((const struct bad_annotation *) report)->call;
  ZZAN_PRINT_ERROR (site, "bad parameters to %s:",
		    "__sanitizer_annotate_contiguous_container");
  zzan_print ("      beg     : " ZZAN_ADDRESS "\n"
	      "      end     : " ZZAN_ADDRESS "\n"
	      "      old_mid : " ZZAN_ADDRESS "\n"
	      "      new_mid : " ZZAN_ADDRESS "\n",
	      call->start, call->end, call->old_middle, call->new_middle);
}

void
zzan_report_bad_annotation (const struct zzan_annotation *call)
{
  struct bad_annotation bad = {
    { .error = "bad-__sanitizer_annotate_contiguous_container",
      .headline = announce },
    call
  };
  zzan_deliver (&bad.report);
}
