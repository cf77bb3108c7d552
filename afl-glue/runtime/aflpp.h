/* The parts of AFL++'s runtime that we use.  It installs no header.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef REZZAN_AFLPP_H
#define REZZAN_AFLPP_H

#include <stdint.h>

extern uint8_t *__afl_area_ptr;
extern uint32_t __afl_map_size;
extern void *__afl_cmp_map;
extern uint32_t __afl_already_initialized_forkserver;

/* How much of the map AFL++'s own GCC plugin writes, whatever its size.  */
#define AFLPP_CLASSIC_MAP ((uint32_t) 1 << 16)

/* The descriptors of the fork server's pipes from and to the fuzzer.  */
#define AFLPP_REQUESTS 198
#define AFLPP_ANSWERS 199

/* Whether to ask the fuzzer for input in shared memory, and that input.  */
extern int __afl_sharedmem_fuzzing;
extern uint8_t *__afl_fuzz_ptr;
extern uint32_t *__afl_fuzz_len;

/* The size of the largest input, and of the buffer for one that is read.  */
#define AFLPP_MAX_INPUT ((uint32_t) 1 << 20)

/* Whether a fuzzer answered the fork server.  Version 4.04 lacks it.  */
extern uint32_t __afl_connected __attribute__ ((weak));

void __sanitizer_cov_trace_pc_guard_init (uint32_t *start, uint32_t *stop);
void __afl_set_persistent_mode (uint8_t persistent);
void __afl_manual_init (void);
int __afl_persistent_loop (unsigned count);

#endif /* REZZAN_AFLPP_H */
