/* `return` ends the innermost function with an outcome. */
#include "sandbox/command/engine.h"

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

const struct form return_forms[] = {
	{"return <value:int>", return_from, RETURN_VALUE},
	{"return fail", return_from, RETURN_FAIL},
	{"return run <command:command>", return_from, RETURN_RUN},
	{0},
};
