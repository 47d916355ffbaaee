/* `time` reads and sets the overworld's clock. From 26.1 it has markers, timelines and a rate. */
#include <inttypes.h>

#include "base/text.h"
#include "sandbox/command/call.h"
#include "sandbox/world/clock.h"

#define RATE_LEAST 0.00001
#define RATE_LIMIT 1000

struct named_ticks {
	const char *name;
	int64_t ticks;
};

static const struct named_ticks markers[] = {
	{"day", 1000}, {"noon", 6000}, {"night", 13000}, {"midnight", 18000}, {0}};

/* Each of the game's timelines has its period, or 0 if it never repeats. */
static const struct named_ticks timelines[] = {{"day", DAY_TICKS},
					       {"villager_schedule", DAY_TICKS},
					       {"moon", INT64_C(8) * DAY_TICKS},
					       {"early_game", 0},
					       {0}};

static const struct named_ticks *find_named(const struct named_ticks *table, const char *id)
{
	while (table->name && !g_str_equal(table->name, text_short_id(id)))
		table++;
	return table->name ? table : NULL;
}

static bool has_clocks(const struct call *call)
{
	return version_at_least(call->world->policy.version, "26.1");
}

static int32_t as_result(int64_t ticks)
{
	return (int32_t)(ticks % INT32_MAX);
}

static bool not_modelled(struct call *call, const char *kind, const char *id, GError **error)
{
	g_autofree char *what = g_strdup_printf("the %s %s", kind, id);

	return sandbox_unsupported(call->sandbox, what, error) &&
	       call_fail(call, "Unknown %s '%s'", kind, id);
}

static bool move_clock(struct call *call, int64_t ticks)
{
	struct world *world = call->world;

	clock_set(world, ticks);
	return call_succeed(call,
			    as_result(has_clocks(call) ? clock_ticks(world) : world->day_time),
			    "Set the time to %" PRId64, clock_ticks(world));
}

/* From 26.1 the clock skips ahead to the marker; before, it went back to the first day. */
static bool set_to_marker(struct call *call, GError **error)
{
	const struct named_ticks *marker = find_named(markers, call_text(call, "marker"));
	int64_t ahead;

	if (!marker)
		return not_modelled(call, "time marker", call_text(call, "marker"), error);
	if (!has_clocks(call))
		return move_clock(call, marker->ticks);
	ahead = marker->ticks - call->world->day_time;
	return move_clock(call, clock_ticks(call->world) + (ahead > 0 ? ahead : ahead + DAY_TICKS));
}

/* Before 26.1, `time query day` counted the days. */
static bool query_timeline(struct call *call, bool repetitions, GError **error)
{
	const struct named_ticks *timeline = find_named(timelines, call_text(call, "timeline"));
	int64_t value = clock_ticks(call->world);

	if (!timeline)
		return not_modelled(call, "timeline", call_text(call, "timeline"), error);
	if (repetitions || !has_clocks(call))
		value = timeline->ticks ? value / timeline->ticks : 0;
	else if (timeline->ticks)
		value %= timeline->ticks;
	return call_succeed(call, as_result(value), "The time is %d", as_result(value));
}

static bool set_rate(struct call *call, GError **error)
{
	double rate = call_real(call, "rate", 1);

	if (rate < RATE_LEAST || rate > RATE_LIMIT)
		return fail(error, ERROR_INPUT, "a clock's rate must be from 0.00001 to %d",
			    RATE_LIMIT);
	call->world->clock_rate = (float)rate;
	return call_succeed(call, 1, "Set the rate of the clock");
}

enum action {
	SET,
	SET_TO_MARKER,
	ADD,
	PAUSE,
	RESUME,
	SET_RATE,
	QUERY_TICKS,
	QUERY_DAYTIME,
	QUERY_TIMELINE,
	QUERY_REPETITIONS
};

static bool use_clock(struct call *call, GError **error)
{
	struct world *world = call->world;
	const char *clock = call_text(call, "clock");
	int64_t ticks = clock_ticks(world);

	if (clock && clock != id_overworld())
		return not_modelled(call, "clock", clock, error);
	switch (call->variant) {
	case SET:
	case ADD:
		return move_clock(call, call_integer(call, "ticks", 0) +
						(call->variant == ADD ? ticks : 0));
	case SET_TO_MARKER:
		return set_to_marker(call, error);
	case PAUSE:
	case RESUME:
		world->clock_paused = call->variant == PAUSE;
		return call_succeed(call, 1, "%s the clock",
				    world->clock_paused ? "Paused" : "Resumed");
	case SET_RATE:
		return set_rate(call, error);
	case QUERY_TICKS:
		return call_succeed(call, as_result(ticks), "The time is %d", as_result(ticks));
	case QUERY_DAYTIME:
		return call_succeed(call, as_result(world->day_time), "The time is %" PRId64,
				    world->day_time);
	default:
		return query_timeline(call, call->variant == QUERY_REPETITIONS, error);
	}
}

static bool query_game_time(struct call *call, GError **error G_GNUC_UNUSED)
{
	int32_t value = as_result(call->world->game_time);

	if (has_clocks(call))
		return call_succeed(call, value, "The game time is %d tick(s)", value);
	return call_succeed(call, value, "The time is %d", value);
}

/* clang-format off */
/* Ticks come first, since a number is also an id. */
#define CLOCK_FORMS(root) \
	{root " set <ticks:time>", use_clock, SET}, \
	{root " set <marker:id>", use_clock, SET_TO_MARKER}, \
	{root " add <ticks:time>", use_clock, ADD}, \
	{root " pause", use_clock, PAUSE}, \
	{root " resume", use_clock, RESUME}, \
	{root " rate <rate:real>", use_clock, SET_RATE}, \
	{root " query time", use_clock, QUERY_TICKS}, \
	{root " query <timeline:id>", use_clock, QUERY_TIMELINE}, \
	{root " query <timeline:id> repetition", use_clock, QUERY_REPETITIONS}
/* clang-format on */

const struct form time_forms[] = {
	CLOCK_FORMS("time"),
	CLOCK_FORMS("time of <clock:id>"),
	{"time query daytime", use_clock, QUERY_DAYTIME},
	{"time query gametime", query_game_time, 0},
	{0},
};
