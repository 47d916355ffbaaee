/* `weather` sets the weather. The choices are in the order of its enum. */
#include "sandbox/command/call.h"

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

const struct form weather_forms[] = {
	{"weather <weather:clear|rain|thunder> [<duration:time>]", weather_set, 0},
	{0},
};
