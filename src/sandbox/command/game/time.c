/* `time` reads and sets the clocks of the world. */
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

	call->world->day_time = ticks % DAY_TICKS;
	return call_succeed(call, call->world->day_time, "Set the time to %" PRId64, ticks);
}

static bool time_add(struct call *call, GError **error G_GNUC_UNUSED)
{
	int64_t ticks = (call->world->day_time + call_integer(call, "ticks", 0)) % DAY_TICKS;

	call->world->day_time = ticks;
	return call_succeed(call, ticks, "Set the time to %" PRId64, ticks);
}

static bool time_query(struct call *call, GError **error G_GNUC_UNUSED)
{
	const int64_t clocks[] = {
		[CLOCK_DAYTIME] = call->world->day_time,
		[CLOCK_GAMETIME] = call->world->game_time,
		[CLOCK_DAY] = call->world->game_time / DAY_TICKS,
	};
	int32_t value = clocks[call->variant] % INT32_MAX;

	if (call->variant == CLOCK_GAMETIME &&
	    version_at_least(call->world->policy.version, "26.1"))
		return call_succeed(call, value, "The game time is %d tick(s)", value);
	return call_succeed(call, value, "The time is %d", value);
}

const struct form time_forms[] = {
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
	{"time query day repetition", time_query, CLOCK_DAY},
	{"time of <rest:rest>", call_unsupported, 0},
	{"time pause", call_unsupported, 0},
	{"time resume", call_unsupported, 0},
	{"time rate <rate:real>", call_unsupported, 0},
	{0},
};
