/* `weather`, `difficulty` and `seed` read and set what holds for the whole world. */
#include <inttypes.h>

#include "sandbox/command/call.h"

/* The choices are in the order of enum weather. */
static bool weather_set(struct call *call, GError **error)
{
	static const char *const words[] = {"clear", "rain", "rain & thunder"};
	int64_t duration = call_integer(call, "duration", -1);

	if (duration == 0)
		return fail(error, ERROR_INPUT, "the weather must last at least 1 tick");
	call->world->weather = call_integer(call, "weather", 0);
	call->world->weather_duration = MAX(duration, 0);
	return call_succeed(call, duration, "Set the weather to %s", words[call->world->weather]);
}

/* The choices are in the order of enum difficulty. */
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

static bool seed_query(struct call *call, GError **error G_GNUC_UNUSED)
{
	return call_succeed(call, (int32_t)call->world->seed, "Seed: [%" PRId64 "]",
			    call->world->seed);
}

const struct form world_settings_forms[] = {
	{"weather <weather:clear|rain|thunder> [<duration:time>]", weather_set, 0},
	{"difficulty [<level:peaceful|easy|normal|hard>]", difficulty_command, 0},
	{"seed", seed_query, 0},
	{0},
};
