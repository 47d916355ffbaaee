#include "restore/setup.h"

#include <math.h>

#include "base/text.h"
#include "restore/check.h"
#include "restore/record_notes.h"

#define PUT_BACK_ATTEMPTS 2
#define PAUSE_TIME (1500 * G_TIME_SPAN_MILLISECOND)
#define CHUNK_SIZE 16
#define STRIP_LIMIT 4
#define STRIPS_LISTED 4
#define LOAD_SECONDS 10
#define UNCONFIRMED_WAIT G_TIME_SPAN_SECOND

/* Refuses with the first reason, and keeps the others as notes. */
static void refuse_for(struct restore *restore, const GPtrArray *reasons)
{
	if (reasons->len)
		machine_conclude(restore, RESTORE_REFUSED, "nothing was summoned: %s",
				 (char *)reasons->pdata[0]);
	for (guint i = 1; i < reasons->len; i++)
		machine_note(restore, "%s", (char *)reasons->pdata[i]);
}

enum stage_status stage_plan(struct restore *restore, struct task *task, GError **error)
{
	(void)task;
	refuse_for(restore, restore->plan->refusals);
	return fork_unchanged(restore->fork, error) ? STAGE_DONE : STAGE_FAILED;
}

enum stage_status stage_destination(struct restore *restore, struct task *task, GError **error)
{
	unsigned port = bridge_port(restore->bridge);
	struct bridge_state state = {0};
	g_autofree char *why = NULL;
	enum guard_state found;

	machine_emit(restore, RESTORE_ACTIVITY, "asking the bridge on port %u", port);
	if (!bridge_state(restore->bridge, &state, task, error))
		return STAGE_FAILED;
	restore->outcome->rehearsal = state.sandbox;
	restore->loop = (struct loop_count){.tick = state.sandbox ? -1 : state.tick,
					    .seen_at = g_get_monotonic_time()};
	restore->world = guard_world_identity(&state);
	found = guard_world(restore->fork, &restore->options, &state, &why);
	machine_guard(restore, GUARD_WORLD, found, "%s", why);
	if (found != GUARD_FAILED)
		machine_emit(restore, RESTORE_NOTE, "restoring into %s, %s, on port %u",
			     state.world_dir ? state.world_dir : "the bridge's world",
			     fork_dimension(restore->fork), port);
	bridge_state_clear(&state);
	if (found == GUARD_FAILED)
		return STAGE_DONE;
	restore->snapshot_name =
		live_name(restore->fork, restore->bridge, restore->options.check.name, task, error);
	return restore->snapshot_name ? STAGE_DONE : STAGE_FAILED;
}

enum stage_status stage_same_world(struct restore *restore, struct task *task, GError **error)
{
	struct bridge_state state = {0};
	g_autofree char *world = NULL;

	if (!bridge_state(restore->bridge, &state, task, error))
		return STAGE_FAILED;
	world = guard_world_identity(&state);
	bridge_state_clear(&state);
	restore->reconnecting = false;
	if (g_str_equal(world, restore->world))
		return STAGE_DONE;
	restore->interrupted = true;
	machine_conclude(
		restore, RESTORE_BROKEN, "stopped at index %zu: port %u now leads to %s, not to %s",
		restore->progress.next, bridge_port(restore->bridge), world, restore->world);
	if (restore->ticks.touched)
		machine_note(restore, "ticks may still be frozen in %s", restore->world);
	restore->ticks.touched = false;
	return STAGE_DONE;
}

enum stage_status stage_lengths(struct restore *restore, struct task *task, GError **error)
{
	const GArray *bulky = restore->plan->bulky;
	g_autoptr(GPtrArray) reasons = g_ptr_array_new_with_free_func(g_free);
	struct record_notes list = {.lines = reasons};

	for (guint i = 0; i < bulky->len; i++) {
		uint32_t index = g_array_index(bulky, uint32_t, i);

		if (!task_continues(task, error) ||
		    !plan_summon(restore->plan, index, SUMMON_FUNCTION, restore->command, error))
			return STAGE_FAILED;
		if (!bridge_command_fits(restore->bridge, restore->command->str))
			record_notes_add(
				&list, restore->fork, index,
				"its command of %zu bytes is too long for the daemon on port %u",
				restore->command->len, bridge_port(restore->bridge));
	}
	record_notes_close(&list, "commands that are too long");
	machine_guard(restore, GUARD_LENGTHS, reasons->len ? GUARD_FAILED : GUARD_PASSED, "%s",
		      reasons->len ? (char *)reasons->pdata[0] : "the daemon takes every command");
	refuse_for(restore, reasons);
	return STAGE_DONE;
}

