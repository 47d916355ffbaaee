/* `save-all` only replies. The commands that are not modelled follow the `unsupported` policy. */
#include "sandbox/command/call.h"

/* The sandbox has no files, so there is nothing to save. */
static bool save_all(struct call *call, GError **error G_GNUC_UNUSED)
{
	if (call_wants_reply(call))
		call_reply(call, "Saving the game (this may take a moment!)");
	return call_succeed(call, 1, "Saved the game");
}

const struct form unmodelled_forms[] = {
	{"<command:ban|ban-ip|banlist|datapack|debug|deop|dialog|fetchprofile|help|"
	 "jfr|kick|list|locate|op|pardon|pardon-ip|perf|"
	 "place|publish|reload|save-off|save-on|setidletimeout|spectate|spreadplayers|stop|"
	 "stopwatch|swing|teammsg|test|tm|transfer|unpublish|version|waypoint|whitelist> "
	 "[<rest:rest>]",
	 call_unsupported, 0},
	{"save-all", save_all, 0},
	{"save-all flush", save_all, 0},
	{0},
};
