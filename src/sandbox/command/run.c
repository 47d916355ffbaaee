#include "sandbox/command/run.h"

#include "sandbox/command/args/coordinates.h"
#include "sandbox/command/function.h"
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
		.grammar = grammar_new(world->policy.version),
		.functions = g_hash_table_new_full(NULL, NULL, NULL, function_free),
		.expansions = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
						    (GDestroyNotify)command_free),
		.random = g_rand_new_with_seed((guint32)world->seed),
	};
	struct sandbox sandbox = {
		.world = world,
		.packs = packs,
		.unmodelled = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
		.engine = g_memdup2(&engine, sizeof(engine)),
		.random = engine.random,
		.run_function = sandbox_function,
		.select = select_from,
	};

	return g_memdup2(&sandbox, sizeof(sandbox));
}

void sandbox_free(struct sandbox *sandbox)
{
	struct engine *engine = sandbox->engine;

	g_hash_table_unref(engine->functions);
	g_hash_table_unref(engine->expansions);
	grammar_free(engine->grammar);
	g_rand_free(engine->random);
	g_free(engine);
	g_hash_table_unref(sandbox->unmodelled);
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

/* A reward or a tick can run functions from inside a command, and so enter again. */
static void enter(struct sandbox *sandbox)
{
	if (sandbox->engine->entered++)
		return;
	sandbox->engine->commands = 0;
	g_clear_pointer(&sandbox->failed_command, g_free);
}

static bool leave(struct sandbox *sandbox, bool ok)
{
	if (!--sandbox->engine->entered)
		entities_sweep(sandbox->world);
	return ok;
}

bool sandbox_command(struct sandbox *sandbox, const char *text, struct outcome *outcome,
		     GError **error)
{
	const struct source server = {.dimension = id_overworld()};
	g_autoptr(command_t) command = NULL;
	struct tally tally = {0};
	bool ok;

	enter(sandbox);
	while (g_ascii_isspace(*text))
		text++;
	text += *text == '/';
	command = command_parse(sandbox->engine->grammar, text, error);
	ok = command && engine_run(sandbox, command, &server, &tally, error);
	sandbox->engine->returning = false;
	if (!ok && !sandbox->failed_command)
		sandbox->failed_command = g_strdup(text);
	if (outcome)
		*outcome = tally.outcome;
	return leave(sandbox, ok);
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
		enter(sandbox);
		ok = leave(sandbox, function_run(sandbox, ids->pdata[i], &source, NULL,
						 &(struct tally){0}, error));
	}
	return ok;
}