/* A server that lags answers late, but still counts a loop between two answers this far apart. */

enum stage_status stage_pause(struct restore *restore, struct task *task, GError **error)
{
	gint64 waited = g_get_monotonic_time() - restore->loop.seen_at;
	struct bridge_state state = {0};
	int64_t tick;

	if (restore->loop.tick < 0)
		return STAGE_DONE;
	if (!bridge_state(restore->bridge, &state, task, error))
		return STAGE_FAILED;
	tick = state.tick;
	bridge_state_clear(&state);
	if (tick != restore->loop.tick)
		return STAGE_DONE;
	if (waited < PAUSE_TIME)
		return machine_wait();
	machine_guard(restore, GUARD_TICKS, GUARD_FAILED,
		      "the game is paused (its tick stands still at %" G_GINT64_FORMAT
		      "), so no chunk would load; " PAUSE_ADVICE,
		      tick);
	return STAGE_DONE;
}

/* A game that will not do as it is told fails the guard; any other error breaks the restore. */
static enum stage_status tick_command_failed(struct restore *restore, GError **error)
{
	if (!error_is(*error, ERROR_UNSUPPORTED))
		return STAGE_FAILED;
	machine_guard(restore, GUARD_TICKS, GUARD_FAILED, "--freeze cannot be used: %s",
		      (*error)->message);
	g_clear_error(error);
	return STAGE_DONE;
}

enum stage_status stage_tick_state(struct restore *restore, struct task *task, GError **error)
{
	const struct restore_options *options = &restore->options;

	(void)task;
	if (!options->freeze && !options->replace_existing)
		return STAGE_DONE;
	if (!tick_state_query(&restore->ticks, restore->bridge, error) ||
	    (options->freeze && !tick_state_learn(&restore->ticks, restore->bridge, error)))
		return tick_command_failed(restore, error);
	if (!options->freeze && tick_state_was_frozen(&restore->ticks))
		machine_guard(restore, GUARD_TICKS, GUARD_FAILED,
			      "ticks are frozen, so what --replace-existing kills would linger; "
			      "--freeze lets them run for that, and freezes them again");
	return STAGE_DONE;
}

enum stage_status ticks_unfreeze(struct restore *restore, GError **error)
{
	if (!restore->options.freeze || !tick_state_was_frozen(&restore->ticks))
		return STAGE_AGAIN;
	machine_emit(restore, RESTORE_ACTIVITY, "letting ticks run, so that the killed can go");
	return tick_state_set(&restore->ticks, restore->bridge, false, error)
		       ? STAGE_AGAIN
		       : tick_command_failed(restore, error);
}

enum stage_status stage_freeze(struct restore *restore, struct task *task, GError **error)
{
	(void)task;
	if (!restore->options.freeze)
		machine_guard(restore, GUARD_TICKS, GUARD_PASSED, "left as they are");
	else if (tick_state_set(&restore->ticks, restore->bridge, true, error))
		machine_guard(restore, GUARD_TICKS, GUARD_PASSED, "frozen, %s",
			      tick_state_was_frozen(&restore->ticks) ? "as this run found them"
								     : "until the end");
	else
		return tick_command_failed(restore, error);
	return STAGE_DONE;
}

static void report_not_put_back(struct restore *restore, const char *reason)
{
	struct restore_outcome *outcome = restore->outcome;
	const char *remedy = tick_state_remedy(&restore->ticks);
	g_autofree char *summary = outcome->summary;

	outcome->summary = g_strconcat(summary, "; the tick state was not put back", NULL);
	if (outcome->verdict == RESTORE_PROVED || restore->out_of_step)
		outcome->verdict = RESTORE_BROKEN;
	machine_guard(restore, GUARD_TICKS, GUARD_FAILED, "not put back; %s", remedy);
	machine_note(restore, "ticks could not be put back (%s); %s", reason, remedy);
}

/* An earlier run that was killed could not undo its freeze or record what it found. */
static void report_put_back(struct restore *restore)
{
	bool frozen = tick_state_was_frozen(&restore->ticks);

	machine_note(restore, "ticks are %s, as this run found them",
		     frozen ? "frozen" : "running");
	if (frozen && restore->options.resume)
		machine_note(restore, "the state before the interrupted run is not known; if that "
				      "run froze the game and was killed, run `/tick unfreeze`");
}

