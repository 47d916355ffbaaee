#include "compare/nbt_changes.h"

#include <string.h>

#include "compare/trees.h"

#define SURVEY_BATCH 512

/* A folded path, as one worker has met it. */
struct tally {
	uint32_t number; /* among its worker's tallies */
	uint32_t last;	 /* the latest record that was counted */
	size_t entities;
	char path[];
};

/* A pair that differs. Its paths are the next `paths` numbers in its worker's `trail`. */
struct finding {
	uint32_t a, changes, paths;
};

/* What one worker has found, so that none waits for another. */
struct surveyor {
	const struct comparison *comparison;
	struct task *task;
	struct rules *rules;
	struct trees trees;
	struct finding current;
	GString *folded;
	GPtrArray *tallies;
	GHashTable *tallies_by_path;
	GArray *findings, *trail, *faults;
	GStringChunk *messages;
};

static struct surveyor *surveyor_new(const struct comparison *comparison, struct task *task)
{
	struct surveyor *surveyor = g_new(struct surveyor, 1);

	*surveyor = (struct surveyor){
		.comparison = comparison,
		.task = task,
		.rules = rules_for_entities(comparison, NULL),
		.folded = g_string_new(NULL),
		.tallies = g_ptr_array_new_with_free_func(g_free),
		.tallies_by_path = g_hash_table_new(g_str_hash, g_str_equal),
		.findings = g_array_new(FALSE, FALSE, sizeof(struct finding)),
		.trail = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
		.faults = g_array_new(FALSE, FALSE, sizeof(struct nbt_fault)),
		.messages = g_string_chunk_new(1024),
	};
	return surveyor;
}

static void surveyor_free(void *data)
{
	struct surveyor *surveyor = data;

	rules_free(surveyor->rules);
	trees_clear(&surveyor->trees);
	g_string_free(surveyor->folded, TRUE);
	g_ptr_array_unref(surveyor->tallies);
	g_hash_table_unref(surveyor->tallies_by_path);
	g_array_unref(surveyor->findings);
	g_array_unref(surveyor->trail);
	g_array_unref(surveyor->faults);
	g_string_chunk_free(surveyor->messages);
	g_free(surveyor);
}

static struct tally *tally_of(struct surveyor *surveyor, const GString *path)
{
	struct tally *tally = g_hash_table_lookup(surveyor->tallies_by_path, path->str);

	if (tally)
		return tally;
	tally = g_malloc(sizeof(*tally) + path->len + 1);
	*tally = (struct tally){.number = surveyor->tallies->len, .last = NO_INDEX};
	memcpy(tally->path, path->str, path->len + 1);
	g_ptr_array_add(surveyor->tallies, tally);
	g_hash_table_insert(surveyor->tallies_by_path, tally->path, tally);
	return tally;
}

static void count_change(const char *path, const struct nbt_pair *pair, void *data)
{
	struct surveyor *surveyor = data;
	struct tally *tally;

	(void)pair;
	trees_fold_path(surveyor->folded, path);
	tally = tally_of(surveyor, surveyor->folded);
	if (tally->last == surveyor->current.a)
		return;
	tally->last = surveyor->current.a;
	tally->entities++;
	g_array_append_val(surveyor->trail, tally->number);
	surveyor->current.paths++;
}

static void note_fault(struct surveyor *surveyor, bool in_b, uint32_t index)
{
	const GError *problem = surveyor->trees.fault[in_b];
	struct nbt_fault fault = {.in_b = in_b, .index = index};

	if (!problem)
		return;
	fault.message = g_string_chunk_insert_const(surveyor->messages, problem->message);
	g_array_append_val(surveyor->faults, fault);
}

static bool survey_record(struct surveyor *surveyor, uint32_t a, GError **error)
{
	const struct comparison *comparison = surveyor->comparison;
	uint32_t b = comparison->in_b[a];

	if (b == NO_INDEX ||
	    memcmp(comparison->a->records[a].nbt_hash, comparison->b->records[b].nbt_hash,
		   sizeof(comparison->a->records[a].nbt_hash)) == 0)
		return true;
	if (!task_continues(surveyor->task, error) ||
	    !trees_read(&surveyor->trees, comparison, a, error))
		return false;
	note_fault(surveyor, false, a);
	note_fault(surveyor, true, b);
	rules_reach(surveyor->rules, trees_rider_levels(&surveyor->trees));
	surveyor->current = (struct finding){.a = a};
	surveyor->current.changes =
		trees_diff(&surveyor->trees, surveyor->rules, count_change, surveyor);
	if (surveyor->current.changes)
		g_array_append_val(surveyor->findings, surveyor->current);
	return true;
}

