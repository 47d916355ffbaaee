/* All that the command line prints goes through here, a line a call, with controls escaped. */
#pragma once

#include <glib.h>
#include <stdbool.h>

struct json_object;

enum color {
	COLOR_HEADING,
	COLOR_GOOD,
	COLOR_BAD,
	COLOR_CAUTION,
	COLOR_NOTE,
};

/* `when` is "always", "never", or "auto" or NULL: on a terminal, unless NO_COLOR is set. */
void output_choose_color(const char *when);

/* Until it is called with NULL, this thread's text results go to `text`, with no colour. */
void output_capture(GString *text);

/* Whether this thread's results go to a terminal. */
bool output_is_terminal(void);

/* These print results on standard output. */
void say(const char *format, ...) G_GNUC_PRINTF(1, 2);
/* The line starts with `start`, in colour if that is on. */
void say_colored(enum color color, const char *start, const char *format, ...) G_GNUC_PRINTF(3, 4);
void say_blank(void);
void say_json(struct json_object *report);

/*
 * A report with arrays too long to hold in memory. The first prints an object, not empty, and
 * leaves it open: as the member `key` of the one that is open, or with NULL as the report itself.
 */
void say_json_open(const char *key, struct json_object *object);
void say_json_array(const char *key);
void say_json_item(struct json_object *item, bool first);
void say_json_close(char bracket);
/* Closes the report itself. */
void say_json_end(void);

/* These print on standard error: plainly, after "warning: ", and after "mcfork: ". */
void say_aside(const char *format, ...) G_GNUC_PRINTF(1, 2);
void say_warning(const char *format, ...) G_GNUC_PRINTF(1, 2);
void complain(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Whether standard output has failed, so that a long report can stop early. */
bool output_failed(void);

/* Flushes. False if any result was lost; it says why, unless the reader just went away. */
bool output_finish(void);