enum stage_status stage_put_ticks_back(struct restore *restore, struct task *task, GError **error)
{
	struct tick_state *ticks = &restore->ticks;
	g_autoptr(GError) problem = NULL;

	(void)task;
	(void)error;
	if (!ticks->touched)
		return STAGE_DONE;
	if (tick_state_put_back(ticks, restore->bridge, &problem))
		report_put_back(restore);
	else if (machine_is_out_of_step(restore, problem) ||
		 ++restore->put_back_attempts == PUT_BACK_ATTEMPTS)
		report_not_put_back(restore, problem->message);
	else
		return STAGE_AGAIN;
	return STAGE_DONE;
}

/* The game generates a command's chunks before it answers, and the daemon waits only 15 s. */

struct chunk {
	int x, z;
};

/* A strip is a row of neighbouring chunks along z, all of which hold records. */
struct strip {
	struct chunk first;
	int length;
};

struct chunk_loader {
	GArray *chunks, *strips;
	guint forced;  /* strips asked for */
	guint loaded;  /* chunks seen to be loaded */
	bool in_doubt; /* the next one was asked for too, and its reply was lost */
	bool can_probe;
	gint64 forced_at;
};

static int compare_chunks(const void *first, const void *second)
{
	const struct chunk *a = first, *b = second;

	return a->x != b->x ? a->x - b->x : a->z - b->z;
}

static struct chunk chunk_of(const struct record *record)
{
	return (struct chunk){.x = (int)floor(floor(record->pos[0]) / CHUNK_SIZE),
			      .z = (int)floor(floor(record->pos[2]) / CHUNK_SIZE)};
}

static GArray *window_chunks(const struct plan *plan)
{
	GArray *chunks = g_array_new(FALSE, FALSE, sizeof(struct chunk));
	struct chunk *all;
	guint kept = 0;

	for (size_t i = plan->from; i < plan->to; i++) {
		const struct record *record = &plan->fork->records[i];

		if (plan_in_range(record)) {
			struct chunk chunk = chunk_of(record);

			g_array_append_val(chunks, chunk);
		}
	}
	g_array_sort(chunks, compare_chunks);
	all = (struct chunk *)chunks->data;
	for (guint i = 0; i < chunks->len; i++)
		if (!kept || compare_chunks(&all[kept - 1], &all[i]) != 0)
			all[kept++] = all[i];
	return g_array_set_size(chunks, kept);
}

static struct chunk_loader *chunk_loader_new(const struct plan *plan)
{
	struct chunk_loader *loader = g_new0(struct chunk_loader, 1);
	GArray *strips = g_array_new(FALSE, FALSE, sizeof(struct strip));

	loader->chunks = window_chunks(plan);
	loader->strips = strips;
	for (guint i = 0; i < loader->chunks->len; i++) {
		struct strip next = {.first = g_array_index(loader->chunks, struct chunk, i),
				     .length = 1};
		struct strip *last =
			i ? &g_array_index(strips, struct strip, strips->len - 1) : NULL;

		if (last && last->length < STRIP_LIMIT && last->first.x == next.first.x &&
		    last->first.z + last->length == next.first.z)
			last->length++;
		else
			g_array_append_val(strips, next);
	}
	return loader;
}

void chunk_loader_free(struct chunk_loader *loader)
{
	if (!loader)
		return;
	g_array_unref(loader->chunks);
	g_array_unref(loader->strips);
	g_free(loader);
}

static char *forceload_command(const struct restore *restore, const char *verb, guint index)
{
	const struct strip *strip = &g_array_index(restore->chunks->strips, struct strip, index);
	int x = strip->first.x * CHUNK_SIZE, z = strip->first.z * CHUNK_SIZE;

	return g_strdup_printf("execute in %s run forceload %s %d %d %d %d",
			       fork_dimension(restore->fork), verb, x, z, x,
			       z + (strip->length - 1) * CHUNK_SIZE);
}

enum stage_status stage_force_chunks(struct restore *restore, struct task *task, GError **error)
{
	struct chunk_loader *loader = restore->chunks;
	g_autofree char *command = NULL, *reply = NULL;

