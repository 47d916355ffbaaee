#include "compare/item_scan.h"

#include "base/text.h"
#include "compare/generated.h"
#include "compare/item_tally.h"
#include "compare/region_pairs.h"
#include "registry/id.h"
#include "registry/stacks.h"

#define RECORDS_IN_A_BATCH 256
#define FIRST_BLOCK_SERIAL (UINT64_C(1) << 63)

struct worker {
	GString *text[2]; /* a record's NBT, and its partner's */
	struct read_ahead ahead[2];
	struct block_reader *reader;
};

struct job {
	struct item_scan *scan;
	struct worker *workers;
	GHashTable *generated; /* from generated_chunks */
	bool *may_differ; /* for each record of A: it has a partner, whose items may not be its own
			   */
	GMutex lock;	  /* for the scan's totals and changes */
};

static const struct fork *fork_of(const struct comparison *entities, int side)
{
	return side ? entities->b : entities->a;
}

/* With NO_INDEX, the text is empty. */
static bool read_record(struct worker *worker, const struct comparison *entities, int side,
			uint32_t index, GError **error)
{
	g_string_truncate(worker->text[side], 0);
	return index == NO_INDEX ||
	       fork_read_nbt_ahead(fork_of(entities, side), index, &worker->ahead[side],
				   worker->text[side], error);
}

static void add_change(struct item_scan *scan, const struct item_change *change)
{
	struct item_total *total = g_hash_table_lookup(scan->totals, change->id);

	if (!total) {
		total = g_new0(struct item_total, 1);
		total->id = change->id;
		g_hash_table_insert(scan->totals, (char *)total->id, total);
	}
	total->b += change->count;
	total->generated += change->cause == ITEM_CAUSE_GENERATION ? change->count : 0;
	if (scan->changes->len <= ITEM_CHANGE_LIMIT)
		g_array_append_val(scan->changes, *change);
}

static int by_item(const void *first, const void *second)
{
	const struct item_change *a = first, *b = second;

	if (a->id != b->id)
		return strcmp(a->id, b->id);
	return (a->components > b->components) - (a->components < b->components);
}

/* Sums a holder's stacks of each item, keeps the sums that are not 0, and empties the tally. */
static void add_changes(struct job *job, GArray *changes)
{
	const struct item_change *all = (void *)changes->data;

	/* The sort is stable, so A's stacks of an item stay before B's. */
	g_array_sort(changes, by_item);
	for (guint first = 0, end = 0; first < changes->len; first = end) {
		struct item_change sum = all[first];

		for (end++; end < changes->len && !by_item(&sum, &all[end]); end++)
			sum.count += all[end].count;
		if (!sum.count)
			continue;
		if (sum.count > 0)
			sum.holder = all[end - 1].holder;
		g_mutex_lock(&job->lock);
		add_change(job->scan, &sum);
		g_mutex_unlock(&job->lock);
	}
	g_array_set_size(changes, 0);
}

static enum item_cause cause_of(const struct job *job, const struct finding *finding)
{
	int side = finding->a == NO_INDEX;
	const struct fork *fork = fork_of(job->scan->entities, side);
	struct item_holder holder = {
		.type = item_intern_id(fork_type(fork, side ? finding->b : finding->a))};

	if (generated_has_entity(job->generated, job->scan->entities, finding))
		return ITEM_CAUSE_GENERATION;
	if ((finding->a != NO_INDEX && finding->b != NO_INDEX) || item_holder_is_storage(&holder))
		return ITEM_CAUSE_UNKNOWN;
	return ITEM_CAUSE_SPAWNING;
}

static bool scan_finding(struct job *job, struct worker *worker, const struct finding *finding,
			 GError **error)
{
	const struct comparison *entities = job->scan->entities;
	g_autoptr(GArray) changes = NULL;
	struct item_tally tally = {.next.serial =
					   (uint64_t)(finding->a & INT32_MAX) << 32 | finding->b};

	if (!read_record(worker, entities, 0, finding->a, error) ||
	    !read_record(worker, entities, 1, finding->b, error))
		return false;
	if (!stacks_may_be_in(worker->text[0]->str, worker->text[0]->len) &&
	    !stacks_may_be_in(worker->text[1]->str, worker->text[1]->len))
		return true;
	tally.changes = changes = item_changes_new();
	tally.next.cause = cause_of(job, finding);
	tally_record(&tally, entities, 0, finding->a, worker->text[0]);
	tally_record(&tally, entities, 1, finding->b, worker->text[1]);
	add_changes(job, changes);
	return true;
}

