#include <string.h>

#include "sandbox/command/observer.h"

const struct arg *call_arg(const struct call *call, const char *name)
{
	return command_arg(call->command, name);
}

const char *call_text(const struct call *call, const char *name)
{
	const struct arg *arg = call_arg(call, name);

	return arg ? arg->text : NULL;
}

int64_t call_integer(const struct call *call, const char *name, int64_t fallback)
{
	const struct arg *arg = call_arg(call, name);

	return arg ? arg->integer : fallback;
}

double call_real(const struct call *call, const char *name, double fallback)
{
	const struct arg *arg = call_arg(call, name);

	return arg ? arg->real : fallback;
}

void call_end(struct call *call, bool success, int32_t result)
{
	call->outcome = (struct outcome){.success = success, .result = result};
}

static bool wants_feedback(const struct call *call)
{
	return call->sandbox->feedback && !call->sandbox->engine->depth && !call->chain;
}

bool call_wants_reply(const struct call *call)
{
	return wants_feedback(call) ||
	       (call->sandbox->observers && observers_want_replies(call->sandbox));
}

bool call_reply(struct call *call, const char *format, ...)
{
	g_autofree char *text = NULL;
	va_list args;

	va_start(args, format);
	text = g_strdup_vprintf(format, args);
	va_end(args);
	if (observers_want_replies(call->sandbox))
		observers_reply(call, text);
	if (wants_feedback(call))
		g_ptr_array_add(call->sandbox->feedback, g_steal_pointer(&text));
	return true;
}

bool call_unsupported(struct call *call, GError **error)
{
	g_auto(GStrv) tokens = g_strsplit(call->command->form->pattern, " ", -1);
	g_autoptr(GString) what = g_string_new(NULL);

	for (char **each = tokens; *each; each++) {
		g_autofree char *name =
			**each == '<' ? g_strndup(*each + 1, strcspn(*each + 1, ":")) : NULL;
		const struct arg *choice = name ? call_arg(call, name) : NULL;

		if (g_ascii_isalpha(**each) || (choice && !choice->arg_type))
			g_string_append_printf(what, "%s%s", what->len ? " " : "",
					       choice ? choice->text : *each);
	}
	if (!sandbox_unsupported(call->sandbox, what->str, error))
		return false;
	if (call->chain)
		return call_continue(call, call->source);
	return call_succeed(call, 1, "The sandbox does not model '%s', so nothing was done",
			    what->str);
}

struct objective *call_objective(const struct call *call, const char *name, GError **error)
{
	const char *text = call_text(call, name);
	struct objective *objective = objective_find(call->world, text);

	if (!objective)
		fail(error, ERROR_COMMAND, "Unknown scoreboard objective '%s'", text);
	return objective;
}

bool call_in_tag(const struct call *call, enum tag_registry registry, const char *tag,
		 const char *id, bool *found, GError **error)
{
	const GPtrArray *ids = packs_tag(call->sandbox->packs, registry, tag, error);

	*found = ids && g_ptr_array_find((GPtrArray *)ids, id, NULL);
	return ids != NULL;
}

bool call_condition(struct call *call, int32_t count)
{
	bool unless = call_text(call, "sense")[0] == 'u';
	bool passes = unless ? count == 0 : count != 0;

	if (call->chain)
		return !passes || call_continue(call, call->source);
	if (!passes)
		return call_fail(call, "Test failed");
	if (unless || count == 1)
		return call_succeed(call, 1, "Test passed");
	return call_succeed(call, count, "Test passed. Count: %d", count);
}
