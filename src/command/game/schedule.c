#include <inttypes.h>

#include "command/commands.h"

static bool is_for(const struct scheduled *entry, const struct arg *function)
{
	return entry->id == function->text && entry->is_tag == function->is_tag;
}

static guint cancel(GArray *scheduled, const struct arg *function)
{
	struct scheduled *entries = (struct scheduled *)scheduled->data;
	guint count = scheduled->len, kept = 0;

	for (guint i = 0; i < count; i++)
		if (!is_for(&entries[i], function))
			entries[kept++] = entries[i];
	g_array_set_size(scheduled, kept);
	return count - kept;
}

/* The game keeps one entry for an id and a tick. */
static void add_once(GArray *scheduled, const struct arg *function, int64_t due)
{
	const struct scheduled *entries = (struct scheduled *)scheduled->data;
	struct scheduled entry = {.id = function->text, .is_tag = function->is_tag, .due = due};

	for (guint i = 0; i < scheduled->len; i++)
		if (entries[i].due == due && is_for(&entries[i], function))
			return;
	g_array_append_val(scheduled, entry);
}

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
		cancel(call->world->scheduled, function);
	add_once(call->world->scheduled, function, due);
	return call_succeed(call, (int32_t)(due % INT32_MAX),
			    "Scheduled %s '%s' in %" PRId64 " tick(s) at gametime %" PRId64,
			    function->is_tag ? "tag" : "function", function->text, delay, due);
}

static bool schedule_clear(struct call *call, GError **error G_GNUC_UNUSED)
{
	const struct arg *function = call_arg(call, "function");
	const char *mark = function->is_tag ? "#" : "";
	guint count = cancel(call->world->scheduled, function);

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