/* Returns the batch's end. Within a batch, one read of the file serves many records. */
static size_t batch_end(size_t batch, size_t count)
{
	return MIN((batch + 1) * RECORDS_IN_A_BATCH, count);
}

static size_t batch_count(size_t count)
{
	return (count + RECORDS_IN_A_BATCH - 1) / RECORDS_IN_A_BATCH;
}

static bool scan_records_of_a(size_t batch, unsigned worker, void *data, GError **error)
{
	struct job *job = data;
	const struct comparison *entities = job->scan->entities;

	for (size_t a = batch * RECORDS_IN_A_BATCH; a < batch_end(batch, entities->a->count); a++) {
		struct finding finding = {a, entities->in_b[a], FINDING_CHANGED, 0};

		if ((finding.b == NO_INDEX || job->may_differ[a]) &&
		    !scan_finding(job, &job->workers[worker], &finding, error))
			return false;
	}
	return true;
}

static bool scan_new_records(size_t batch, unsigned worker, void *data, GError **error)
{
	struct job *job = data;
	const struct comparison *entities = job->scan->entities;

	for (size_t b = batch * RECORDS_IN_A_BATCH; b < batch_end(batch, entities->b->count); b++)
		if (entities->in_a[b] == NO_INDEX &&
		    !scan_finding(job, &job->workers[worker],
				  &(struct finding){NO_INDEX, b, FINDING_NEW, 0}, error))
			return false;
	return true;
}

/* Steps through two chunks' block entities by place. A side that has none there gets NULL. */
static bool block_entities_next(const struct chunk chunks[2], size_t next[2],
				const struct block_entity *pair[2])
{
	int order;

	for (int side = 0; side < 2; side++) {
		const GArray *all = chunks[side].block_entities;

		pair[side] = NULL;
		if (next[side] < all->len)
			pair[side] = &g_array_index(all, struct block_entity, next[side]);
	}
	order = pair[0] && pair[1] ? block_entity_compare(pair[0], pair[1]) : 0;
	if (order)
		pair[order < 0] = NULL;
	next[0] += pair[0] != NULL;
	next[1] += pair[1] != NULL;
	return pair[0] || pair[1];
}

static bool scan_chunk(size_t number, unsigned worker, void *data, GError **error)
{
	struct job *job = data;
	const struct block_comparison *blocks = job->scan->blocks;
	const struct changed_chunk *chunk = &blocks->changed[number];
	bool unpaired = chunk->generated || !chunk->in[0] || !chunk->in[1];
	g_autoptr(GArray) changes = NULL;
	struct item_tally tally = {.next.serial = FIRST_BLOCK_SERIAL | (uint64_t)number << 24};
	const struct block_entity *pair[2];
	const struct chunk *chunks;

	if (unpaired ? !chunk->has_block_entities : !chunk->tally.block_entities)
		return true;
	chunks = block_reader_decode(job->workers[worker].reader, chunk, error);
	if (!chunks)
		return false;
	tally.changes = changes = item_changes_new();
	tally.next.cause = generated_includes(chunk) ? ITEM_CAUSE_GENERATION : ITEM_CAUSE_UNKNOWN;
	for (size_t next[2] = {0}; block_entities_next(chunks, next, pair); tally.next.serial++) {
		if (pair[0] && pair[1] && bytes_equal(pair[0]->nbt, pair[1]->nbt))
			continue;
		for (int side = 0; side < 2; side++)
			if (!tally_block_entity(&tally, blocks, side, chunk->dimension, pair[side],
						error))
				return false;
		add_changes(job, changes);
	}
	return true;
}

static void worker_start(struct worker *worker, const struct block_comparison *blocks)
{
	for (int side = 0; side < 2; side++)
		worker->text[side] = g_string_new(NULL);
	worker->reader = blocks ? block_reader_new(blocks) : NULL;
}

static void worker_clear(struct worker *worker)
{
	for (int side = 0; side < 2; side++) {
		g_string_free(worker->text[side], TRUE);
		read_ahead_clear(&worker->ahead[side]);
	}
	g_clear_pointer(&worker->reader, block_reader_free);
}

static void job_start(struct job *job, struct item_scan *scan)
{
	*job = (struct job){.scan = scan,
			    .workers = g_new0(struct worker, task_workers()),
			    .generated = generated_chunks(scan->blocks)};
	g_mutex_init(&job->lock);
	for (unsigned i = 0; i < task_workers(); i++)
		worker_start(&job->workers[i], scan->blocks);
}

