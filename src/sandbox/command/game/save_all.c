/* `save-all` only replies. */
#include "sandbox/command/call.h"

/* The sandbox has no files, so there is nothing to save. */
static bool save_all(struct call *call, GError **error G_GNUC_UNUSED)
{
	if (call_wants_reply(call))
		call_reply(call, "Saving the game (this may take a moment!)");
	return call_succeed(call, 1, "Saved the game");
}

const struct form save_all_forms[] = {
	{"save-all", save_all, 0},
	{"save-all flush", save_all, 0},
	{0},
};
