/* The words for each kind of error that the runtime finds.

   A report is a structure that starts with a zzan_report and goes on with
   the facts that its two printing functions need.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "process/options.h"
#include "process/print.h"
#include "process/threads.h"
#include "report/deliver.h"
#include "report/describe.h"
#include "report/report.h"

/* Bad accesses.  */

static const char error_names[][32] = {
  [ZZAN_HEAP_OVERFLOW] = "heap-buffer-overflow",
  [ZZAN_USE_AFTER_FREE] = "heap-use-after-free",
  [ZZAN_UNKNOWN_CRASH] = "unknown-crash",
  [ZZAN_STACK_OVERFLOW] = "stack-buffer-overflow",
  [ZZAN_STACK_UNDERFLOW] = "stack-buffer-underflow",
  [ZZAN_ALLOCA_OVERFLOW] = "dynamic-stack-buffer-overflow",
  [ZZAN_USE_AFTER_SCOPE] = "stack-use-after-scope",
  [ZZAN_USE_AFTER_RETURN] = "stack-use-after-return",
  [ZZAN_GLOBAL_OVERFLOW] = "global-buffer-overflow",
  [ZZAN_USE_AFTER_POISON] = "use-after-poison",
  [ZZAN_CONTAINER_OVERFLOW] = "container-overflow",
  [ZZAN_INITIALIZATION_ORDER] = "initialization-order-fiasco",
  [ZZAN_MEMBER_OVERFLOW] = "intra-object-overflow"
};

struct access
{
  struct zzan_report report;
  const struct zzan_fault *fault;
};

/* Print the headline of the access REPORT at SITE.  */

static void
announce_access (const struct zzan_report *report,
		 const struct zzan_site *site)
{
  const struct zzan_operand *access = &report->access;
  uintptr_t address = access->address;
  ZZAN_PRINT_ERROR (site, "%s on address " ZZAN_ADDRESS " at pc " ZZAN_ADDRESS
		    " bp " ZZAN_ADDRESS " sp " ZZAN_ADDRESS, report->error,
		    address, site->pc, site->bp, site->sp);

  char size[32] = "unknown size";
  if (access->size)
    zzan_snprintf (size, sizeof size, "size %zu", access->size);
  zzan_print_line (ZZAN_BLUE, "%s of %s at " ZZAN_ADDRESS " thread T%u",
		   access->direction == ZZAN_WRITE ? "WRITE" : "READ", size,
		   address, zzan_thread_number ());
}

/* Likewise for an access of which only the damage was seen.  */

static void
announce_damage (const struct zzan_report *report,
		 const struct zzan_site *site)
{
  announce_access (report, site);
  zzan_print ("==%d==Hint: that byte was overwritten earlier, by unchecked "
	      "code; this is where it was noticed.\n", site->pid);
}

/* Describe the object of the access REPORT.  */

static void
describe_access (const struct zzan_report *report)
{
  const struct zzan_fault *fault = ((const struct access *) report)->fault;
  zzan_describe (fault->address, &fault->object);
  if (fault->error == ZZAN_CONTAINER_OVERFLOW)
    zzan_print ("Hint: the container's elements end at " ZZAN_ADDRESS "; "
		"detect_container_overflow=0 turns this check off.\n",
		fault->middle);
}

/* Return the report for an access of SIZE bytes in DIRECTION that met
   FAULT.  */

static inline struct access
make_access (const struct zzan_fault *fault, size_t size,
	     enum zzan_direction direction)
{
  return (struct access) {
    { .error = error_names[fault->error], .headline = announce_access,
      .details = describe_access,
      .access = { fault->address, size, direction } },
    fault
  };
}

/* Return false if an option turns off the check that has found FAULT.  */

static bool
wanted_p (const struct zzan_fault *fault)
{
  if (fault->error == ZZAN_HEAP_OVERFLOW || fault->error == ZZAN_USE_AFTER_FREE)
    return zzan_options.poison_heap;
  return fault->error != ZZAN_GLOBAL_OVERFLOW || zzan_options.report_globals;
}

void
zzan_report_access (const struct zzan_fault *fault, size_t size,
		    enum zzan_direction direction)
{
  struct access access = make_access (fault, size, direction);
  if (wanted_p (fault))
    zzan_deliver (&access.report);
}

void
zzan_report_access_with (struct zzan_report *report, const struct zzan_fault *fault,
			 size_t size, enum zzan_direction direction)
{
  report->error = error_names[fault->error];
  report->headline = announce_access;
  report->access = (struct zzan_operand) { fault->address, size, direction };
  if (wanted_p (fault))
    zzan_deliver (report);
}

void
zzan_report_sample (const struct zzan_fault *fault, size_t size,
		    enum zzan_direction direction, const void *context)
{
  struct access access = make_access (fault, size, direction);
  access.report.context = context;
  if (wanted_p (fault))
    zzan_deliver (&access.report);
}

void
zzan_report_trap (const struct zzan_fault *fault, size_t size,
		  enum zzan_direction direction, const void *context)
{
  struct access access = make_access (fault, size, direction);
  access.report.context = context;
  access.report.fatal = true;
  zzan_deliver (&access.report);
}

