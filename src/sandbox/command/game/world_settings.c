/* `time`, `weather`, `difficulty` and `seed` read and set what holds for the whole world. */
#include <inttypes.h>

#include "sandbox/command/call.h"

#define DAY_TICKS 24000

enum clock {
	CLOCK_DAYTIME,
	CLOCK_GAMETIME,
	CLOCK_DAY
};

static bool time_set(struct call *call, GError **error G_GNUC_UNUSED)
{
	int64_t ticks = call_integer(call, "ticks", call->variant);

	call->world->days = ticks / DAY_TICKS;
	call->world->day_time = ticks % DAY_TICKS;
	return call_succeed(call, call->world->day_time, "Set the time to %" PRId64, ticks);
}

static bool time_add(struct call *call, GError **error G_GNUC_UNUSED)
{
	int64_t total = call->world->day_time + call_integer(call, "ticks", 0);
	int64_t ticks = total % DAY_TICKS;

	call->world->days += total / DAY_TICKS;
	call->world->day_time = ticks;
	return call_succeed(call, ticks, "Set the time to %" PRId64, ticks);
}

static bool time_query(struct call *call, GError **error G_GNUC_UNUSED)
{
	const int64_t clocks[] = {
		[CLOCK_DAYTIME] = call->world->day_time,
		[CLOCK_GAMETIME] = call->world->game_time,
		[CLOCK_DAY] = call->world->days,
	};
	int32_t value = clocks[call->variant] % INT32_MAX;

	if (call->variant == CLOCK_GAMETIME &&
	    version_at_least(call->world->policy.version, "26.1"))
		return call_succeed(call, value, "The game time is %d tick(s)", value);
	return call_succeed(call, value, "The time is %d", value);
}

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
	{"time set day", time_set, 1000},
	{"time set noon", time_set, 6000},
	{"time set night", time_set, 13000},
	{"time set midnight", time_set, 18000},
	{"time set minecraft:day", time_set, 1000},
	{"time set minecraft:noon", time_set, 6000},
	{"time set minecraft:night", time_set, 13000},
	{"time set minecraft:midnight", time_set, 18000},
	{"time set <ticks:time>", time_set, 0},
	{"time add <ticks:time>", time_add, 0},
	{"time query daytime", time_query, CLOCK_DAYTIME},
	{"time query time", time_query, CLOCK_DAYTIME},
	{"time query gametime", time_query, CLOCK_GAMETIME},
	{"time query day", time_query, CLOCK_DAY},
	{"time query minecraft:day", time_query, CLOCK_DAYTIME},
	{"time query minecraft:day repetition", time_query, CLOCK_DAY},
	{"time query day repetition", time_query, CLOCK_DAY},
	{"time of <rest:rest>", call_unsupported, 0},
	{"time pause", call_unsupported, 0},
	{"time resume", call_unsupported, 0},
	{"time rate <rate:real>", call_unsupported, 0},
	{"weather <weather:clear|rain|thunder> [<duration:time>]", weather_set, 0},
	{"difficulty [<level:peaceful|easy|normal|hard>]", difficulty_command, 0},
	{"seed", seed_query, 0},
	{0},
};
