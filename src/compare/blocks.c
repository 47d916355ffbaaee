#include "compare/blocks.h"

#include "anvil/unread.h"
#include "compare/region_pairs.h"

struct worker {
	struct chunk chunks[2];
	struct differ *differ;
};

/* The result of comparing one chunk slot. */
struct outcome {
	bool same_bytes, generated, has_block_entities;
	int versions[2];
	struct chunk_tally tally;
	GArray *sites; /* NULL if nothing changed */
	GError *damage[2];
};

struct job {
	struct block_comparison *comparison;
	struct task *task;
	struct worker *workers;
	GArray *changed;
	struct site_finder *site_finder;
	struct region *regions[2];
	size_t count;
	uint16_t slots[REGION_SLOTS]; /* those that either side fills */
	struct outcome outcomes[REGION_SLOTS];
};

struct block_reader {
	const struct block_comparison *comparison;
	struct worker worker;
	struct region *regions[2];
	const struct region_pair *pair; /* whose files are open, or NULL */
};

static void worker_clear(struct worker *worker)
{
	chunk_clear(&worker->chunks[0]);
	chunk_clear(&worker->chunks[1]);
	differ_free(worker->differ);
}

static bool pair_unchanged(struct region *const regions[2], GError **error)
{
	return region_unchanged(regions[0], error) && region_unchanged(regions[1], error);
}

static bool read_stored(const struct region *region, unsigned slot, struct chunk *chunk,
			GError **error)
{
	return region_read(region, slot, &chunk->stored, error) ||
	       region_prefix_error(region, slot, error);
}

static bool decode(const struct region *region, unsigned slot, struct chunk *chunk, GError **error)
{
	return chunk_decode(chunk, region_chunk_at(region->pos, slot), error) ||
	       region_prefix_error(region, slot, error);
}

static bool stored_alike(const struct chunk chunks[2])
{
	return chunks[0].stored.compression == chunks[1].stored.compression &&
	       bytes_equal(chunks[0].stored.bytes, chunks[1].stored.bytes);
}

/* Leaves each side's failure in the outcome, and says which sides were decoded. */
static void decode_slot(const struct job *job, unsigned slot, struct chunk chunks[2],
			struct outcome *outcome, bool ready[2])
{
	for (int side = 0; side < 2; side++)
		ready[side] = region_has(job->regions[side], slot) &&
			      read_stored(job->regions[side], slot, &chunks[side],
					  &outcome->damage[side]);
	outcome->same_bytes = ready[0] && ready[1] && stored_alike(chunks);
	if (outcome->same_bytes && !job->comparison->counted_all)
		ready[0] = ready[1] = false;
	for (int side = 0; side < 2; side++)
		ready[side] = ready[side] && decode(job->regions[side], slot, &chunks[side],
						    &outcome->damage[side]);
}

/* Whatever differs in a chunk that is unfinished on a side, the game generated it. */
static bool compare_decoded(struct worker *worker, struct outcome *outcome, GError **error)
{
	const struct chunk *chunks = worker->chunks;
	g_autoptr(GArray) sites = sites_new();

	if (!differ_compare(worker->differ, chunks, NULL, NULL, &outcome->tally, sites, error))
		return false;
	outcome->generated =
		outcome->tally.changes && (chunks[0].unfinished || chunks[1].unfinished);
	if (outcome->generated)
		outcome->tally = (struct chunk_tally){0};
	if (outcome->tally.changes)
		outcome->sites = g_steal_pointer(&sites);
	return true;
}

