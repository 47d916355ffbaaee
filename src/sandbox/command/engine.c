#include "sandbox/command/engine.h"

#include "sandbox/world/memory.h"

#define SMALL_GROWTH 1024 /* bytes that any command may add to the world without a note */

static bool count_command(struct sandbox *sandbox, GError **error)
{
	struct engine *engine = sandbox->engine;

	if (++engine->commands <= engine->command_limit)
		return task_continues(sandbox->task, error);
	engine->cut = true;
	return fail(error, ERROR_LIMIT,
		    "stopped after %zu commands, the limit of the game rule "
		    "max_command_sequence_length",
		    engine->command_limit);
}

/* Only a function's commands fail alone. Whoever types a command wants to hear of its error. */
static bool fails_alone(struct sandbox *sandbox, GError **error)
{
	return sandbox->engine->depth > 0 && sandbox_absorb_failure(sandbox, error);
}

static struct call call_of(struct sandbox *sandbox, const struct command *command,
			   const struct source *source)
{
	return (struct call){.sandbox = sandbox,
			     .world = sandbox->world,
			     .source = source,
			     .command = command,
			     .variant = command->form->variant};
}

void tally_add(struct tally *tally, struct outcome outcome)
{
	tally->ended = true;
	tally->outcome.success |= outcome.success;
	tally->outcome.result =
		(int32_t)((uint32_t)tally->outcome.result + (uint32_t)outcome.result);
}

static bool run_last(struct sandbox *sandbox, const struct command *command,
		     const struct source *source, struct tally *tally, GError **error)
{
	struct call call = call_of(sandbox, command, source);

	if (!count_command(sandbox, error))
		return false;
	if (!command->form->run(&call, error)) {
		if (!fails_alone(sandbox, error))
			return false;
		call.outcome = (struct outcome){0};
		call.no_outcome = false;
	}
	memory_note(sandbox->world, SMALL_GROWTH);
	if (!memory_check(sandbox->world, error))
		return false;
	if (call.no_outcome)
		return true;
	tally_add(tally, call.outcome);
	for (const struct store *store = source->store; store; store = store->next) {
		struct call writing = call_of(sandbox, store->command, &store->source);

		if (!store->write(store, &writing,
				  store->success ? call.outcome.success : call.outcome.result,
				  error) &&
		    !fails_alone(sandbox, error))
			return false;
	}
	return true;
}

static void store_free(void *data)
{
	struct store *store = data;

	g_clear_pointer(&store->targets, g_ptr_array_unref);
	g_free(store);
}

bool call_continue(struct call *call, const struct source *source)
{
	g_array_append_vals(call->chain->sources, source, 1);
	call->sandbox->engine->forks++;
	return true;
}

bool call_continue_storing(struct call *call, struct store store)
{
	struct source source = *call->source;
	struct store *kept;

	store.next = source.store;
	store.command = call->command;
	store.source = source;
	source.store = kept = g_memdup2(&store, sizeof(store));
	g_ptr_array_add(call->chain->stores, kept);
	call->sandbox->engine->forks += store.targets ? store.targets->len : 0;
	return call_continue(call, &source);
}

static const struct command *next_part(const struct command *command)
{
	const struct arg *next = command->is_execute ? command_arg(command, "next") : NULL;

	return next ? next->custom : NULL;
}

/* As in the game, each part is applied to every source before the next part is to any. */
static bool run_execute(struct sandbox *sandbox, const struct command *command,
			const struct source *source, struct tally *tally, GError **error)
{
	g_autoptr(GArray) sources = g_array_new(FALSE, FALSE, sizeof(*source));
	g_autoptr(GPtrArray) stores = g_ptr_array_new_with_free_func(store_free);
	struct chain chain = {.sources = sources, .stores = stores};
	guint first = 0; /* the sources before this one belong to earlier parts */

	g_array_append_vals(sources, source, 1);
	for (; next_part(command) && first < sources->len; command = next_part(command))
		for (guint end = sources->len; first < end; first++) {
			struct source each = g_array_index(sources, struct source, first);
			struct call call = call_of(sandbox, command, &each);

			call.chain = &chain;
			if (!task_continues(sandbox->task, error) ||
			    (!command->form->run(&call, error) && !fails_alone(sandbox, error)))
				return false;
			if (sandbox->engine->forks > SANDBOX_FORK_LIMIT)
				return fail(error, ERROR_LIMIT,
					    "execute forks more than %d times, the limit",
					    SANDBOX_FORK_LIMIT);
		}
	for (; first < sources->len && !sandbox->engine->returning; first++) {
		if (!run_last(sandbox, command, &g_array_index(sources, struct source, first),
			      tally, error))
			return false;
		if (tally->first_only)
			break;
	}
	return true;
}

bool engine_run(struct sandbox *sandbox, const struct command *command, const struct source *source,
		struct tally *tally, GError **error)
{
	size_t forks = sandbox->engine->forks;
	bool ok;

	if (!next_part(command))
		return run_last(sandbox, command, source, tally, error);
	ok = run_execute(sandbox, command, source, tally, error);
	sandbox->engine->forks = forks;
	return ok;
}
