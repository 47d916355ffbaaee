/* The game's other commands. Each follows the `unsupported` policy, whatever comes after it. */
#include "sandbox/command/call.h"

#define ROOT(name) \
	{ \
		name " [<rest:rest>]", call_unsupported, 0 \
	}

const struct form unmodelled_forms[] = {
	ROOT("ban"),
	ROOT("ban-ip"),
	ROOT("banlist"),
	ROOT("datapack"),
	ROOT("debug"),
	ROOT("deop"),
	ROOT("dialog"),
	ROOT("fetchprofile"),
	ROOT("help"),
	ROOT("jfr"),
	ROOT("kick"),
	ROOT("list"),
	ROOT("locate"),
	ROOT("loot"),
	ROOT("op"),
	ROOT("pardon"),
	ROOT("pardon-ip"),
	ROOT("perf"),
	ROOT("place"),
	ROOT("publish"),
	ROOT("reload"),
	ROOT("save-off"),
	ROOT("save-on"),
	ROOT("setidletimeout"),
	ROOT("spectate"),
	ROOT("spreadplayers"),
	ROOT("stop"),
	ROOT("stopwatch"),
	ROOT("swing"),
	ROOT("teammsg"),
	ROOT("test"),
	ROOT("tm"),
	ROOT("transfer"),
	ROOT("version"),
	ROOT("waypoint"),
	ROOT("whitelist"),
	{0},
};