static void job_clear(struct job *job)
{
	for (unsigned i = 0; i < task_workers(); i++)
		worker_clear(&job->workers[i]);
	g_free(job->workers);
	g_free(job->may_differ);
	g_hash_table_unref(job->generated);
	g_mutex_clear(&job->lock);
}

DEFINE_AUTO(job, job_clear)

bool item_scan_changes(struct item_scan *scan, GError **error)
{
	const struct comparison *entities = scan->entities;
	size_t chunks = scan->blocks ? scan->blocks->changed_count : 0;
	g_auto(job_t) job;

	job_start(&job, scan);
	job.may_differ = entities ? g_new0(bool, entities->a->count) : NULL;
	for (size_t i = 0; entities && i < entities->nbt_count; i++)
		job.may_differ[entities->nbt[i].a] = entities->nbt[i].items_may_differ;
	if (entities && entities->finding_count &&
	    (!task_parallel(scan->task, batch_count(entities->a->count), scan_records_of_a, &job,
			    error) ||
	     !task_parallel(scan->task, batch_count(entities->b->count), scan_new_records, &job,
			    error)))
		return false;
	return task_parallel(scan->task, chunks, scan_chunk, &job, error);
}

static void add_to_totals(struct job *job, const GArray *changes)
{
	g_mutex_lock(&job->lock);
	for (guint i = 0; i < changes->len; i++) {
		const struct item_change *stack = &g_array_index(changes, struct item_change, i);
		struct item_total *total = g_hash_table_lookup(job->scan->totals, stack->id);

		if (total) {
			total->a += llabs(stack->count);
			total->b += llabs(stack->count);
		}
	}
	g_mutex_unlock(&job->lock);
}

static bool count_records(size_t batch, unsigned worker, void *data, GError **error)
{
	struct job *job = data;
	const struct comparison *entities = job->scan->entities;
	g_autoptr(GArray) changes = item_changes_new();
	struct item_tally tally = {.changes = changes};

	for (size_t a = batch * RECORDS_IN_A_BATCH; a < batch_end(batch, entities->a->count); a++) {
		if (!read_record(&job->workers[worker], entities, 0, a, error))
			return false;
		tally_record(&tally, entities, 0, a, job->workers[worker].text[0]);
	}
	add_to_totals(job, changes);
	return true;
}

static bool count_chunk(const struct chunk *chunk, void **result G_GNUC_UNUSED, void *data,
			GError **error)
{
	struct job *job = data;
	g_autoptr(GArray) changes = item_changes_new();
	struct item_tally tally = {.changes = changes};

	for (guint i = 0; i < chunk->block_entities->len; i++)
		if (!tally_block_entity(
			    &tally, job->scan->blocks, 0, NULL,
			    &g_array_index(chunk->block_entities, struct block_entity, i), error))
			return false;
	add_to_totals(job, changes);
	return true;
}

/* A walk uses every core only if it has a function to collect with. */
static bool collect_nothing(const void *result G_GNUC_UNUSED, void *data G_GNUC_UNUSED,
			    GError **error G_GNUC_UNUSED)
{
	return true;
}

static bool count_chunks(struct job *job, GError **error)
{
	const struct region_pairs *pairs = job->scan->blocks->regions;
	g_autoptr(GArray) regions = g_array_new(FALSE, FALSE, sizeof(struct region_entry));
	struct damage damage = {0}; /* which the block comparison has reported already */
	const struct walk walk = {.range = EVERY_CHUNK,
				  .visit = count_chunk,
				  .collect = collect_nothing,
				  .free_result = g_free,
				  .data = job,
				  .damage = &damage,
				  .task = job->scan->task};
	bool ok;

	for (guint i = 0; i < pairs->pairs->len; i++)
		if (region_pairs_at(pairs, i)->entries[0])
			g_array_append_vals(regions, region_pairs_at(pairs, i)->entries[0], 1);
	task_begin(walk.task, regions_count_chunks(regions));
	ok = walk_regions(&walk, regions, error);
	damage_clear(&damage);
	return ok;
}

bool item_scan_totals(struct item_scan *scan, GError **error)
{
	size_t records = scan->entities ? scan->entities->a->count : 0;
	g_auto(job_t) job;

	job_start(&job, scan);
	return task_parallel(scan->task, batch_count(records), count_records, &job, error) &&
	       (!scan->blocks || count_chunks(&job, error));
}