void
zzan_report_damage (const struct zzan_fault *fault)
{
  struct access access = make_access (fault, 0, ZZAN_WRITE);
  access.report.headline = announce_damage;
  if (wanted_p (fault))
    zzan_deliver (&access.report);
}

/* Bad arguments.  */

struct negative_size
{
  struct zzan_report report;
  size_t size;
};

/* Print the headline of the negative_size REPORT at SITE.  */

static void
announce_negative_size (const struct zzan_report *report,
			const struct zzan_site *site)
{
  const struct negative_size *call = (const struct negative_size *) report;
  ZZAN_PRINT_ERROR (site, "%s: (size=%ld)", report->error, (long) call->size);
}

void
zzan_report_negative_size (size_t size)
{
  struct negative_size call = {
    { .error = "negative-size-param", .headline = announce_negative_size },
    size
  };
  zzan_deliver (&call.report);
}

struct overlap
{
  struct zzan_report report;
  uintptr_t a, a_end, b, b_end;
};

/* Print the headline of the overlap REPORT at SITE.  */

static void
announce_overlap (const struct zzan_report *report,
		  const struct zzan_site *site)
{
  const struct overlap *call = (const struct overlap *) report;
  ZZAN_PRINT_ERROR (site, "%s: memory ranges [" ZZAN_ADDRESS "," ZZAN_ADDRESS
		    ") and [" ZZAN_ADDRESS ", " ZZAN_ADDRESS ") overlap",
		    report->error, call->a, call->a_end, call->b, call->b_end);
}

/* Describe both ranges of the overlap REPORT.  */

static void
describe_overlap (const struct zzan_report *report)
{
  const struct overlap *call = (const struct overlap *) report;
  zzan_describe_address (call->a);
  zzan_describe_address (call->b);
}

void
zzan_report_overlap (const char *function, const void *a, size_t a_size,
		     const void *b, size_t b_size)
{
  /* Formatting would take too much of the program's stack.  */
  static const char suffix[] = "-param-overlap";
  char error[32 + sizeof suffix], *next = error;
  while (*function && next < error + sizeof error - sizeof suffix)
    *next++ = *function++;
  for (size_t i = 0; i < sizeof suffix; i++)
    next[i] = suffix[i];

  struct overlap call = {
    { .error = error, .headline = announce_overlap,
      .details = describe_overlap, .access.address = (uintptr_t) a },
    (uintptr_t) a, (uintptr_t) a + a_size, (uintptr_t) b,
    (uintptr_t) b + b_size
  };
  zzan_deliver (&call.report);
}

/* Bad releases.  */

struct release
{
  struct zzan_report report;
  const struct zzan_object *block;	/* Or null.  */
  const char *allocator, *deallocator;
  size_t block_align, size, align;
};

/* Describe what the release REPORT was given.  */

static void
describe_release (const struct zzan_report *report)
{
  const struct release *release = (const struct release *) report;
  if (release->block)
    zzan_describe (report->access.address, release->block);
  else
    zzan_describe_address (report->access.address);
}

/* Return the report of ERROR, which HEADLINE announces, in releasing
   ADDRESS.  */

static inline struct zzan_report
make_release (const char *error, __typeof__ (announce_access) *headline,
	      uintptr_t address)
{
  return (struct zzan_report) {
    .error = error, .headline = headline, .details = describe_release,
    .access.address = address
  };
}

/* Each of the announce_ functions below prints the headline of a release
   REPORT at SITE.  */

static void
announce_double_free (const struct zzan_report *report,
		      const struct zzan_site *site)
{
  ZZAN_PRINT_ERROR (site, "attempting double-free on " ZZAN_ADDRESS
		    " in thread T%u:",
		    report->access.address,
		    zzan_thread_number ());
}

static void
announce_bad_free (const struct zzan_report *report,
		   const struct zzan_site *site)
{
  ZZAN_PRINT_ERROR (site, "attempting free on address which was not "
		    "malloc()-ed: " ZZAN_ADDRESS " in thread T%u",
		    report->access.address,
		    zzan_thread_number ());
}

static void
announce_bad_usable_size (const struct zzan_report *report,
			  const struct zzan_site *site)
{
  ZZAN_PRINT_ERROR (site, "attempting to call %s() for pointer which is not "
		    "owned: " ZZAN_ADDRESS,
		    report->error + sizeof "bad-" - 1,
		    report->access.address);
}

static void
announce_mismatch (const struct zzan_report *report,
		   const struct zzan_site *site)
{
  const struct release *release = (const struct release *) report;
  ZZAN_PRINT_ERROR (site, "%s (%s vs %s) on " ZZAN_ADDRESS, report->error,
		    release->allocator, release->deallocator,
		    report->access.address);
}

/* Print the line for an object that was treated as VERB says, with SIZE
   and ALIGN, either of which may be 0 for none.  */

static void
print_type (const char *verb, size_t size, size_t align)
{
  char size_text[32] = "no size", align_text[32] = "default alignment";
  if (size)
    zzan_snprintf (size_text, sizeof size_text, "size %zu", size);
  if (align)
    zzan_snprintf (align_text, sizeof align_text, "alignment %zu", align);
  zzan_print ("  %s with %s and %s\n", verb, size_text, align_text);
}

