#include "sandbox/command/run.h"

#include "sandbox/command/args/coordinates.h"
#include "sandbox/command/function.h"
#include "sandbox/command/observer.h"
#include "sandbox/command/resolve_text.h"
#include "sandbox/command/selection.h"

static GPtrArray *select_from(struct sandbox *sandbox, struct entity *self,
			      const struct selector *selector, GError **error)
{
	const struct source source = {.self = self,
				      .dimension = self->dimension,
				      .pos = {self->pos[0], self->pos[1], self->pos[2]}};
	const struct call call = {.sandbox = sandbox, .world = sandbox->world, .source = &source};

	return call_select(&call, selector, error);
}

struct sandbox *sandbox_new(struct world *world, struct packs *packs)
{
	struct engine engine = {
		.grammar = grammar_new(world->policy.version, packs),
		.functions = g_hash_table_new_full(NULL, NULL, NULL, function_free),
		.expansions = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
						    (GDestroyNotify)command_free),
		.random = g_rand_new_with_seed((guint32)world->seed),
	};
	struct sandbox sandbox = {
		.world = world,
		.packs = packs,
		.unmodelled = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
		.missing = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
		.warnings = g_ptr_array_new_with_free_func(g_free),
		.engine = g_memdup2(&engine, sizeof(engine)),
		.random = engine.random,
		.run_function = sandbox_function,
		.select = select_from,
		.store_text = resolve_item_text,
	};

	return g_memdup2(&sandbox, sizeof(sandbox));
}

void sandbox_free(struct sandbox *sandbox)
{
	struct engine *engine = sandbox->engine;

	observers_drop(sandbox);
	g_hash_table_unref(engine->functions);
	g_hash_table_unref(engine->expansions);
	grammar_free(engine->grammar);
	g_clear_pointer(&engine->called, g_hash_table_unref);
	g_rand_free(engine->random);
	g_free(engine);
	g_hash_table_unref(sandbox->unmodelled);
	g_hash_table_unref(sandbox->missing);
	g_ptr_array_unref(sandbox->warnings);
	g_free(sandbox->failure);
	g_free(sandbox->failed_command);
	packs_free(sandbox->packs);
	world_free(sandbox->world);
	g_free(sandbox);
}

void sandbox_set_world(struct sandbox *sandbox, struct world *world)
{
	world_free(sandbox->world);
	sandbox->world = world;
	g_rand_set_seed(sandbox->engine->random, (guint32)world->seed);
}

static size_t command_limit(const struct world *world)
{
	static const char *const names[] = {"max_command_sequence_length",
					    "minecraft:max_command_sequence_length",
					    "maxCommandChainLength"};

	for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
		const char *value = g_hash_table_lookup(world->gamerules, names[i]);
		int64_t limit = value ? g_ascii_strtoll(value, NULL, 10) : 0;

		if (value)
			return (size_t)MAX(limit, 1);
	}
	return SANDBOX_COMMAND_LIMIT;
}

/*
 * A reward or a tick can run functions from inside a command, and so enter again. Returns whether
 * the count of commands starts anew, as it does for each function of a stepped tick.
 */
static bool enter(struct sandbox *sandbox)
{
	struct engine *engine = sandbox->engine;

	if (engine->entered++ && (!sandbox->stepping || engine->depth))
		return false;
	engine->commands = 0;
	engine->command_limit = command_limit(sandbox->world);
	g_clear_pointer(&sandbox->failed_command, g_free);
	return true;
}

/* `counted` is what enter returned. Reaching the command limit ends here, as a warning. */
static bool leave(struct sandbox *sandbox, bool counted, GError *problem, GError **error)
{
	struct engine *engine = sandbox->engine;

	if (!--engine->entered)
		entities_sweep(sandbox->world);
	if (counted && engine->cut && problem) {
		sandbox_warn(sandbox, "%s", problem->message);
		g_clear_pointer(&sandbox->failed_command, g_free);
		g_clear_error(&problem);
		engine->cut = false;
	}
	if (!problem)
		return true;
	g_propagate_error(error, problem);
	return false;
}

bool sandbox_command(struct sandbox *sandbox, const char *text, struct outcome *outcome,
		     GError **error)
{
	const struct source server = {.dimension = id_overworld()};
	g_autoptr(command_t) command = NULL;
	struct running_line line = {.source = &server};
	struct tally tally = {0};
	GError *problem = NULL;
	bool counted = enter(sandbox), ok;

	while (g_ascii_isspace(*text))
		text++;
	text += *text == '/';
	line.text = text;
	line_begin(sandbox, &line);
	command = command_parse_own(sandbox->engine->grammar, sandbox, text, &problem);
	ok = command && engine_run(sandbox, command, &server, &tally, &problem);
	line_end(sandbox, &line, &tally, problem);
	sandbox->engine->returning = false;
	if (!ok && !sandbox->failed_command)
		sandbox->failed_command = g_strdup(text);
	tally.outcome.absent = !tally.ended;
	if (outcome)
		*outcome = tally.outcome;
	return leave(sandbox, counted, problem, error);
}

bool sandbox_run_line(struct sandbox *sandbox, const struct command *command, const char *text,
		      unsigned test_line, const struct source *source, struct outcome *outcome,
		      GError **error)
{
	struct running_line line = {.test_line = test_line, .text = text, .source = source};
	struct tally tally = {0};
	GError *problem = NULL;
	bool counted = enter(sandbox);

	sandbox->engine->depth++;
	line_begin(sandbox, &line);
	engine_run(sandbox, command, source, &tally, &problem);
	line_end(sandbox, &line, &tally, problem);
	sandbox->engine->depth--;
	sandbox->engine->returning = false;
	if (outcome)
		*outcome = tally.outcome;
	return leave(sandbox, counted, problem, error);
}

bool sandbox_function(struct sandbox *sandbox, const char *id, bool is_tag, struct entity *self,
		      GError **error)
{
	g_autoptr(GPtrArray) ids = function_resolve(sandbox, id, is_tag, error);
	struct source source = {.self = self, .dimension = id_overworld()};
	bool ok = ids != NULL;

	if (self)
		source_move_to(&source, self);
	for (guint i = 0; ok && i < ids->len; i++) {
		bool counted = enter(sandbox);
		GError *problem = NULL;

		sandbox->engine->commands++; /* the call itself counts, as in the game */
		if (!function_run(sandbox, ids->pdata[i], &source, NULL, &(struct tally){0},
				  &problem) &&
		    is_tag && sandbox->world->policy.lenient)
			sandbox_absorb_failure(sandbox, &problem);
		ok = leave(sandbox, counted, problem, error);
	}
	return ok;
}
