#include "restore/chunks.h"

#include <math.h>

#include "base/text.h"

#define CHUNK_SIZE 16
/* The game generates a command's chunks before it answers, and the daemon waits only 15 s. */
#define STRIP_LIMIT 4
#define STRIPS_LISTED 4
#define LOAD_SECONDS 10
#define UNCONFIRMED_WAIT G_TIME_SPAN_SECOND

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
