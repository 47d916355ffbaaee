#include "restore/chunks.h"

#include <math.h>

#include "base/text.h"

#define CHUNK_SIZE 16
/* The game generates a command's chunks before it answers, and the daemon waits only 15 s. */
#define ADD_LIMIT 4
#define REMOVE_LIMIT 256 /* the most chunks that one forceload command takes */
#define LOAD_SECONDS 10
#define UNCONFIRMED_WAIT G_TIME_SPAN_SECOND

struct chunk {
	int x, z;
};

/* A rectangle of chunks, all of which hold records. */
struct chunk_area {
	struct chunk first;
	int width, length; /* along x and along z */
};

struct chunk_loader {
	GArray *chunks; /* those of the window, and of a replay's later frames; sorted */
	size_t frames_listed;
	GArray *areas; /* those of them that were not force-loaded yet; NULL until the game is asked
			*/
	guint forced_before; /* chunks of the window that were force-loaded already */
	bool knows_forced;   /* the game answered which those are */
	guint forced;	     /* areas asked for */
	guint loaded;	     /* chunks seen to be loaded */
	bool in_doubt;	     /* the next one was asked for too, and its reply was lost */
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

static GArray *sort_without_repeats(GArray *chunks)
{
	struct chunk *all;
	guint kept = 0;

	g_array_sort(chunks, compare_chunks);
	all = (struct chunk *)chunks->data;
	for (guint i = 0; i < chunks->len; i++)
		if (!kept || compare_chunks(&all[kept - 1], &all[i]) != 0)
			all[kept++] = all[i];
	return g_array_set_size(chunks, kept);
}

static GArray *window_chunks(const struct plan *plan)
{
	GArray *chunks = g_array_new(FALSE, FALSE, sizeof(struct chunk));

	for (size_t i = plan->from; i < plan->to; i = plan_next(plan, i)) {
		const struct record *record = &plan->fork->records[i];

		if (plan_in_range(record)) {
			struct chunk chunk = chunk_of(record);

			g_array_append_val(chunks, chunk);
		}
	}
	return sort_without_repeats(chunks);
}

/* An entity may have fallen or flown past the heights at which one can be summoned. */
static bool has_chunk(const struct record *record)
{
	return plan_in_range(&(struct record){.pos = {record->pos[0], 0, record->pos[2]},
					      .flags = record->flags});
}

static void add_chunks_of(GArray *chunks, const struct fork *frame)
{
	for (size_t i = 0; i < frame->count; i++) {
		if (has_chunk(&frame->records[i])) {
			struct chunk chunk = chunk_of(&frame->records[i]);

			g_array_append_val(chunks, chunk);
		}
	}
	sort_without_repeats(chunks);
}

/* In a replay, an entity that moved into a chunk that is not loaded would seem to be gone. */
enum stage_status stage_list_chunks(struct restore *restore, struct task *task, GError **error)
{
	const struct run_folder *run = restore->replayed;
	struct chunk_loader *loader = restore->chunks;
	g_autoptr(fork_t) frame = NULL;

	if (!loader) {
		loader = restore->chunks = g_new0(struct chunk_loader, 1);
		loader->chunks = window_chunks(restore->plan);
		if (run)
			machine_emit(restore, RESTORE_ACTIVITY,
				     "finding the chunks of every frame");
	}
	if (!run || ++loader->frames_listed == run->count)
		return STAGE_DONE;
	frame = fork_load(run->frames[loader->frames_listed].dir, task, error);
	if (!frame)
		return STAGE_FAILED;
	add_chunks_of(loader->chunks, frame);
	return STAGE_AGAIN;
}

/* Joins sorted chunks that are neighbours along z into areas of at most `limit` chunks. */
static GArray *join_along_z(const GArray *chunks, int limit)
{
	GArray *areas = g_array_new(FALSE, FALSE, sizeof(struct chunk_area));

	for (guint i = 0; i < chunks->len; i++) {
		struct chunk_area next = {
			.first = g_array_index(chunks, struct chunk, i), .width = 1, .length = 1};
		struct chunk_area *last =
			i ? &g_array_index(areas, struct chunk_area, areas->len - 1) : NULL;

		if (last && last->length < limit && last->first.x == next.first.x &&
		    last->first.z + last->length == next.first.z)
			last->length++;
		else
			g_array_append_val(areas, next);
	}
	return areas;
}

static int compare_rows(const void *first, const void *second)
{
	const struct chunk_area *a = first, *b = second;

	return a->first.z != b->first.z ? a->first.z - b->first.z : a->first.x - b->first.x;
}

/* Joins areas of equal length that are neighbours along x, as far as one command takes them. */
static void join_along_x(GArray *areas)
{
	struct chunk_area *all = (struct chunk_area *)areas->data;
	guint kept = 0;

	g_array_sort(areas, compare_rows);
	for (guint i = 0; i < areas->len; i++) {
		struct chunk_area *last = kept ? &all[kept - 1] : NULL;

		if (last && last->first.z == all[i].first.z && last->length == all[i].length &&
		    last->first.x + last->width == all[i].first.x &&
		    (last->width + 1) * last->length <= REMOVE_LIMIT)
			last->width++;
		else
			all[kept++] = all[i];
	}
	g_array_set_size(areas, kept);
}

/* In every language the game lists chunks as "[x, z]". The result is sorted. */
static GArray *listed_chunks(const char *reply)
{
	g_autoptr(GRegex) pattern =
		g_regex_new("\\[(-?\\d{1,7}), (-?\\d{1,7})\\]", G_REGEX_RAW, 0, NULL);
	g_autoptr(GMatchInfo) match = NULL;
	GArray *chunks = g_array_new(FALSE, FALSE, sizeof(struct chunk));

	for (g_regex_match(pattern, reply, 0, &match); g_match_info_matches(match);
	     g_match_info_next(match, NULL)) {
		g_autofree char *x = g_match_info_fetch(match, 1),
				*z = g_match_info_fetch(match, 2);
		struct chunk chunk = {.x = (int)g_ascii_strtoll(x, NULL, 10),
				      .z = (int)g_ascii_strtoll(z, NULL, 10)};

		g_array_append_val(chunks, chunk);
	}
	g_array_sort(chunks, compare_chunks);
	return chunks;
}

/* Leaves out the chunks that are force-loaded already, so that the advice never releases them. */
static enum stage_status choose_areas(struct restore *restore, struct task *task, GError **error)
{
	struct chunk_loader *loader = restore->chunks;
	g_autofree char *command =
		g_strdup_printf("execute in %s run forceload query", fork_dimension(restore->fork));
	g_autofree char *reply = bridge_command(restore->bridge, command, task, error);
	g_autoptr(GArray) wanted = g_array_new(FALSE, FALSE, sizeof(struct chunk));
	g_autoptr(GArray) forced = NULL;

