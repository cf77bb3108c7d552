/* Find where an address is in the program, and put that into words.

   Copyright (C) 2026 The ReZZan for GCC authors.
   SPDX-License-Identifier: MIT  */

#include "report/location.h"

#include "base/text.h"
#include "process/options.h"
#include "process/print.h"
#include "process/unloaded.h"
#include "report/bundled.h"

enum zzan_detail
zzan_chosen_detail (void)
{
  return (!zzan_options.symbolize ? ZZAN_MODULE_ONLY
	  : zzan_options.symbolize_inline_frames ? ZZAN_ALL_FUNCTIONS
	  : ZZAN_OUTERMOST);
}

/* A call of zzan_locate_pc.  */

struct query
{
  struct zzan_location location;
  enum zzan_detail detail;
  void (*visit) (const struct zzan_location *, void *);
  void *data;
  char name[ZZAN_NAME_SIZE];
};

/* Answer the query DATA with SOURCE.  */

static void
answer (const struct zzan_source *source, void *data)
{
  struct query *query = data;
  struct zzan_location *location = &query->location;
  location->function = (source->function
			? zzan_demangle (source->function, query->name,
					 sizeof query->name) : NULL);
  location->function_offset
    = source->start ? location->offset - source->start : 0;
  location->file = source->line ? source->file : NULL;
  location->line = source->line;
  if (query->detail == ZZAN_ALL_FUNCTIONS)
    query->visit (location, query->data);
}

void
zzan_locate_pc (uintptr_t pc, unsigned epoch, enum zzan_detail detail,
		void (*visit) (const struct zzan_location *, void *),
		void *data)
{
  struct query query = { { .pc = pc }, detail, visit, data, "" };
  struct zzan_module module;
  if (!zzan_find_module_in_epoch (pc, epoch, &module))
    detail = ZZAN_MODULE_ONLY;
  else
    {
      query.location.module = zzan_module_name (&module);
      query.location.offset = pc - module.bias;
    }
  if (detail != ZZAN_MODULE_ONLY)
    zzan_symbolize (zzan_executable_p (&module) ? ZZAN_EXECUTABLE : module.path,
		    query.location.offset, answer, &query);
  if (detail != ZZAN_ALL_FUNCTIONS)
    visit (&query.location, data);
}

const char *
zzan_strip_path (const char *path)
{
  const char *prefix = zzan_options.strip_path_prefix;
  for (const char *p = path; prefix && *p; p++)
    {
      const char *rest = zzan_after (p, prefix);
      if (rest)
	return zzan_after (rest, "./") ? : rest;
    }
  return path;
}

/* Write into the SIZE bytes of TEXT what the directive KEY gives for LOCATION
   as frame NUMBER, and return its whole length.  */

static size_t
format_directive (char *text, size_t size, char key,
		  const struct zzan_location *location, unsigned number)
{
#define PUT(...) zzan_snprintf (text, size, __VA_ARGS__)
  const char *file = zzan_strip_path (location->file ? : "<null>");
  const char *module = zzan_strip_path (location->module ? : "<null>");
  switch (key)
    {
    case '%':
      return PUT ("%%");
    case 'n':
      return PUT ("%u", number);
    case 'p':
      return PUT ("0x%lx", location->pc);
    case 'm':
      return PUT ("%s", module);
    case 'o':
      return PUT ("0x%lx", location->offset);
    case 'f':
    case 'g':
      return PUT ("%s", location->function ? : "<null>");
    case 'q':
      return PUT ("0x%lx", location->function_offset);
    case 's':
      return PUT ("%s", file);
    case 'l':
      return PUT ("%d", location->line);
    case 'c':
      /* libbacktrace gives no columns.  */
      return PUT ("0");
    case 'F':
      return location->function ? PUT ("in %s", location->function) : 0;
    case 'L':
      if (!location->file)
	return (location->module ? PUT ("(%s+0x%lx)", module, location->offset)
		: PUT ("(<unknown module>)"));
      /* Fall through.  */
    case 'S':
      return (!location->file ? PUT ("%s", file)
	      : PUT (zzan_options.symbolize_vs_style ? "%s(%d)" : "%s:%d", file,
		     location->line));
    case 'M':
      return (location->module
	      ? PUT ("(%s+0x%lx)", zzan_base_name (module), location->offset)
	      : PUT ("(0x%lx)", location->pc));
    default:
      return PUT ("%%%c", key);
    }
#undef PUT
}

size_t
zzan_format_location (char *text, size_t size, const char *format,
		      const struct zzan_location *location, unsigned number)
{
  if (!format || zzan_same_text_p (format, "DEFAULT"))
    format = location->function ? "    #%n %p %F %L" : "    #%n %p %L";

  size_t length = 0;
  for (; *format && length < size - 1; format++)
    if (format[0] == '%' && format[1])
      length += format_directive (text + length, size - length, *++format,
				  location, number);
    else
      text[length++] = *format;
  length = min_size (length, size - 1);
  text[length] = '\0';
  return length;
}
