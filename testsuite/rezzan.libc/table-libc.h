/* All the trials of libc's functions.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "table.h"
#include "table-formats.h"
#include "table-io.h"
#include "table-strings.h"
#include "table-system.h"
#include "table-databases.h"
#include "table-processes.h"
#include "table-announced.h"

static void
try_all (void)
{
  try_memory ();
  try_strings ();
  try_wide_strings ();
  try_multibyte ();
  try_numbers ();
  try_printf ();
  try_messages ();
  try_scanf ();
  try_streams ();
  try_descriptors ();
  try_files ();
  try_time ();
  try_system ();
  try_databases ();
  try_file_system ();
  try_signals ();
  try_threads ();
  try_processes ();
  try_announced ();
}
