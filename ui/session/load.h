/* Getting forks into the explorer, off the event loop. */
#pragma once

#include "ui/app.h"

/* `b` may be NULL. With nothing else to show, a failure ends the explorer. */
void load_paths(struct app *app, const char *a, const char *b);

bool load_running(const struct app *app);

/*
 * Reads the same files again, with today's options, and keeps each cursor on its entity. If a load
 * is under way, that one starts again instead.
 */
void load_again(struct app *app);

/* Shows a comparison that is already made. It takes a reference. */
void load_comparison(struct app *app, struct comparison *comparison);

/* Looks, in the background, whether a file has changed since it was loaded. */
void load_watch(struct app *app);

void load_clear(struct app *app);
