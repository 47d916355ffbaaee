/* `function` and `execute if function` run the functions of the packs. */
#include "sandbox/command/function.h"
#include "sandbox/command/args/nbt_target.h"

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

const struct form function_forms[] = {
	{"function <name:id_or_tag> [<arguments:compound>]", function, 0},
	{"function <name:id_or_tag> with <source:nbt_target> [<path:path>]", function_with, 0},
	{"execute <sense:if|unless> function <name:id_or_tag> [<next:execute>]", if_function, 0},
	{0},
};
