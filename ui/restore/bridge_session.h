/* The explorer reaches a game through a real bridge, or the built-in lab, started on first use. */
#pragma once

#include "ui/app.h"

/* Says why, and returns false, if the lab cannot start. */
bool bridge_session_options(struct app *app, struct bridge_options *options);

/* This is the bridge that answered a call, and its world. The callback may take the bridge. */
struct destination {
	struct bridge *bridge;
	struct bridge_state state;
};

typedef void (*destination_fn)(void *owner, struct destination *destination);

/* Asks the bridge which world it leads to. A failure is said, and `answered` is not called. */
void bridge_session_call(struct app *app, destination_fn answered, void *owner);
void bridge_session_cancel(struct app *app);

/* Appends the lines of a question that name the port, the world and its folder. */
void destination_describe(const struct destination *destination, GString *question);

/* Returns the built-in lab's next warning, for the caller to free, or NULL. */
char *bridge_session_take_warning(struct app *app);

/* Stops the lab. Nothing may be using it. */
void bridge_session_clear(struct app *app);