static bool compare_slot(size_t item, unsigned number, void *data, GError **error)
{
	struct job *job = data;
	struct worker *worker = &job->workers[number];
	struct outcome *outcome = &job->outcomes[item];
	unsigned slot = job->slots[item];
	bool ready[2];

	task_advance(job->task, 1);
	decode_slot(job, slot, worker->chunks, outcome, ready);
	for (int side = 0; side < 2; side++)
		if (outcome->damage[side] && !damage_is(outcome->damage[side])) {
			g_propagate_error(error, g_steal_pointer(&outcome->damage[side]));
			return false;
		}
	/* Counting the sound side of a damaged pair would show the other as air. */
	if (outcome->damage[0] || outcome->damage[1])
		return true;
	if (ready[0] && ready[1] && !compare_decoded(worker, outcome, error))
		return region_prefix_error(job->regions[0], slot, error);
	for (int side = 0; side < 2; side++) {
		const struct chunk *chunk = &worker->chunks[side];

		if (!ready[side])
			continue;
		outcome->versions[side] = chunk->data_version;
		outcome->has_block_entities |= chunk->block_entities->len > 0;
		outcome->generated |= !ready[!side] && chunk->unfinished;
		if (job->comparison->counted_all && !ready[!side])
			differ_count(worker->differ, chunk, side);
	}
	if (ready[0] && ready[1] && (job->comparison->counted_all || outcome->tally.changes))
		differ_count_compared(worker->differ);
	return true;
}

static void add_outcome(struct job *job, uint32_t region, size_t item)
{
	struct block_comparison *comparison = job->comparison;
	const struct region_pair *pair = region_pairs_at(comparison->regions, region);
	struct outcome *outcome = &job->outcomes[item];
	struct changed_chunk chunk = {.dimension = pair->dimension,
				      .pos = region_chunk_at(pair->pos, job->slots[item]),
				      .generated = outcome->generated,
				      .has_block_entities = outcome->has_block_entities,
				      .tally = outcome->tally,
				      .region = region};
	bool damaged = outcome->damage[0] || outcome->damage[1];

	for (int side = 0; side < 2; side++) {
		chunk.in[side] = region_has(job->regions[side], job->slots[item]);
		comparison->chunks[side] += chunk.in[side];
		comparison->versions[side] =
			MAX(comparison->versions[side], outcome->versions[side]);
		if (!damage_adopt(&comparison->damage, &outcome->damage[side]))
			g_clear_error(&outcome->damage[side]);
	}
	comparison->same_bytes += outcome->same_bytes;
	/* A damaged header may list chunks that never were, so those are no difference. */
	if (!comparison->saves[1] || damaged ||
	    (chunk.in[0] && chunk.in[1] && !chunk.tally.changes && !chunk.generated))
		return;
	if (outcome->sites)
		site_finder_add(job->site_finder, chunk.dimension, chunk.pos, job->changed->len,
				outcome->sites);
	comparison->generated += chunk.generated;
	comparison->only_in[0] += !chunk.in[1];
	comparison->only_in[1] += !chunk.in[0];
	comparison->blocks += chunk.tally.blocks;
	comparison->block_entities += chunk.tally.block_entities;
	comparison->changes += chunk.tally.changes;
	g_array_append_val(job->changed, chunk);
}

static bool compare_region(struct job *job, uint32_t region, GError **error)
{
	const struct region_pair *pair = region_pairs_at(job->comparison->regions, region);
	bool ok;

	if (!region_pairs_open(pair, job->regions, error))
		return false;
	job->count = 0;
	for (unsigned slot = 0; slot < REGION_SLOTS; slot++)
		if (region_has(job->regions[0], slot) || region_has(job->regions[1], slot)) {
			job->outcomes[job->count] = (struct outcome){0};
			job->slots[job->count++] = slot;
		}
	ok = task_parallel(job->task, job->count, compare_slot, job, error);
	for (size_t item = 0; item < job->count; item++)
		add_outcome(job, region, item);
	return ok && pair_unchanged(job->regions, error);
}