static void
announce_delete_type (const struct zzan_report *report,
		      const struct zzan_site *site)
{
  const struct release *release = (const struct release *) report;
  ZZAN_PRINT_ERROR (site, "%s on " ZZAN_ADDRESS " in thread T%u:",
		    report->error, report->access.address,
		    zzan_thread_number ());
  print_type ("allocated", release->block->size, release->block_align);
  print_type ("deleted", release->size, release->align);
}

void
zzan_report_double_free (const struct zzan_object *block)
{
  struct release release = {
    .report = make_release ("double-free", announce_double_free,
			    block->start),
    .block = block
  };
  zzan_deliver (&release.report);
}

void
zzan_report_bad_free (uintptr_t address)
{
  struct release release = {
    .report = make_release ("bad-free", announce_bad_free,
			    address)
  };
  zzan_deliver (&release.report);
}

void
zzan_report_bad_usable_size (const char *error, uintptr_t address)
{
  struct release release = {
    .report = make_release (error, announce_bad_usable_size, address)
  };
  zzan_deliver (&release.report);
}

void
zzan_report_mismatch (const struct zzan_object *block, const char *allocator,
		      const char *deallocator)
{
  struct release release = {
    .report = make_release ("alloc-dealloc-mismatch", announce_mismatch,
			    block->start),
    .block = block, .allocator = allocator,
    .deallocator = deallocator
  };
  zzan_deliver (&release.report);
}

void
zzan_report_delete_type (const struct zzan_object *block, size_t block_align,
			 size_t size, size_t align)
{
  struct release release = {
    .report = make_release ("new-delete-type-mismatch", announce_delete_type,
			    block->start),
    .block = block, .block_align = block_align,
    .size = size, .align = align
  };
  zzan_deliver (&release.report);
}

/* Failed allocations.  */

static const char refusal_names[][32] = {
  [ZZAN_TOO_BIG] = "allocation-size-too-big",
  [ZZAN_OUT_OF_MEMORY] = "out-of-memory",
  [ZZAN_OVER_RSS_LIMIT] = "rss-limit-exceeded",
  [ZZAN_CALLOC_OVERFLOW] = "calloc-overflow",
  [ZZAN_REALLOCARRAY_OVERFLOW] = "reallocarray-overflow",
  [ZZAN_BAD_ALIGNMENT] = "invalid-allocation-alignment"
};

struct refusal
{
  struct zzan_report report;
  enum zzan_refusal reason;
  size_t a, b;
};

/* Print the headline of the refusal REPORT at SITE.  */

static void
announce_refusal (const struct zzan_report *report,
		  const struct zzan_site *site)
{
  const struct refusal *refusal = (const struct refusal *) report;
  size_t a = refusal->a, b = refusal->b;
  char why[96] = "";
  switch (refusal->reason)
    {
    case ZZAN_TOO_BIG:
      zzan_snprintf (why, sizeof why, "0x%zx bytes exceed the limit of 0x%zx",
		     a, b);
      break;
    case ZZAN_OUT_OF_MEMORY:
      zzan_snprintf (why, sizeof why, "cannot get 0x%zx bytes", a);
      break;
    case ZZAN_OVER_RSS_LIMIT:
      zzan_snprintf (why, sizeof why, "cannot get 0x%zx bytes with more than"
		     " soft_rss_limit_mb=%zu resident", a, b / MIB);
      break;
    case ZZAN_CALLOC_OVERFLOW:
    case ZZAN_REALLOCARRAY_OVERFLOW:
      zzan_snprintf (why, sizeof why, "%zu * %zu does not fit in size_t", a, b);
      break;
    case ZZAN_BAD_ALIGNMENT:
      zzan_snprintf (why, sizeof why, "cannot align to %zu", a);
      break;
    }
  ZZAN_PRINT_ERROR (site, "%s: %s (thread T%u)", report->error, why,
		    zzan_thread_number ());
  zzan_print ("==%d==Hint: with allocator_may_return_null=1 the allocation "
	      "just fails.\n", site->pid);
}

void
zzan_report_refusal (enum zzan_refusal reason, size_t a, size_t b)
{
  struct refusal refusal = {
    { .error = refusal_names[reason], .headline = announce_refusal },
    reason, a, b
  };
  zzan_deliver (&refusal.report);
}

struct excess
{
  struct zzan_report report;
  size_t limit, resident;
};

/* Print the headline of the excess REPORT at SITE.  */

static void
announce_excess (const struct zzan_report *report, const struct zzan_site *site)
{
  const struct excess *excess = (const struct excess *) report;
  ZZAN_PRINT_ERROR (site, "%s: hard rss limit exhausted (%zuMb vs %zuMb)",
		    report->error, excess->limit / MIB, excess->resident / MIB);
}

void
zzan_report_memory_limit (size_t limit, size_t resident)
{
  struct excess excess = {
    { .error = "rss-limit-exceeded", .headline = announce_excess,
      .fatal = true },
    limit, resident
  };
  zzan_deliver (&excess.report);
}
