#include "compare/nbt_changes.h"

#include <string.h>

#include "compare/phrases.h"
#include "compare/trees.h"

#define BATCH_SIZE 512

/* How many entities one worker has seen change at a path, whatever the indexes in it. */
struct tally {
	uint32_t number; /* among its worker's tallies */
	uint32_t last;	 /* the latest record that was counted */
	size_t entities;
	char path[];
};

/* A pair that differs. Its paths are the next `paths` numbers in its worker's `path_numbers`. */
struct changed_pair {
	uint32_t a, changes, paths;
	bool items_may_differ;
};

/* What one worker has found, so that none waits for another. */
struct worker {
	const struct comparison *comparison;
	struct task *task;
	struct rules *rules;
	struct trees trees;
	struct changed_pair current;
	GString *folded;
	GPtrArray *tallies;
	GHashTable *tallies_by_path;
	GArray *pairs, *path_numbers, *faults;
	GStringChunk *messages;
};

static struct worker *worker_new(const struct comparison *comparison, struct task *task)
{
	struct worker *worker = g_new(struct worker, 1);

	*worker = (struct worker){
		.comparison = comparison,
		.task = task,
		.rules = rules_for_entities(comparison, NULL),
		.folded = g_string_new(NULL),
		.tallies = g_ptr_array_new_with_free_func(g_free),
		.tallies_by_path = g_hash_table_new(g_str_hash, g_str_equal),
		.pairs = g_array_new(FALSE, FALSE, sizeof(struct changed_pair)),
		.path_numbers = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
		.faults = g_array_new(FALSE, FALSE, sizeof(struct nbt_fault)),
		.messages = g_string_chunk_new(1024),
	};
	return worker;
}

static void worker_free(void *data)
{
	struct worker *worker = data;

	rules_free(worker->rules);
	trees_clear(&worker->trees);
	g_string_free(worker->folded, TRUE);
	g_ptr_array_unref(worker->tallies);
	g_hash_table_unref(worker->tallies_by_path);
	g_array_unref(worker->pairs);
	g_array_unref(worker->path_numbers);
	g_array_unref(worker->faults);
	g_string_chunk_free(worker->messages);
	g_free(worker);
}

static struct tally *tally_of(struct worker *worker, const GString *path)
{
	struct tally *tally = g_hash_table_lookup(worker->tallies_by_path, path->str);

	if (tally)
		return tally;
	tally = g_malloc(sizeof(*tally) + path->len + 1);
	*tally = (struct tally){.number = worker->tallies->len, .last = NO_INDEX};
	memcpy(tally->path, path->str, path->len + 1);
	g_ptr_array_add(worker->tallies, tally);
	g_hash_table_insert(worker->tallies_by_path, tally->path, tally);
	return tally;
}

static void count_change(const char *path, const struct nbt_pair *pair, void *data)
{
	struct worker *worker = data;
	struct tally *tally;

	(void)pair;
	trees_fold_path(worker->folded, path);
	tally = tally_of(worker, worker->folded);
	if (tally->last == worker->current.a)
		return;
	tally->last = worker->current.a;
	tally->entities++;
	g_array_append_val(worker->path_numbers, tally->number);
	worker->current.paths++;
}

static void note_fault(struct worker *worker, bool in_b, uint32_t index)
{
	const GError *problem = worker->trees.fault[in_b];
	struct nbt_fault fault = {.in_b = in_b, .index = index};

	if (!problem)
		return;
	fault.message = g_string_chunk_insert_const(worker->messages, problem->message);
	g_array_append_val(worker->faults, fault);
}

static bool compare_record(struct worker *worker, uint32_t a, GError **error)
{
	const struct comparison *comparison = worker->comparison;
	uint32_t b = comparison->in_b[a];

	if (b == NO_INDEX || (comparison->options.count_only && comparison->marks[a]) ||
	    memcmp(comparison->a->records[a].nbt_hash, comparison->b->records[b].nbt_hash,
		   sizeof(comparison->a->records[a].nbt_hash)) == 0)
		return true;
	if (!task_continues(worker->task, error) ||
	    !trees_read(&worker->trees, comparison, a, error))
		return false;
	note_fault(worker, false, a);
	note_fault(worker, true, b);
	rules_cover_passengers(worker->rules, trees_passenger_levels(&worker->trees));
	worker->current = (struct changed_pair){.a = a};
	worker->current.changes = trees_diff(&worker->trees, worker->rules, count_change, worker);
	if (!worker->current.changes)
		return true;
	worker->current.items_may_differ = trees_items_may_differ(&worker->trees);
	g_array_append_val(worker->pairs, worker->current);
	return true;
}

static bool compare_batch(size_t batch, unsigned number, void *workers, GError **error)
{
	struct worker *worker = g_ptr_array_index((GPtrArray *)workers, number);
	size_t from = batch * BATCH_SIZE;
	size_t to = MIN(from + BATCH_SIZE, worker->comparison->a->count);

	for (size_t i = from; i < to; i++)
		if (!compare_record(worker, i, error))
			return false;
	task_advance(worker->task, to - from);
	return true;
}

static int by_frequency(const void *first, const void *second)
{
	const struct path_count *x = first, *y = second;

	if (x->entities != y->entities)
		return x->entities > y->entities ? -1 : 1;
	return strcmp(x->path, y->path);
}