	if (!loader) {
		loader = restore->chunks = chunk_loader_new(restore->plan);
		machine_emit(restore, RESTORE_ACTIVITY, "loading %u %s", loader->chunks->len,
			     text_plural(loader->chunks->len, "chunk", "chunks"));
	}
	if (loader->forced == loader->strips->len)
		return STAGE_DONE;
	command = forceload_command(restore, "add", loader->forced);
	reply = bridge_command(restore->bridge, command, task, error);
	if (!reply) {
		loader->in_doubt =
			machine_is_interruption(*error) && !error_is(*error, ERROR_NO_BRIDGE);
		return STAGE_FAILED;
	}
	if (reply_is_refusal(reply)) {
		machine_guard(restore, GUARD_CHUNKS, GUARD_FAILED, "the game refused `%s`: %s",
			      command, reply);
		return STAGE_DONE;
	}
	/* The game always answers a forceload, so silence means a mod that passes nothing on. */
	loader->can_probe |= *reply != '\0';
	loader->forced++;
	loader->forced_at = g_get_monotonic_time();
	return STAGE_AGAIN;
}

/* This answers only if the chunk is loaded, so the game's language does not matter. */
static char *probe(struct restore *restore, struct chunk chunk, struct task *task, GError **error)
{
	g_autofree char *command = g_strdup_printf("execute in %s if loaded %d 0 %d run tick query",
						   fork_dimension(restore->fork),
						   chunk.x * CHUNK_SIZE, chunk.z * CHUNK_SIZE);

	return bridge_command(restore->bridge, command, task, error);
}

bool chunks_hold(const struct restore *restore, const struct record *record)
{
	struct chunk chunk;

	/* An entity may have fallen or flown past the heights at which one can be summoned. */
	if (!plan_in_range(&(struct record){.pos = {record->pos[0], 0, record->pos[2]},
					    .flags = record->flags}))
		return false;
	chunk = chunk_of(record);
	return g_array_binary_search(restore->chunks->chunks, &chunk, compare_chunks, NULL);
}

enum stage_status stage_await_chunks(struct restore *restore, struct task *task, GError **error)
{
	struct chunk_loader *loader = restore->chunks;
	gint64 waited = g_get_monotonic_time() - loader->forced_at;
	g_autofree char *reply = NULL;
	struct chunk chunk;

	if (loader->loaded == loader->chunks->len) {
		machine_guard(restore, GUARD_CHUNKS, GUARD_PASSED, "%u loaded", loader->loaded);
		return STAGE_DONE;
	}
	if (!loader->can_probe && waited < UNCONFIRMED_WAIT)
		return machine_wait();
	if (!loader->can_probe) {
		machine_guard(
			restore, GUARD_CHUNKS, GUARD_WARNED,
			"the game does not say whether the chunks are loaded; the snapshot will "
			"decide");
		return STAGE_DONE;
	}
	chunk = g_array_index(loader->chunks, struct chunk, loader->loaded);
	reply = probe(restore, chunk, task, error);
	if (!reply)
		return STAGE_FAILED;
	if (reply_is_refusal(reply))
		loader->can_probe = false;
	else if (*reply)
		loader->loaded++;
	else if (waited < LOAD_SECONDS * G_TIME_SPAN_SECOND)
		return machine_wait();
	else
		machine_guard(restore, GUARD_CHUNKS, GUARD_FAILED,
			      "chunk [%d, %d] did not load within %d s; if the game has "
			      "paused, " PAUSE_ADVICE,
			      chunk.x, chunk.z, LOAD_SECONDS);
	return STAGE_AGAIN;
}

enum stage_status stage_release_advice(struct restore *restore, struct task *task, GError **error)
{
	guint forced = restore->chunks ? restore->chunks->forced + restore->chunks->in_doubt : 0;

	(void)task;
	(void)error;
	/* In the sandbox every chunk is loaded anyway. */
	if (!forced || restore->outcome->rehearsal)
		return STAGE_DONE;
	machine_note(restore,
		     "the chunks stay force-loaded, or their entities would leave the next "
		     "snapshot; to release %s:",
		     forced > STRIPS_LISTED ? "every forced chunk of the dimension" : "them");
	if (forced > STRIPS_LISTED) {
		machine_note(restore, "  /execute in %s run forceload remove all",
			     fork_dimension(restore->fork));
		return STAGE_DONE;
	}
	for (guint i = 0; i < forced; i++) {
		g_autofree char *command = forceload_command(restore, "remove", i);

		machine_note(restore, "  /%s", command);
	}
	return STAGE_DONE;
}
