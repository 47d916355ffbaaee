/* `tick` controls the clock. A step or sprint ends with its command, so none can be stopped. */
#include <inttypes.h>

#include "sandbox/command/call.h"
#include "sandbox/command/tick.h"

static const char *status(const struct world *world)
{
	return world->frozen ? "The game is frozen" : "The game is running normally";
}

static bool tick_query(struct call *call, GError **error G_GNUC_UNUSED)
{
	double rate = call->world->tick_rate;

	/* The sandbox reads no clock, so its ticks take no time. */
	if (call_wants_reply(call)) {
		call_reply(call, "%s", status(call->world));
		call_reply(call,
			   "Target tick rate: %.1f per second.\n"
			   "Average time per tick: 0.0ms (Target: %.1fms)",
			   rate, 1000 / rate);
	}
	return call_succeed(call, (int32_t)rate,
			    "Percentiles: P50: 0.0ms P95: 0.0ms P99: 0.0ms. Sample: 100");
}

static bool tick_freeze(struct call *call, GError **error G_GNUC_UNUSED)
{
	call->world->frozen = call->variant;
	return call_succeed(call, call->variant, "%s", status(call->world));
}

static bool tick_rate(struct call *call, GError **error G_GNUC_UNUSED)
{
	double rate = call->world->tick_rate = call_real(call, "rate", 0);

	return call_succeed(call, (int32_t)rate, "Set the target tick rate to %.1f per second",
			    rate);
}

static bool advance(struct sandbox *sandbox, int64_t ticks, GError **error)
{
	bool done;

	if (ticks < 1)
		return fail(error, ERROR_INPUT, "the tick count must be at least 1");
	if (sandbox->stepping)
		return fail(error, ERROR_COMMAND, "a step or sprint cannot start inside another");
	sandbox->stepping = true;
	done = tick_run(sandbox, ticks, error);
	sandbox->stepping = false;
	return done;
}

static bool tick_step(struct call *call, GError **error)
{
	int64_t ticks = call_integer(call, "ticks", 1);

	if (!call->world->frozen)
		return call_fail(call, "Unable to step the game - the game must be frozen first");
	return advance(call->sandbox, ticks, error) &&
	       call_succeed(call, 1, "Stepping %" PRId64 " tick(s)", ticks);
}

static bool tick_sprint(struct call *call, GError **error)
{
	return advance(call->sandbox, call_integer(call, "ticks", 1), error) &&
	       call_succeed(call, 1, "The game is sprinting");
}

static bool tick_stop(struct call *call, GError **error G_GNUC_UNUSED)
{
	return call_fail(call, "No %s in progress", call->variant ? "tick sprint" : "step");
}

const struct form tick_forms[] = {
	{"tick query", tick_query, 0},
	{"tick freeze", tick_freeze, true},
	{"tick unfreeze", tick_freeze, false},
	{"tick rate <rate:real(1..10000)>", tick_rate, 0},
	{"tick step stop", tick_stop, false},
	{"tick step [<ticks:time>]", tick_step, 0},
	{"tick sprint stop", tick_stop, true},
	{"tick sprint <ticks:time>", tick_sprint, 0},
	{0},
};
