/* The calls by which containers announce their sizes.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "poison/container.h"
#include "process/options.h"
#include "process/start.h"
#include "report/container.h"
#include "verdict/verdict.h"

/* How many bytes are verified at a container's ends, and on each side of its
   middle.  */
#define VERIFIED 32

/* Return true if containers are checked.  */

static bool
wanted_p (void)
{
  zzan_start ();
  return zzan_options.detect_container_overflow && !zzan_options.disabled;
}

/* The slow path of must_move_p.  */

static __attribute__ ((noinline, cold)) bool
first_or_bad_move (const struct zzan_annotation *call, bool sound)
{
  if (!wanted_p ())
    return false;
  if (sound)
    __atomic_store_n (&zzan_containers_exist, true, __ATOMIC_RELAXED);
  else
    zzan_report_bad_annotation (call);
  return sound;
}

/* The middle of the container from START to END moves from OLD to NEW.  Return
   true if its poison must follow.  */

static ALWAYS_INLINE bool
must_move_p (const char *start, const char *end, const char *old,
	     const char *new)
{
  bool sound = start <= old && old <= end && start <= new && new <= end;
  return ((LIKELY (sound && zzan_containers_exist)
	   || first_or_bad_move (&(struct zzan_annotation) {
				   (uintptr_t) start, (uintptr_t) end,
				   (uintptr_t) old, (uintptr_t) new }, sound))
	  && old != new);
}

ZZAN_EXPORT void
__sanitizer_annotate_contiguous_container (const void *start, const void *end,
					   const void *old, const void *new)
{
  if (must_move_p (start, end, old, new))
    zzan_resize_container ((uintptr_t) end, (uintptr_t) old, (uintptr_t) new);
}

void
REZZAN_ABI_NAME (annotate_vector) (const void *start, const void *end,
				   const void *old, const void *new)
{
  if (must_move_p (start, end, old, new))
    zzan_resize_vector ((uintptr_t) end, (uintptr_t) old, (uintptr_t) new);
}

/* Return the first byte near either end of the range from LOW to HIGH that is
   not poisoned if POISONED, or the reverse; or 0.  */

static uintptr_t
find_exception (uintptr_t low, uintptr_t high, bool poisoned)
{
  for (uintptr_t byte = low; byte < high; byte++)
    {
      if (byte == low + VERIFIED)
	byte = max_size (byte, high - VERIFIED);
      if ((zzan_first_bad_byte (byte, 1) != 0) != poisoned)
	return byte;
    }
  return 0;
}

ZZAN_EXPORT const void *
__sanitizer_contiguous_container_find_bad_address (const void *start,
						   const void *middle,
						   const void *end)
{
  if (!wanted_p ())
    return NULL;
  if (start > middle || middle > end)
    return middle;
  uintptr_t spare = (uintptr_t) middle;
  return (const void *)
    (find_exception ((uintptr_t) start, spare, false)
     ? : find_exception (spare, zzan_container_reach (spare, (uintptr_t) end),
			 true));
}

ZZAN_EXPORT int
__sanitizer_verify_contiguous_container (const void *start, const void *middle,
					 const void *end)
{
  return !__sanitizer_contiguous_container_find_bad_address (start, middle,
							     end);
}

/* Containers that grow at both ends are not poisoned, so only their elements
   are verified.  Code that sees __SANITIZE_ADDRESS__ must link all the same.  */

ZZAN_EXPORT void
__sanitizer_annotate_double_ended_contiguous_container
  (const void *start UNUSED, const void *end UNUSED,
   const void *old_front UNUSED, const void *old_back UNUSED,
   const void *new_front UNUSED, const void *new_back UNUSED)
{
}

ZZAN_EXPORT const void *
__sanitizer_double_ended_contiguous_container_find_bad_address
  (const void *start UNUSED, const void *front, const void *back,
   const void *end UNUSED)
{
  if (!wanted_p () || front >= back)
    return NULL;
  return (const void *) find_exception ((uintptr_t) front, (uintptr_t) back,
					false);
}

ZZAN_EXPORT int
__sanitizer_verify_double_ended_contiguous_container
  (const void *start, const void *front, const void *back, const void *end)
{
  return !__sanitizer_double_ended_contiguous_container_find_bad_address
	    (start, front, back, end);
}

/* Likewise, poison does not follow a container that is moved bytewise.  */

ZZAN_EXPORT void
__sanitizer_copy_contiguous_container_annotations
  (const void *from UNUSED, const void *from_end UNUSED, const void *to UNUSED,
   const void *to_end UNUSED)
{
}
