/* What the parts of the driver for libFuzzer harnesses share.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef REZZAN_DRIVER_H
#define REZZAN_DRIVER_H

#include <stdbool.h>
#include <stdio.h>

#include "libfuzzer.h"

/* These names end up in the user's program.  */
#define read_request __rezzan_driver_read_request
#define run_descriptor __rezzan_driver_run_descriptor
#define run_input __rezzan_driver_run_input
#define run_path __rezzan_driver_run_path

/* What the command line and the environment ask for.  */

struct request
{
  unsigned loop_count;		/* How many inputs one process runs.  */
  char **paths;			/* The inputs to replay, up to a null.  */
};

struct driver
{
  harness_fn *harness;
  bool warm_up;			/* Run the next input twice.  */
  int status;			/* The program's exit status.  */
};

/* In driver.c.  */
void run_input (struct driver *, const uint8_t *data, size_t size);

/* In files.c.  */
void run_descriptor (struct driver *, int fd, const char *name);
void run_path (struct driver *, const char *path);

/* In request.c.  */
struct request read_request (int argc, char **argv);

#endif /* REZZAN_DRIVER_H */