	if (!reply)
		return STAGE_FAILED;
	forced = listed_chunks(reply);
	for (guint i = 0; i < loader->chunks->len; i++) {
		const struct chunk *chunk = &g_array_index(loader->chunks, struct chunk, i);

		if (g_array_binary_search(forced, chunk, compare_chunks, NULL))
			loader->forced_before++;
		else
			g_array_append_vals(wanted, chunk, 1);
	}
	loader->areas = join_along_z(wanted, ADD_LIMIT);
	loader->can_probe = loader->knows_forced = *reply && !reply_is_refusal(reply);
	loader->forced_at = g_get_monotonic_time();
	return STAGE_AGAIN;
}

void chunk_loader_free(struct chunk_loader *loader)
{
	if (!loader)
		return;
	g_array_unref(loader->chunks);
	g_clear_pointer(&loader->areas, g_array_unref);
	g_free(loader);
}

static char *forceload_command(const struct restore *restore, const char *verb, const GArray *areas,
			       guint index)
{
	const struct chunk_area *area = &g_array_index(areas, struct chunk_area, index);
	int x = area->first.x * CHUNK_SIZE, z = area->first.z * CHUNK_SIZE;

	return g_strdup_printf(
		"execute in %s run forceload %s %d %d %d %d", fork_dimension(restore->fork), verb,
		x, z, x + (area->width - 1) * CHUNK_SIZE, z + (area->length - 1) * CHUNK_SIZE);
}

enum stage_status stage_force_chunks(struct restore *restore, struct task *task, GError **error)
{
	struct chunk_loader *loader = restore->chunks;
	g_autofree char *command = NULL, *reply = NULL;

	if (!loader->areas) {
		machine_emit(restore, RESTORE_ACTIVITY, "loading %u %s", loader->chunks->len,
			     text_plural(loader->chunks->len, "chunk", "chunks"));
		return choose_areas(restore, task, error);
	}
	if (loader->forced == loader->areas->len)
		return STAGE_DONE;
	command = forceload_command(restore, "add", loader->areas, loader->forced);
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

	if (!has_chunk(record))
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

/* The chunks that this restore forced, or may have, in few areas. */
static GArray *areas_to_release(const struct chunk_loader *loader)
{
	g_autoptr(GArray) chunks = g_array_new(FALSE, FALSE, sizeof(struct chunk));
	GArray *areas;

	for (guint i = 0; i < loader->forced + loader->in_doubt; i++) {
		const struct chunk_area *area = &g_array_index(loader->areas, struct chunk_area, i);

		for (struct chunk chunk = area->first; chunk.z < area->first.z + area->length;
		     chunk.z++)
			g_array_append_val(chunks, chunk);
	}
	areas = join_along_z(chunks, REMOVE_LIMIT);
	join_along_x(areas);
	return areas;
}

enum stage_status stage_release_advice(struct restore *restore, struct task *task, GError **error)
{
	const struct chunk_loader *loader = restore->chunks;
	g_autoptr(GArray) areas = NULL;

	(void)task;
	(void)error;
	/* In the sandbox every chunk is loaded anyway. */
	if (!loader || restore->outcome->rehearsal)
		return STAGE_DONE;
	if (loader->forced_before)
		machine_note(restore, "%u %s force-loaded before this run, which leaves %s so",
			     loader->forced_before,
			     text_plural(loader->forced_before, "chunk was", "chunks were"),
			     text_plural(loader->forced_before, "it", "them"));
	areas = areas_to_release(loader);
	if (!areas->len)
		return STAGE_DONE;
	if (!loader->knows_forced)
		machine_note(restore, "the game did not say which chunks were force-loaded before, "
				      "so leave any of your own out of the commands below");
	machine_note(restore,
		     "the chunks stay force-loaded, or their entities would leave the next "
		     "snapshot; to release those that this run forced:");
	for (guint i = 0; i < areas->len; i++) {
		g_autofree char *command = forceload_command(restore, "remove", areas, i);

		machine_note(restore, "  /%s", command);
	}
	return STAGE_DONE;
}
