/* Report an access that leaves its member or its object, and a pair of pointers to
   two objects.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "report/bounds.h"

#include "process/options.h"
#include "process/print.h"
#include "report/bundled.h"
#include "report/deliver.h"
#include "report/describe.h"
#include "report/location.h"
#include "report/report.h"

struct overflow
{
  struct zzan_report report;
  const struct zzan_fault *fault;
  const struct zzan_member *member;
  uintptr_t root;
  const struct zzan_object *target;
};

/* Describe the member and the object of the overflow REPORT.  */

static void
describe_member (const struct zzan_report *report)
{
  const struct overflow *overflow = (const struct overflow *) report;
  const struct zzan_member *member = overflow->member;
  uintptr_t address = overflow->fault->address;
  zzan_describe_member (address, member->start, member->size, member->name);
  zzan_describe (address, &overflow->fault->object);
}

void
zzan_report_member (const struct zzan_fault *fault, size_t size,
		    enum zzan_direction direction, const struct zzan_member *member)
{
  struct overflow overflow
    = { .report.details = describe_member, .fault = fault, .member = member };
  zzan_report_access_with (&overflow.report, fault, size, direction);
}

/* Describe the object that the overflow REPORT has left, and say where it lands.  */

static void
describe_jump (const struct zzan_report *report)
{
  const struct overflow *overflow = (const struct overflow *) report;
  const struct zzan_object *target = overflow->target;
  zzan_describe (overflow->fault->address, &overflow->fault->object);

  char name[ZZAN_NAME_SIZE], where[ZZAN_NAME_SIZE + 64] = "outside it";
  if (target->name && *target->name)
    zzan_snprintf (where, sizeof where, "in the variable '%s'",
		   zzan_demangle (target->name, name, sizeof name));
  else if (target->storage != ZZAN_NO_OBJECT)
    zzan_snprintf (where, sizeof where, "in another, of %zu bytes at " ZZAN_ADDRESS,
		   target->size, target->start);
  zzan_print ("Hint: the pointer started in that object, at " ZZAN_ADDRESS
	      ", and the access lands %s.\n", overflow->root, where);
}

void
zzan_report_jump (const struct zzan_fault *fault, size_t size,
		  enum zzan_direction direction, uintptr_t root,
		  const struct zzan_object *target)
{
  struct overflow overflow = {
    .report.details = describe_jump, .fault = fault, .root = root, .target = target
  };
  zzan_report_access_with (&overflow.report, fault, size, direction);
}

struct pair
{
  struct zzan_report report;
  uintptr_t a, b;
};

/* Print the headline of the pair REPORT at SITE.  */

static void
announce_pair (const struct zzan_report *report, const struct zzan_site *site)
{
  const struct pair *pair = (const struct pair *) report;
  ZZAN_PRINT_ERROR (site, "%s: " ZZAN_ADDRESS " " ZZAN_ADDRESS, report->error,
		    pair->a, pair->b);
}

/* Describe both pointers of the pair REPORT.  */

static void
describe_pair (const struct zzan_report *report)
{
  const struct pair *pair = (const struct pair *) report;
  zzan_describe_address (pair->a);
  zzan_describe_address (pair->b);
}

void
zzan_report_pair (uintptr_t a, uintptr_t b)
{
  struct pair pair = {
    { .error = "invalid-pointer-pair", .headline = announce_pair,
      .details = describe_pair, .access.address = a },
    a, b
  };
  zzan_deliver (&pair.report);
}
