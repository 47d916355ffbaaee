/* `function`, `execute if function` and `schedule` run functions, and `return` ends one. */
#include "sandbox/command/function.h"

#include <inttypes.h>

#include "sandbox/command/args/nbt_target.h"
#include "sandbox/world/schedule.h"

static bool run_all(struct call *call, const struct nbt *arguments, struct tally *tally,
		    GError **error)
{
	const struct arg *name = call_arg(call, "name");
	g_autoptr(GPtrArray) ids = function_resolve(call->sandbox, name->text, name->is_tag, error);

	for (guint i = 0; ids && i < ids->len && !(tally->first_only && tally->ended); i++)
		if (!function_run(call->sandbox, ids->pdata[i], call->source, arguments, tally,
				  error))
			return false;
	return ids != NULL;
}

static bool call_function(struct call *call, const struct nbt *arguments, GError **error)
{
	struct tally tally = {0};

	if (!run_all(call, arguments, &tally, error))
		return false;
	call->outcome = tally.outcome;
	call->no_outcome = !tally.ended;
	if (!call_wants_reply(call))
		return true;
	if (tally.ended)
		return call_reply(call, "Function %s returned %d", call_text(call, "name"),
				  tally.outcome.result);
	return call_reply(call, "Running function %s", call_text(call, "name"));
}

static bool function(struct call *call, GError **error)
{
	const struct arg *arguments = call_arg(call, "arguments");

	return call_function(call, arguments ? arguments->nbt : NULL, error);
}

/* The macros are filled in before anything can change the source, unless a tag runs several. */
static bool function_with(struct call *call, GError **error)
{
	const struct arg *path = call_arg(call, "path");
	g_auto(nbt_target_t) target = {0};
	g_autoptr(GPtrArray) tags = NULL;
	g_autoptr(nbt_t) copy = NULL;
	const struct nbt *arguments;

	if (!nbt_target_load(call, "source", false, &target, error))
		return false;
	if (!target.root)
		return true;
	tags = path ? nbt_path_select(path->path, target.root) : NULL;
	if (tags && tags->len != 1)
		return call_fail(call, "Found %s elements matching %s",
				 tags->len ? "several" : "no", nbt_path_text(path->path));
	arguments = tags ? tags->pdata[0] : target.root;
	if (arguments->type != NBT_COMPOUND)
		return fail(error, ERROR_COMMAND,
			    "a macro's arguments must be a compound, not a %s",
			    nbt_type_name(arguments->type));
	if (call_arg(call, "name")->is_tag)
		arguments = copy = nbt_copy(arguments);
	return call_function(call, arguments, error);
}

static bool if_function(struct call *call, GError **error)
{
	struct tally tally = {.first_only = true};

	return run_all(call, NULL, &tally, error) &&
	       call_condition(call, tally.outcome.result != 0);
}

enum return_form {
	RETURN_VALUE,
	RETURN_FAIL,
	RETURN_RUN
};

static bool return_from(struct call *call, GError **error)
{
	struct engine *engine = call->sandbox->engine;
	struct tally tally = {.first_only = true};
	struct source source = *call->source;

	source.store = NULL;
	if (call->variant == RETURN_RUN &&
	    !engine_run(call->sandbox, call_arg(call, "command")->custom, &source, &tally, error))
		return false;
	if (call->variant == RETURN_VALUE)
		tally.outcome = (struct outcome){.success = true,
						 .result = (int32_t)call_integer(call, "value", 0)};
	call->outcome = engine->returned = tally.outcome;
	engine->returning = true;
	return true;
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

const struct form function_forms[] = {
	{"function <name:id_or_tag> [<arguments:compound>]", function, 0},
	{"function <name:id_or_tag> with <source:nbt_target> [<path:path>]", function_with, 0},
	{"execute <sense:if|unless> function <name:id_or_tag> [<next:execute>]", if_function, 0},
	{"return <value:int>", return_from, RETURN_VALUE},
	{"return fail", return_from, RETURN_FAIL},
	{"return run <command:command>", return_from, RETURN_RUN},
	{"schedule function <function:id_or_tag> <time:time> [<mode:append|replace>]",
	 schedule_function, 0},
	{"schedule clear <function:id_or_tag>", schedule_clear, 0},
	{0},
};
