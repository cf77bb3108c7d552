/* Print stacks, in the shape that parsers of ASan's reports expect.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include <limits.h>
#include "process/options.h"
#include "process/print.h"
#include "process/unloaded.h"
#include "report/backtrace.h"
#include "report/bundled.h"

/* What is known of an address in a stack.  */

struct frame
{
  uintptr_t pc;
  unsigned epoch;
  const char *module;		/* Or null.  */
  uintptr_t offset;		/* As addr2line takes it.  */
  unsigned number;		/* For the next line.  */
  const char *error;		/* For a summary, until it is printed.  */
};

/* Call VISIT with FRAME for each function that is running at its pc.  */

static void
resolve (struct frame *frame,
	 void (*visit) (const struct zzan_source *, void *))
{
  struct zzan_module module;
  frame->module = NULL;
  if (zzan_find_module_in_epoch (frame->pc, frame->epoch, &module))
    {
      frame->module = zzan_module_name (&module);
      frame->offset = frame->pc - module.bias;
    }
  if (frame->module && zzan_options.symbolize)
    zzan_symbolize (zzan_executable_p (&module) ? ZZAN_EXECUTABLE : module.path,
		    frame->offset, visit, frame);
  else
    visit (&(struct zzan_source) { 0 }, frame);
}

/* The words for a frame.  */

struct label
{
  const char *in;		/* " in ", if the function is known.  */
  const char *function;
  char place[PATH_MAX + 32];
  char buffer[ZZAN_NAME_SIZE];
};

/* Set *LABEL for SOURCE in FRAME.  */

static void
make_label (struct label *label, const struct zzan_source *source,
	    const struct frame *frame)
{
  label->in = label->function = "";
  if (source->function)
    {
      label->in = " in ";
      label->function = zzan_demangle (source->function, label->buffer,
				       sizeof label->buffer);
    }

  if (source->file && source->line)
    zzan_snprintf (label->place, sizeof label->place, "%s:%d", source->file,
		   source->line);
  else if (frame->module)
    zzan_snprintf (label->place, sizeof label->place, "(%s+0x%lx)",
		   frame->module, frame->offset);
  else
    zzan_snprintf (label->place, sizeof label->place, "(<unknown module>)");
}

/* Print the line for SOURCE in the frame DATA.  */

static void
print_frame (const struct zzan_source *source, void *data)
{
  struct frame *frame = data;
  struct label label;
  make_label (&label, source, frame);
  zzan_print_line (ZZAN_PLAIN, "    #%u 0x%lx%s%s %s", frame->number++,
		   frame->pc, label.in, label.function, label.place);
}

void
zzan_print_stack (const uintptr_t *pcs, size_t count, unsigned epoch)
{
  struct frame frame = { .epoch = epoch };
  for (size_t i = 0; i < count; i++)
    {
      frame.pc = pcs[i];
      resolve (&frame, print_frame);
    }
  zzan_print (count ? "\n" : "    <empty stack>\n\n");
}

/* Print the summary for the frame DATA, if SOURCE is its innermost.  */

static void
print_summary (const struct zzan_source *source, void *data)
{
  struct frame *frame = data;
  if (!frame->error)
    return;

  struct label label;
  make_label (&label, source, frame);
  zzan_print_line (ZZAN_PLAIN, "SUMMARY: %s: %s %s%s%s",
		   zzan_options.report_name, frame->error, label.place,
		   label.in, label.function);
  frame->error = NULL;
}

void
zzan_print_summary (const char *error, const uintptr_t *pcs, size_t count)
{
  struct frame frame = { .pc = count ? *pcs : 0, .epoch = zzan_epoch (),
			 .error = error };
  resolve (&frame, print_summary);
}