static void gather_paths(struct comparison *comparison, const GPtrArray *workers)
{
	GHashTable *by_name = comparison->paths_by_name;
	size_t most = 1;

	for (guint w = 0; w < workers->len; w++)
		most += ((struct worker *)workers->pdata[w])->tallies->len;
	comparison->paths = g_new0(struct path_count, most);
	for (guint w = 0; w < workers->len; w++) {
		const GPtrArray *tallies = ((struct worker *)workers->pdata[w])->tallies;

		for (guint i = 0; i < tallies->len; i++) {
			const struct tally *tally = tallies->pdata[i];
			struct path_count *row = g_hash_table_lookup(by_name, tally->path);

			if (!row) {
				row = &comparison->paths[comparison->path_count++];
				row->path = g_string_chunk_insert(comparison->strings, tally->path);
				g_hash_table_insert(by_name, (char *)row->path, row);
			}
			row->entities += tally->entities;
		}
	}
	qsort(comparison->paths, comparison->path_count, sizeof(struct path_count), by_frequency);
	for (size_t i = 0; i < comparison->path_count; i++)
		g_hash_table_insert(by_name, (char *)comparison->paths[i].path,
				    &comparison->paths[i]);
}

struct ranked_path {
	const char *path;
	size_t commonness;
};

/* `rarity` takes, by index in A, how many entities share each pair's rarest path. */
static void gather_pairs(struct comparison *comparison, const struct worker *worker,
			 uint32_t *rarity)
{
	g_autofree struct ranked_path *paths = g_new(struct ranked_path, worker->tallies->len);
	const uint32_t *numbers = (void *)worker->path_numbers->data;

	for (guint i = 0; i < worker->tallies->len; i++) {
		const struct tally *tally = worker->tallies->pdata[i];
		const struct path_count *row =
			g_hash_table_lookup(comparison->paths_by_name, tally->path);

		paths[i] = (struct ranked_path){row->path,
						phrase_commonness(row->path, row->entities)};
	}
	for (guint i = 0; i < worker->pairs->len; i++) {
		struct changed_pair pair = g_array_index(worker->pairs, struct changed_pair, i);
		const struct ranked_path *rarest = &paths[*numbers];

		for (const uint32_t *end = numbers + pair.paths; numbers < end; numbers++)
			if (paths[*numbers].commonness < rarest->commonness)
				rarest = &paths[*numbers];
		rarity[pair.a] = rarest->commonness;
		comparison->marks[pair.a] |= MARK_NBT;
		comparison->nbt[comparison->nbt_count++] = (struct nbt_delta){
			pair.a, pair.changes, rarest->path, pair.items_may_differ};
	}
}

static int by_rarity_then_changes(const void *first, const void *second, void *data)
{
	const struct nbt_delta *x = first, *y = second;
	const uint32_t *rarity = data;

	if (rarity[x->a] != rarity[y->a])
		return rarity[x->a] < rarity[y->a] ? -1 : 1;
	if (x->changes != y->changes)
		return x->changes > y->changes ? -1 : 1;
	return (x->a > y->a) - (x->a < y->a);
}

static void gather_deltas(struct comparison *comparison, const GPtrArray *workers)
{
	g_autofree uint32_t *rarity = g_new(uint32_t, comparison->a->count + 1);
	size_t room = 1;

	for (guint w = 0; w < workers->len; w++)
		room += ((struct worker *)workers->pdata[w])->pairs->len;
	comparison->nbt = g_new(struct nbt_delta, room);
	for (guint w = 0; w < workers->len; w++)
		gather_pairs(comparison, workers->pdata[w], rarity);
	qsort_r(comparison->nbt, comparison->nbt_count, sizeof(struct nbt_delta),
		by_rarity_then_changes, rarity);
}

static int by_side_then_index(const void *first, const void *second)
{
	const struct nbt_fault *x = first, *y = second;

	if (x->in_b != y->in_b)
		return x->in_b - y->in_b;
	return (x->index > y->index) - (x->index < y->index);
}

static void gather_faults(struct comparison *comparison, const GPtrArray *workers)
{
	GArray *faults = g_array_new(FALSE, FALSE, sizeof(struct nbt_fault));

	for (guint w = 0; w < workers->len; w++) {
		const GArray *found = ((struct worker *)workers->pdata[w])->faults;

		for (guint i = 0; i < found->len; i++) {
			struct nbt_fault fault = g_array_index(found, struct nbt_fault, i);

			fault.message =
				g_string_chunk_insert_const(comparison->strings, fault.message);
			g_array_append_val(faults, fault);
		}
	}
	g_array_sort(faults, by_side_then_index);
	comparison->fault_count = faults->len;
	comparison->faults = (void *)g_array_free(faults, FALSE);
}

bool nbt_changes_find(struct comparison *comparison, struct task *task, GError **error)
{
	g_autoptr(GPtrArray) workers = g_ptr_array_new_with_free_func(worker_free);
	size_t count = comparison->a->count;

	for (unsigned w = task_workers(); w > 0; w--)
		g_ptr_array_add(workers, worker_new(comparison, task));
	if (!task_parallel(task, (count + BATCH_SIZE - 1) / BATCH_SIZE, compare_batch, workers,
			   error))
		return false;
	for (guint w = 0; w < workers->len; w++)
		rules_cover_passengers(comparison->rules,
				       ((struct worker *)workers->pdata[w])->rules->levels);
	gather_paths(comparison, workers);
	gather_deltas(comparison, workers);
	gather_faults(comparison, workers);
	return true;
}
