/* What the parts of the driver for libFuzzer harnesses share.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#ifndef REZZAN_DRIVER_H
#define REZZAN_DRIVER_H

#include <stdbool.h>
#include <stdio.h>

#include "libfuzzer.h"

/* These names end up in the user's program.  */
#define launch __rezzan_driver_launch
#define read_request __rezzan_driver_read_request
#define run_descriptor __rezzan_driver_run_descriptor
#define run_input __rezzan_driver_run_input
#define run_path __rezzan_driver_run_path
#define seed_mutations __rezzan_driver_seed_mutations
#define serve_mutations __rezzan_driver_serve_mutations

/* What the command line and the environment ask for.  */

struct request
{
  bool launch;			/* Fuzz or merge, by way of the launcher.  */
  bool launched;		/* The launcher has started this process.  */
  unsigned loop_count;		/* How many inputs one process runs.  */
  char **paths;			/* The inputs to replay, up to a null.  */
  FILE *progress;		/* Where to name each before it runs.  */
  long runs;			/* How often to run each.  */
  unsigned timeout;		/* The seconds that it has; 0 for no limit.  */
  int timeout_status;		/* The exit status if it takes longer.  */
};

struct driver
{
  harness_fn *harness;
  const struct request *request;
  bool warm_up;			/* Run the next input twice.  */
  bool rejected;		/* The harness has turned down the last.  */
  int status;			/* The program's exit status.  */
};

/* Return true if the harness has mutations of its own.  */

static inline bool
has_mutator_p (void)
{
  return LLVMFuzzerCustomMutator || LLVMFuzzerCustomCrossOver;
}

/* In driver.c.  */
void run_input (struct driver *, const uint8_t *data, size_t size);

/* In files.c.  */
void run_descriptor (struct driver *, int fd, const char *name);
void run_path (struct driver *, const char *path);

/* In launch.c.  */
_Noreturn void launch (const char *folder, int argc, char **argv);

/* In mutate.c.  */
void seed_mutations (unsigned seed);

/* In mutator-server.c.  */
void serve_mutations (void);

/* In request.c.  */
struct request read_request (int argc, char **argv);

#endif /* REZZAN_DRIVER_H */