static void gather_counts(struct job *job, unsigned workers)
{
	struct block_comparison *comparison = job->comparison;
	g_autoptr(GHashTable) row_numbers = g_hash_table_new(g_str_hash, g_str_equal);
	GArray *rows = g_array_new(FALSE, TRUE, sizeof(struct count_row));
	const struct count_row *part;
	GHashTableIter iter;

	for (unsigned i = 0; i < workers; i++)
		for (g_hash_table_iter_init(&iter, differ_counts(job->workers[i].differ));
		     g_hash_table_iter_next(&iter, NULL, (void **)&part);) {
			size_t number =
				GPOINTER_TO_SIZE(g_hash_table_lookup(row_numbers, part->type));
			struct count_row *row;

			if (!part->a && !part->b)
				continue;
			if (!number) {
				number = g_array_set_size(rows, rows->len + 1)->len;
				g_hash_table_insert(row_numbers, (char *)part->type,
						    GSIZE_TO_POINTER(number));
			}
			row = &g_array_index(rows, struct count_row, number - 1);
			row->type = part->type;
			row->a += part->a;
			row->b += part->b;
		}
	g_array_sort(rows, count_row_compare);
	comparison->count_rows = rows->len;
	comparison->counts = (void *)g_array_free(rows, FALSE);
}

static bool compare_regions(struct block_comparison *comparison, struct task *task, GError **error)
{
	g_autofree struct job *job = g_new0(struct job, 1);
	unsigned count = task_workers();
	g_autofree struct worker *workers = g_new0(struct worker, count);
	bool ok = true;

	task_begin(task, comparison->regions->slots);
	job->comparison = comparison;
	job->task = task;
	job->workers = workers;
	job->site_finder = site_finder_new();
	job->changed = g_array_new(FALSE, FALSE, sizeof(struct changed_chunk));
	for (unsigned i = 0; i < count; i++)
		workers[i].differ = differ_new(comparison->rules, comparison->ignore);
	for (uint32_t i = 0; ok && i < comparison->regions->pairs->len; i++)
		ok = compare_region(job, i, error);
	region_pairs_close(job->regions);
	gather_counts(job, count);
	comparison->sites = site_finder_finish(job->site_finder);
	for (unsigned i = 0; i < count; i++)
		worker_clear(&workers[i]);
	comparison->changed_count = job->changed->len;
	comparison->changed = (void *)g_array_free(job->changed, FALSE);
	return ok;
}

static bool find_unread(struct block_comparison *comparison, const char *dimension,
			struct task *task, GError **error)
{
	const struct unread_options options = {
		.dimension = dimension, .range = EVERY_CHUNK, .blocks_only = true};

	for (int side = 0; side < 2 && comparison->saves[side]; side++)
		if (!unread_find(comparison->saves[side], &options, comparison->unread, task,
				 error))
			return false;
	return true;
}

static bool check_not_empty(const struct block_comparison *comparison,
			    const struct block_options *options, GError **error)
{
	if (comparison->regions->slots || options->may_be_empty)
		return true;
	if (comparison->unread->len)
		return fail(error, ERROR_INPUT, "%s", (const char *)comparison->unread->pdata[0]);
	if (options->dimension)
		return save_fail_empty(comparison->saves[0], options->dimension, error);
	return fail(error, ERROR_INPUT, "%s: no region file holds a chunk of blocks",
		    comparison->saves[0]->label);
}

static void name_sources(const struct block_comparison *comparison, GError **error)
{
	for (int side = 0; side < 2; side++) {
		save_name_source_in_all(comparison->saves[side], comparison->damage.messages);
		save_name_source_in_error(comparison->saves[side], error);
	}
}

