/* All that the command line prints goes through here, a line a call, with controls escaped. */
#pragma once

#include <glib.h>
#include <stdbool.h>

struct json_object;

/* Results, on standard output. */
void say(const char *format, ...) G_GNUC_PRINTF(1, 2);
void say_blank(void);
void say_json(struct json_object *report);

/* A report, not empty, that ends in one more member: an array too long to hold in memory. */
void say_json_begin(struct json_object *report, const char *key);
void say_json_item(struct json_object *item, bool first);
void say_json_end(void);

/* On standard error: as it is, after "warning: ", and after "mcfork: ". */
void say_aside(const char *format, ...) G_GNUC_PRINTF(1, 2);
void say_warning(const char *format, ...) G_GNUC_PRINTF(1, 2);
void complain(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Whether standard output has failed, so that a long report can stop early. */
bool output_failed(void);

/* Flushes. False if any result was lost; it says why, unless the reader just went away. */
bool output_finish(void);
