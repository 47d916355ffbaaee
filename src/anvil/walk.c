#include "anvil/walk.h"

/* This bounds how many results wait at once. */
#define BATCH_SIZE 256

struct batch {
	const struct walk *walk;
	const struct region *region;
	struct chunk *chunks; /* one a worker */
	size_t count;
	struct item {
		unsigned slot;
		void *result;
		GError *error;
	} items[BATCH_SIZE];
};

bool damage_is(const GError *error)
{
	return error_is(error, ERROR_DAMAGED) || error_is(error, ERROR_TOO_OLD);
}

/* The damage that has been met in one file. */
struct damaged_file {
	size_t count;
	bool summarized;
	char *messages[DAMAGE_NAMED_IN_A_FILE]; /* borrowed from the damage's own */
	char first[];				/* the first message, without the path */
};

/* Searches from the end, where the messages of the file that is being read are. */
static guint index_of_message(const struct damage *damage, const char *message)
{
	guint index = damage->messages->len - 1;

	while (damage->messages->pdata[index] != message)
		index--;
	return index;
}

/* Replaces a file's messages by one that counts its damaged chunks. */
static void summarize_file(struct damage *damage, const char *path, struct damaged_file *file)
{
	guint first = index_of_message(damage, file->messages[0]);

	for (size_t i = 1; i < DAMAGE_NAMED_IN_A_FILE && file->messages[i]; i++)
		g_ptr_array_remove_index(
			damage->messages,
			index_of_message(damage, g_steal_pointer(&file->messages[i])));
	file->summarized = true;
	g_free(file->messages[0]);
	damage->messages->pdata[first] = file->messages[0] = g_strdup_printf(
		"%s: %zu chunks cannot be read, starting with %s", path, file->count, file->first);
}

/* `message` is as region_prefix_error leaves it: "PATH: chunk X,Z: WHY". */
static void add_message(struct damage *damage, const char *message)
{
	const char *place = strstr(message, ".mca: chunk ");
	size_t path_length = place ? place - message + strlen(".mca") : strlen(message);
	const char *rest = message + path_length + (place ? strlen(": ") : 0);
	g_autofree char *path = g_strndup(message, path_length);
	struct damaged_file *file = g_hash_table_lookup(damage->files, path);

	if (!file && damage->messages->len < DAMAGE_KEPT) {
		file = g_malloc0(sizeof(*file) + strlen(rest) + 1);
		memcpy(file->first, rest, strlen(rest));
		g_hash_table_insert(damage->files, g_strdup(path), file);
	}
	if (!file) {
		damage->untold++;
	} else if (++file->count > DAMAGE_NAMED_IN_A_FILE || damage->messages->len == DAMAGE_KEPT ||
		   file->summarized) {
		summarize_file(damage, path, file);
	} else {
		file->messages[file->count - 1] = g_strdup(message);
		g_ptr_array_add(damage->messages, file->messages[file->count - 1]);
	}
}

bool damage_adopt(struct damage *damage, GError **error)
{
	if (!damage_is(*error))
		return false;
	if (!damage->messages) {
		damage->messages = g_ptr_array_new_with_free_func(g_free);
		damage->files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
	}
	damage->count++;
	add_message(damage, (*error)->message);
	g_clear_error(error);
	return true;
}

void damage_clear(struct damage *damage)
{
	g_clear_pointer(&damage->messages, g_ptr_array_unref);
	g_clear_pointer(&damage->files, g_hash_table_unref);
}

static bool read_chunk(const struct region *region, unsigned slot, struct chunk *chunk,
		       GError **error)
{
	return region_read(region, slot, &chunk->stored, error) &&
	       chunk_decode(chunk, region_chunk_at(region->pos, slot), error);
}

static bool visit_item(size_t index, unsigned worker, void *data, GError **error)
{
	struct batch *batch = data;
	const struct walk *walk = batch->walk;
	struct item *item = &batch->items[index];
	struct chunk *chunk = &batch->chunks[worker];

	task_advance(walk->task, 1);
	if (read_chunk(batch->region, item->slot, chunk, &item->error) &&
	    walk->visit(chunk, &item->result, walk->data, &item->error))
		return true;
	region_prefix_error(batch->region, item->slot, &item->error);
	if (walk->damage && damage_is(item->error))
		return true;
	g_propagate_error(error, g_steal_pointer(&item->error));
	return false;
}

static bool run_batch(struct batch *batch, GError **error)
{
	const struct walk *walk = batch->walk;
	bool ok = task_parallel(walk->task, batch->count, visit_item, batch, error);

	for (size_t i = 0; i < batch->count; i++) {
		struct item *item = &batch->items[i];

		if (item->error)
			damage_adopt(walk->damage, &item->error);
		if (item->result) {
			ok = ok && walk->collect(item->result, walk->data, error);
			walk->free_result(item->result);
		}
	}
	batch->count = 0;
	return ok;
}

static bool walk_region(struct batch *batch, const struct region_entry *entry, GError **error)
{
	g_autoptr(region_t) region = region_open(entry, &batch->walk->range, error);
	size_t most = batch->walk->collect ? BATCH_SIZE : 1;

	if (!region)
		return false;
	batch->region = region;
	for (unsigned slot = 0; slot < REGION_SLOTS; slot++) {
		if (region_has(region, slot))
			batch->items[batch->count++] = (struct item){.slot = slot};
		if (batch->count == most && !run_batch(batch, error))
			return false;
	}
	return run_batch(batch, error) && region_unchanged(region, error);
}

bool walk_regions(const struct walk *walk, const GArray *regions, GError **error)
{
	unsigned workers = task_workers();
	struct batch batch = {.walk = walk, .chunks = g_new0(struct chunk, workers)};
	bool ok = true;

	for (guint i = 0; ok && i < regions->len; i++)
		ok = walk_region(&batch, &g_array_index(regions, struct region_entry, i), error);
	for (unsigned i = 0; i < workers; i++)
		chunk_clear(&batch.chunks[i]);
	g_free(batch.chunks);
	return ok;
}

/* Whether some chunk is new enough, or of unknown age. *age gets the last old chunk's error. */
static bool has_newer(const struct region_entry *entry, struct chunk *chunk, GError **age)
{
	g_autoptr(region_t) region = region_open(entry, &EVERY_CHUNK, NULL);

	for (unsigned slot = 0; region && slot < REGION_SLOTS; slot++) {
		g_autoptr(GError) problem = NULL;

		if (!region_has(region, slot))
			continue;
		if (read_chunk(region, slot, chunk, &problem) || !damage_is(problem))
			return true;
		if (error_is(problem, ERROR_TOO_OLD)) {
			g_clear_error(age);
			*age = g_steal_pointer(&problem);
		}
	}
	return !region;
}

bool walk_check_age(const struct save_dimension *dimension, struct task *task, GError **error)
{
	const char *dir = dimension->dirs[SAVE_BLOCKS];
	g_autoptr(GArray) regions = regions_list(dir, &EVERY_CHUNK, NULL);
	g_auto(chunk_t) chunk = {0};
	g_autoptr(GError) age = NULL;

	for (guint i = 0; regions && i < regions->len; i++) {
		if (!task_continues(task, error))
			return false;
		if (has_newer(&g_array_index(regions, struct region_entry, i), &chunk, &age))
			return true;
	}
	return !age || fail(error, ERROR_TOO_OLD,
			    "%s: %s, when blocks were numbers; Optimize World in a later game "
			    "upgrades a copy",
			    dir, age->message);
}