struct block_comparison *compare_blocks(const struct input *a, const struct input *b,
					const struct block_options *options, struct task *task,
					GError **error)
{
	g_autoptr(block_comparison_t) comparison = g_atomic_rc_box_new0(struct block_comparison);
	struct compare_options by_place = options->compare;

	by_place.match_index = false;
	comparison->counted_all = options->count_all || !b;
	comparison->ignore = g_strdupv(by_place.ignore);
	comparison->unread = g_ptr_array_new_with_free_func(g_free);
	if (!input_open_world(a, task, error) || (b && !input_open_world(b, task, error)))
		return NULL;
	comparison->saves[0] = save_ref(a->world);
	comparison->saves[1] = b ? save_ref(b->world) : NULL;
	if ((!by_place.no_nbt && !(comparison->rules = rules_new(&by_place, error))) ||
	    !(comparison->regions =
		      region_pairs_list(comparison->saves, options->dimension, task, error)) ||
	    !find_unread(comparison, options->dimension, task, error) ||
	    !check_not_empty(comparison, options, error) ||
	    !compare_regions(comparison, task, error)) {
		name_sources(comparison, error);
		return NULL;
	}
	name_sources(comparison, NULL);
	comparison->identical = b && !comparison->changed_count && !comparison->damage.count &&
				!comparison->unread->len;
	return g_steal_pointer(&comparison);
}

struct block_comparison *block_comparison_ref(struct block_comparison *comparison)
{
	return g_atomic_rc_box_acquire(comparison);
}

static void comparison_clear(void *data)
{
	struct block_comparison *comparison = data;

	save_unref(comparison->saves[0]);
	save_unref(comparison->saves[1]);
	g_free(comparison->changed);
	g_free(comparison->counts);
	damage_clear(&comparison->damage);
	g_ptr_array_unref(comparison->unread);
	region_pairs_free(comparison->regions);
	rules_free(comparison->rules);
	g_strfreev(comparison->ignore);
	g_clear_pointer(&comparison->sites, g_array_unref);
}

void block_comparison_unref(struct block_comparison *comparison)
{
	if (comparison)
		g_atomic_rc_box_release_full(comparison, comparison_clear);
}

char *blocks_version_note(const struct block_comparison *comparison)
{
	const int *versions = comparison->versions;

	if (!versions[0] || !versions[1] || versions[0] == versions[1])
		return NULL;
	return g_strdup_printf("The sides are of different game versions (DataVersion %d and %d), "
			       "so some changes are only the game's new names",
			       versions[0], versions[1]);
}

struct block_reader *block_reader_new(const struct block_comparison *comparison)
{
	struct block_reader *reader = g_new0(struct block_reader, 1);

	reader->comparison = comparison;
	reader->worker.differ = differ_new(comparison->rules, comparison->ignore);
	return reader;
}

void block_reader_free(struct block_reader *reader)
{
	region_pairs_close(reader->regions);
	worker_clear(&reader->worker);
	g_free(reader);
}

const struct chunk *block_reader_decode(struct block_reader *reader,
					const struct changed_chunk *chunk, GError **error)
{
	const struct region_pair *pair =
		region_pairs_at(reader->comparison->regions, chunk->region);
	struct chunk *chunks = reader->worker.chunks;
	unsigned slot = region_slot_of(chunk->pos);

	if (reader->pair != pair) {
		reader->pair = NULL;
		if (!region_pairs_open(pair, reader->regions, error))
			return NULL;
		reader->pair = pair;
	}
	for (int side = 0; side < 2; side++)
		if (!chunk->in[side])
			chunk_empty(&chunks[side], chunk->pos);
		else if (!read_stored(reader->regions[side], slot, &chunks[side], error) ||
			 !region_unchanged(reader->regions[side], error) ||
			 !decode(reader->regions[side], slot, &chunks[side], error))
			return NULL;
	return chunks;
}

bool block_reader_read(struct block_reader *reader, const struct changed_chunk *chunk,
		       block_change_fn changed, void *data, GError **error)
{
	const struct chunk *chunks;
	struct chunk_tally tally;

	if (!chunk->tally.changes)
		return true;
	chunks = block_reader_decode(reader, chunk, error);
	return chunks &&
	       differ_compare(reader->worker.differ, chunks, changed, data, &tally, NULL, error);
}