static bool survey_batch(size_t batch, unsigned worker, void *surveyors, GError **error)
{
	struct surveyor *surveyor = g_ptr_array_index((GPtrArray *)surveyors, worker);
	size_t from = batch * SURVEY_BATCH;
	size_t to = MIN(from + SURVEY_BATCH, surveyor->comparison->a->count);

	for (size_t i = from; i < to; i++)
		if (!survey_record(surveyor, i, error))
			return false;
	task_advance(surveyor->task, to - from);
	return true;
}

static int by_frequency(const void *first, const void *second)
{
	const struct path_count *x = first, *y = second;

	if (x->entities != y->entities)
		return x->entities > y->entities ? -1 : 1;
	return strcmp(x->path, y->path);
}

static void gather_paths(struct comparison *comparison, const GPtrArray *surveyors)
{
	GHashTable *by_name = comparison->paths_by_name;
	size_t most = 1;

	for (guint w = 0; w < surveyors->len; w++)
		most += ((struct surveyor *)surveyors->pdata[w])->tallies->len;
	comparison->paths = g_new0(struct path_count, most);
	for (guint w = 0; w < surveyors->len; w++) {
		const GPtrArray *tallies = ((struct surveyor *)surveyors->pdata[w])->tallies;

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

/* `rarity` takes, by index in A, how many entities share each finding's rarest path. */
static void gather_findings(struct comparison *comparison, const struct surveyor *surveyor,
			    uint32_t *rarity)
{
	g_autoptr(GPtrArray) rows = g_ptr_array_new();
	guint step = 0;

	for (guint i = 0; i < surveyor->tallies->len; i++) {
		const struct tally *tally = surveyor->tallies->pdata[i];

		g_ptr_array_add(rows, g_hash_table_lookup(comparison->paths_by_name, tally->path));
	}
	for (guint i = 0; i < surveyor->findings->len; i++) {
		struct finding finding = g_array_index(surveyor->findings, struct finding, i);
		const struct path_count *rarest =
			rows->pdata[g_array_index(surveyor->trail, uint32_t, step)];

		for (guint end = step + finding.paths; step < end; step++) {
			const struct path_count *row =
				rows->pdata[g_array_index(surveyor->trail, uint32_t, step)];

			if (row->entities < rarest->entities)
				rarest = row;
		}
		rarity[finding.a] = rarest->entities;
		comparison->marks[finding.a] |= MARK_NBT;
		comparison->nbt[comparison->nbt_count++] =
			(struct nbt_delta){finding.a, finding.changes, rarest->path};
	}
}

static int most_telling_first(const void *first, const void *second, void *data)
{
	const struct nbt_delta *x = first, *y = second;
	const uint32_t *rarity = data;

	if (rarity[x->a] != rarity[y->a])
		return rarity[x->a] < rarity[y->a] ? -1 : 1;
	if (x->changes != y->changes)
		return x->changes > y->changes ? -1 : 1;
	return (x->a > y->a) - (x->a < y->a);
}

static void gather_deltas(struct comparison *comparison, const GPtrArray *surveyors)
{
	g_autofree uint32_t *rarity = g_new(uint32_t, comparison->a->count + 1);
	size_t room = 1;

	for (guint w = 0; w < surveyors->len; w++)
		room += ((struct surveyor *)surveyors->pdata[w])->findings->len;
	comparison->nbt = g_new(struct nbt_delta, room);
	for (guint w = 0; w < surveyors->len; w++)
		gather_findings(comparison, surveyors->pdata[w], rarity);
	qsort_r(comparison->nbt, comparison->nbt_count, sizeof(struct nbt_delta),
		most_telling_first, rarity);
}

static int by_side_then_index(const void *first, const void *second)
{
	const struct nbt_fault *x = first, *y = second;

	if (x->in_b != y->in_b)
		return x->in_b - y->in_b;
	return (x->index > y->index) - (x->index < y->index);
}

static void gather_faults(struct comparison *comparison, const GPtrArray *surveyors)
{
	GArray *faults = g_array_new(FALSE, FALSE, sizeof(struct nbt_fault));

	for (guint w = 0; w < surveyors->len; w++) {
		const GArray *found = ((struct surveyor *)surveyors->pdata[w])->faults;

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

bool survey_nbt(struct comparison *comparison, struct task *task, GError **error)
{
	g_autoptr(GPtrArray) surveyors = g_ptr_array_new_with_free_func(surveyor_free);
	size_t count = comparison->a->count;

	for (unsigned w = task_workers(); w > 0; w--)
		g_ptr_array_add(surveyors, surveyor_new(comparison, task));
	if (!task_parallel(task, (count + SURVEY_BATCH - 1) / SURVEY_BATCH, survey_batch, surveyors,
			   error))
		return false;
	for (guint w = 0; w < surveyors->len; w++)
		rules_reach(comparison->rules,
			    ((struct surveyor *)surveyors->pdata[w])->rules->levels);
	gather_paths(comparison, surveyors);
	gather_deltas(comparison, surveyors);
	gather_faults(comparison, surveyors);
	return true;
}
