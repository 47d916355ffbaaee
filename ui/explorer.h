/* This is the explorer with no terminal: keys go in, and screens come out. */
#pragma once

#include "ui/app.h"

/* Starts loading at once. */
struct app *explorer_new(const struct explorer_options *options);
/* Stops whatever is running. Returns the lines to print afterwards, for the caller to free. */
GPtrArray *explorer_free(struct app *app);

/* `key` is a name from the keymap. */
void explorer_key(struct app *app, const char *key);
void explorer_click(struct app *app, int x, int y);

/*
 * Takes in what the other threads have finished. Returns the milliseconds until it should be
 * called again, or -1 to wait for a key or for jobs_fd.
 */
int explorer_update(struct app *app);
