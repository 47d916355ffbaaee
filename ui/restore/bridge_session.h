/* The explorer's way to a game: a real bridge, or the built-in lab, which starts when first used.
 */
#pragma once

#include "ui/app.h"

/* Says why, and returns false, if the lab cannot start. */
bool link_options(struct app *app, struct bridge_options *options);

/* The restore's options, with the built-in lab's folder as the expected world if that is in use. */
struct restore_options link_restore_options(const struct app *app);

/* Who answered a call. The callback may take the bridge. */
struct destination {
	struct bridge *bridge;
	struct bridge_state state;
};

typedef void (*link_fn)(void *owner, struct destination *destination);

/* Asks the bridge which world it leads to. A failure is said, and `answered` is not called. */
void link_call(struct app *app, link_fn answered, void *owner);
void link_hang_up(struct app *app);

/* Appends the lines of a question that name the port, the world and its folder. */
void link_describe(const struct destination *destination, GString *question);

/* The next of the built-in lab's warnings, for the caller to free; or NULL. */
char *link_take_warning(struct app *app);

/* Stops the lab. Nothing may be using it. */
void link_clear(struct app *app);
