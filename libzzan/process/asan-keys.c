/* The keys of AddressSanitizer that are not options of ours.  These are
   GCC 12's, and the manual lists them under
   `Coming from AddressSanitizer'.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "process/asan-keys.h"

#include "base/text.h"

/* They tune its shadow, allocator, unwinder or symbolizer, or do nothing in it
   on this system.  */

static const char idle_keys[] =
  "allocator_release_to_os_interval_ms\0"
  "allow_addr2line\0"
  "can_use_proc_maps_statm\0"
  "clear_shadow_mmap_threshold\0"
  "coverage_dir\0"
  "detect_deadlocks\0"
  "dump_registers\0"
  "external_symbolizer_path\0"
  "fast_unwind_on_check\0"
  "fast_unwind_on_fatal\0"
  "fast_unwind_on_malloc\0"
  "free_fill_byte\0"
  "full_address_space\0"
  "intercept_tls_get_addr\0"
  "legacy_pthread_cond\0"
  "max_free_fill_size\0"
  "max_redzone\0"
  "max_uar_stack_size_log\0"
  "min_uar_stack_size_log\0"
  "no_huge_pages_for_shadow\0"
  "poison_array_cookie\0"
  "print_legend\0"
  "protect_shadow_gap\0"
  "sancov_path\0"
  "start_deactivated\0"
  "strip_env\0"
  "test_only_emulate_no_memorymap\0"
  "thread_local_quarantine_size_kb\0"
  "uar_noreserve\0"
  "unmap_shadow_on_exit\0"
  "use_ld_allocations\0"
  "use_madv_dontdump\0"
  "verify_asan_link_order\0"
  "windows_hook_rtl_allocators\0";

static const char missing_keys[] =
  "cov_8bit_counters_out\0"
  "cov_pcs_out\0"
  "coverage\0"
  "debug\0"
  "decorate_proc_maps\0"
  "detect_write_exec\0"
  "dump_instruction_bytes\0"
  "handle_ioctl\0"
  "heap_profile\0"
  "html_cov_report\0"
  "log_pointers\0"
  "log_threads\0"
  "log_to_syslog\0"
  "mmap_limit_mb\0"
  "print_full_thread_history\0"
  "print_module_map\0"
  "print_scariness\0"
  "verbosity\0";

/* MemorySanitizer's, which tune its shadow and its origins.  */

static const char idle_msan_keys[] =
  "msan_track_origins\0"
  "origin_history_per_stack_limit\0"
  "origin_history_size\0"
  "poison_heap_with_zeroes\0"
  "poison_in_dtor\0"
  "poison_in_free\0"
  "poison_stack_with_zeroes\0"
  "store_context_size\0"
  "wrap_signals\0";

/* Return true if KEY is in LIST.  */

static bool
listed_p (struct zzan_slice key, const char *list)
{
  while (*list && !zzan_spells_p (key, list))
    list = zzan_next_string (list);
  return *list;
}

enum zzan_asan_key
zzan_classify_asan_key (struct zzan_slice key)
{
  return (listed_p (key, idle_keys) ? ZZAN_KEY_IDLE
	  : listed_p (key, missing_keys) ? ZZAN_KEY_MISSING : ZZAN_KEY_UNKNOWN);
}

bool
zzan_idle_msan_key_p (struct zzan_slice key)
{
  return listed_p (key, idle_msan_keys);
}
