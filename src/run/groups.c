#include "run/groups.h"

#include <string.h>
#include <xxhash.h>

#include "run/run.h"

/* What one reading of an input tells, which spares most of the comparisons. */
struct summary {
	bool known;
	uint64_t hash;	   /* of what two inputs must have in common to agree */
	bool has_velocity; /* in every record; one that has none agrees with any velocity */
};

struct grouping {
	struct input *const *inputs;
	struct summary *summaries;
	const struct diff_options *options;
	groups_agreed_fn agreed;
	void *data;
	struct task *task;
};

static void summarize_fork(struct summary *summary, const char *dir,
			   const struct compare_options *options, struct task *task)
{
	g_autoptr(fork_t) fork = fork_load(dir, task, NULL);
	bool by_uuid = !options->match_index && !options->match_nearest;
	bool exact = options->tolerance == 0 && !options->ignore;

	summary->known &= fork != NULL;
	for (size_t i = 0; fork && i < fork->count; i++) {
		const struct record *record = &fork->records[i];
		uint64_t key[5] = {0};
		/* Adding zero turns -0.0 into the 0.0 that it equals. */
		const double pos[] = {record->pos[0] + 0.0, record->pos[1] + 0.0,
				      record->pos[2] + 0.0};

		if (by_uuid)
			memcpy(key, &record->uuid, sizeof(record->uuid));
		if (exact)
			memcpy(key + 2, pos, sizeof(pos));
		summary->hash = XXH3_64bits_withSeed(key, sizeof(key), summary->hash);
		summary->has_velocity &= (record->flags & RECORD_HAS_VEL) != 0;
	}
}

static struct summary summarize(const struct input *input, const struct compare_options *options,
				struct task *task)
{
	struct summary summary = {.known = true, .has_velocity = true};
	g_autoptr(run_folder_t) run = NULL;

	if (options->select)
		return (struct summary){0};
	if (input->kind == INPUT_FORK) {
		summarize_fork(&summary, input->path, options, task);
		return summary;
	}
	run = input_is_run(input) ? run_open(input->path, task, NULL) : NULL;
	summary.known = run != NULL;
	for (size_t i = 0; summary.known && i < run->count; i++)
		summarize_fork(&summary, run->frames[i].dir, options, task);
	return summary;
}

/* Under any other options, two inputs that agree with a third may still differ from each other. */
static bool is_transitive(const struct diff_options *options)
{
	const struct compare_options *compare = &options->compare;

	/* What a filter or an index selects depends on the two that are compared. */
	for (char **path = compare->ignore; path && *path; path++)
		if (strpbrk(*path, "[{"))
			return false;
	return compare->tolerance == 0 && !compare->match_nearest && !compare->select &&
	       !options->blocks;
}

static bool agrees_with_all(const struct grouping *grouping, const GArray *group, guint index)
{
	const struct summary *own = &grouping->summaries[index];

	for (guint i = 0; i < group->len; i++) {
		guint member = g_array_index(group, guint, i);
		const struct summary *other = &grouping->summaries[member];
		bool known = own->known && other->known;
		g_autoptr(input_diff_t) diff = NULL;

		if (known && own->hash != other->hash)
			return false;
		diff = input_diff_new(grouping->inputs[member], grouping->inputs[index],
				      grouping->options, grouping->task, NULL);
		if (!diff || diff->result != DIFF_IDENTICAL)
			return false;
		if (grouping->agreed)
			grouping->agreed(diff, grouping->data, grouping->task);
		if (known && own->has_velocity && other->has_velocity &&
		    is_transitive(grouping->options))
			break;
	}
	return true;
}

static int largest_first(const void *first, const void *second)
{
	const GArray *a = *(void *const *)first, *b = *(void *const *)second;

	return (a->len < b->len) - (a->len > b->len);
}

GPtrArray *groups_find(struct input *const *inputs, size_t count,
		       const struct diff_options *options, groups_agreed_fn agreed, void *data,
		       struct task *task, GError **error)
{
	g_autofree struct summary *summaries = g_new(struct summary, count);
	const struct grouping grouping = {inputs, summaries, options, agreed, data, task};
	g_autoptr(GPtrArray) groups = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);

	for (guint index = 0; index < count; index++) {
		guint at = 0;

		summaries[index] = count > 1 ? summarize(inputs[index], &options->compare, task)
					     : (struct summary){0};
		while (at < groups->len && !task_cancelled(task) &&
		       !agrees_with_all(&grouping, groups->pdata[at], index))
			at++;
		if (!task_continues(task, error))
			return NULL;
		if (at == groups->len)
			g_ptr_array_add(groups, g_array_new(FALSE, FALSE, sizeof(guint)));
		g_array_append_val(groups->pdata[at], index);
	}
	g_ptr_array_sort(groups, largest_first);
	return g_steal_pointer(&groups);
}
