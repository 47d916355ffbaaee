/* The commands that are not modelled follow the `unsupported` policy, with any arguments. */
#include "sandbox/command/call.h"

const struct form unmodelled_forms[] = {
	{"<command:ban|ban-ip|banlist|datapack|debug|deop|dialog|fetchprofile|help|"
	 "jfr|kick|list|locate|loot|op|pardon|pardon-ip|perf|"
	 "place|publish|reload|save-off|save-on|setidletimeout|spectate|spreadplayers|stop|"
	 "stopwatch|swing|teammsg|test|tm|transfer|version|waypoint|whitelist> [<rest:rest>]",
	 call_unsupported, 0},
	{0},
};
