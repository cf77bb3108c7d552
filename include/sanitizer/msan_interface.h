/* MemorySanitizer's calls, as ReZZan has them.  GCC comes with no such header.

   They link in every checked program, and do nothing unless some of it was
   compiled with -fsanitize=memory, which defines __SANITIZE_MEMORY__.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef MSAN_INTERFACE_H
#define MSAN_INTERFACE_H

#include <sanitizer/common_interface_defs.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Count the SIZE bytes at START as initialized; or STRING and its terminator.
   None of the calls here changes what the program sees in memory.  */
void __msan_unpoison (const volatile void *start, size_t size);
void __msan_unpoison_string (const volatile char *string);

/* Count the SIZE bytes at START as uninitialized.  They must be writable.  The
   second name is for an allocator, and the third for a destructor.  */
void __msan_poison (const volatile void *start, size_t size);
void __msan_allocated_memory (const volatile void *start, size_t size);
void __sanitizer_dtor_callback (const volatile void *start, size_t size);

/* Likewise for the bits that are 1 in the SIZE bytes at MASK.  Count the others
   as initialized.  */
void __msan_partial_poison (const volatile void *start, void *mask,
			    size_t size);

/* Report if any of the SIZE bytes at START is uninitialized.  */
void __msan_check_mem_is_initialized (const volatile void *start, size_t size);

/* Between these two, which nest, the calling thread may give uninitialized data
   to the C library.  What that reads counts as initialized from then on.  */
void __msan_scoped_disable_interceptor_checks (void);
void __msan_scoped_enable_interceptor_checks (void);

/* Go on after a report if KEEP_GOING is nonzero, unless under a fuzzer.  */
void __msan_set_keep_going (int keep_going);

/* The same as __sanitizer_set_death_callback.  */
void __msan_set_death_callback (void (*callback) (void));

/* The program may define this, to return settings as in MSAN_OPTIONS.  */
const char *__msan_default_options (void);

/* The same as __sanitizer_start_switch_fiber and its partner, with no fake
   stack.  */
void __msan_start_switch_fiber (const void *bottom, size_t size);
void __msan_finish_switch_fiber (const void **old_bottom, size_t *old_size);

/* There is no shadow to look at.  These say so, once, and the first returns -1,
   as for memory that is all initialized.  */
intptr_t __msan_test_shadow (const volatile void *start, size_t size);
void __msan_print_shadow (const volatile void *start, size_t size);
void __msan_dump_shadow (const volatile void *start, size_t size);

/* Nor is there one to keep in step with unchecked code, so these have nothing
   to do.  */
void __msan_copy_shadow (const volatile void *to, const volatile void *from,
			 size_t size);
void __msan_unpoison_param (size_t count);

#ifdef __cplusplus
}
#endif

#endif /* MSAN_INTERFACE_H */
