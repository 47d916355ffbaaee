/* The comma-separated names in the reply of a `list` command. */
#pragma once

#include <glib.h>

/* Adds "[name]" to the list in `out`. */
void reply_list_add(GString *out, const char *name);

/* An array of strings as "a, b", for the caller to free. */
char *reply_list_join(const GPtrArray *names);
