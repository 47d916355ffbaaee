/* `difficulty` reads or sets the difficulty. The choices are in the order of its enum. */
#include "sandbox/command/call.h"

static bool difficulty_command(struct call *call, GError **error G_GNUC_UNUSED)
{
	static const char *const words[] = {"Peaceful", "Easy", "Normal", "Hard"};
	enum difficulty old = call->world->difficulty, wanted = call_integer(call, "level", old);

	if (!call_arg(call, "level"))
		return call_succeed(call, old, "The difficulty is %s", words[old]);
	if (wanted == old)
		return call_fail(call, "The difficulty did not change; it is already set to %s",
				 difficulty_names[old]);
	call->world->difficulty = wanted;
	return call_succeed(call, 0, "The difficulty has been set to %s", words[wanted]);
}

const struct form difficulty_forms[] = {
	{"difficulty [<level:peaceful|easy|normal|hard>]", difficulty_command, 0},
	{0},
};
