/* `schedule` runs a function at a later tick, or cancels it. */
#include <inttypes.h>

#include "sandbox/command/call.h"
#include "sandbox/world/schedule.h"

static bool exists(struct packs *packs, const struct arg *function, GError **error)
{
	return function->is_tag ? packs_tag(packs, TAGS_FUNCTION, function->text, error) != NULL
				: packs_function(packs, function->text, error) != NULL;
}

static bool schedule_function(struct call *call, GError **error)
{
	const struct arg *function = call_arg(call, "function");
	int64_t delay = MAX(call_integer(call, "time", 1), 1), due;

	if (!exists(call->sandbox->packs, function, error))
		return false;
	if (!function->is_tag &&
	    packs_function(call->sandbox->packs, function->text, NULL)->is_macro)
		return call_fail(call, "Can't schedule a macro");
	due = MIN(call->world->game_time, INT64_MAX - delay) + delay;
	if (g_strcmp0(call_text(call, "mode"), "append") != 0)
		schedule_cancel(call->world->schedule, function->text, function->is_tag);
	schedule_add(
		call->world->schedule,
		(struct scheduled){.id = function->text, .is_tag = function->is_tag, .due = due});
	return call_succeed(call, (int32_t)(due % INT32_MAX),
			    "Scheduled %s '%s' in %" PRId64 " tick(s) at gametime %" PRId64,
			    function->is_tag ? "tag" : "function", function->text, delay, due);
}

static bool schedule_clear(struct call *call, GError **error G_GNUC_UNUSED)
{
	const struct arg *function = call_arg(call, "function");
	const char *mark = function->is_tag ? "#" : "";
	guint count = schedule_cancel(call->world->schedule, function->text, function->is_tag);

	if (count == 0)
		return call_fail(call, "No schedules with id %s%s", mark, function->text);
	return call_succeed(call, (int32_t)count, "Removed %u schedule(s) with id %s%s", count,
			    mark, function->text);
}

const struct form schedule_forms[] = {
	{"schedule function <function:id_or_tag> <time:time> [<mode:append|replace>]",
	 schedule_function, 0},
	{"schedule clear <function:id_or_tag>", schedule_clear, 0},
	{0},
};
