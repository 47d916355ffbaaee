#include "run/variation.h"

static void variant_clear(void *data)
{
	struct variant *variant = data;

	g_array_unref(variant->members);
	g_free(variant->why);
}

static bool check_kinds(struct input *const *inputs, size_t count, GError **error)
{
	const struct input *run = NULL, *single = NULL;

	for (size_t i = count; i-- > 0;)
		if (input_is_run(inputs[i]))
			run = inputs[i];
		else if (inputs[i]->kind == INPUT_FORK || inputs[i]->kind == INPUT_SAVE)
			single = inputs[i];
	return !run || !single ||
	       fail(error, ERROR_INPUT, "%s is a run and %s is not, so they cannot be compared",
		    run->path, single->path);
}

static const struct input *member_at(const struct variation *variation, const GArray *members,
				     guint index)
{
	return variation->inputs[g_array_index(members, guint, index)];
}

/* If the search fails, no path is known to select nothing. */
static void strike_ignores(struct variation *variation, const struct input_diff *diff,
			   struct task *task)
{
	g_auto(GStrv) before = g_steal_pointer(&variation->unmatched_ignores);

	if (before && *before)
		variation->unmatched_ignores = input_diff_unmatched(diff, before, task, NULL);
}

/* An IDENTICAL verdict names what was left out of any input, not only of the first. */
static void note_agreement(const struct input_diff *diff, void *data, struct task *task)
{
	struct variation *variation = data;

	for (guint i = 0; i < diff->narrowed->len; i++) {
		const char *line = diff->narrowed->pdata[i];

		if (!g_ptr_array_find_with_equal_func(variation->narrowed, line, g_str_equal, NULL))
			g_ptr_array_add(variation->narrowed, g_strdup(line));
	}
	strike_ignores(variation, diff, task);
}

/* An input that agrees with no other is compared with itself, which shows whether it could. */
static void add_group(struct variation *variation, GArray *members, struct task *task)
{
	const struct input *input = member_at(variation, members, 0);
	struct variant variant = {.members = g_array_ref(members)};
	g_autoptr(input_diff_t) diff = NULL;
	g_autoptr(GError) error = NULL;

	if (members->len == 1 || !variation->narrowed)
		diff = input_diff_new(input, input, variation->options, task, &error);
	if (error) {
		variation->unreadable = true;
		variant.soundness = DIFF_INVALID;
		variant.why = g_strdup(error->message);
	} else if (diff && members->len == 1 && diff->result != DIFF_IDENTICAL) {
		variant.soundness = diff->result;
		variant.why = g_strdup(diff->fault ?: diff->sentence);
	}
	if (diff && members->len == 1)
		strike_ignores(variation, diff, task);
	if (diff && !variation->narrowed)
		variation->narrowed = g_ptr_array_ref(diff->narrowed);
	g_array_append_val(variation->groups, variant);
}

static int soundest_first(const void *first, const void *second)
{
	const struct variant *a = first, *b = second;

	return (int)a->soundness - (int)b->soundness;
}

static void judge(struct variation *variation)
{
	bool has_sound = variation_group(variation, 0)->soundness == DIFF_IDENTICAL;

	for (guint i = 0; i < variation->groups->len; i++) {
		enum diff_result result = variation_group(variation, i)->soundness;

		/* A selection that picks nothing here differs from one that picks something. */
		if (i && has_sound && result <= DIFF_UNDECIDED)
			result = DIFF_DIFFERENT;
		variation->result = MAX(variation->result, result);
	}
	variation->word = diff_result_word(variation->result);
}

struct variation *variation_new(struct input *const *inputs, size_t count,
				const struct diff_options *options, struct task *task,
				GError **error)
{
	g_autoptr(GPtrArray) groups = NULL;
	g_autoptr(variation_t) variation = NULL;

	if (!check_kinds(inputs, count, error))
		return NULL;
	variation = g_new(struct variation, 1);
	*variation =
		(struct variation){.inputs = inputs,
				   .options = options,
				   .count = count,
				   .narrowed = g_ptr_array_new_with_free_func(g_free),
				   .unmatched_ignores = g_strdupv(options->compare.ignore),
				   .groups = g_array_new(FALSE, FALSE, sizeof(struct variant))};
	g_array_set_clear_func(variation->groups, variant_clear);
	groups = groups_find(inputs, count, options, note_agreement, variation, task, error);
	if (!groups)
		return NULL;
	/* The limits of several groups can each have their own counts, so the first's stand for
	 * all. */
	if (groups->len > 1)
		g_clear_pointer(&variation->narrowed, g_ptr_array_unref);
	for (guint i = 0; i < groups->len; i++) {
		add_group(variation, groups->pdata[i], task);
		if (!task_continues(task, error))
			return NULL;
	}
	if (!variation->narrowed)
		variation->narrowed = g_ptr_array_new();
	g_array_sort(variation->groups, soundest_first);
	judge(variation);
	/* A path may select something in what could not be read. */
	if (variation->result == DIFF_INVALID)
		g_clear_pointer(&variation->unmatched_ignores, g_strfreev);
	return g_steal_pointer(&variation);
}

void variation_free(struct variation *variation)
{
	g_array_unref(variation->groups);
	g_clear_pointer(&variation->narrowed, g_ptr_array_unref);
	g_strfreev(variation->unmatched_ignores);
	g_free(variation);
}

bool variation_can_compare(const struct variation *variation, guint group)
{
	enum diff_result first = variation_group(variation, 0)->soundness;

	return group && variation_group(variation, group)->soundness != DIFF_INVALID &&
	       first != DIFF_UNDECIDED;
}

struct input_diff *variation_compare(const struct variation *variation, guint group,
				     const struct input *pair[2], struct task *task, GError **error)
{
	const GArray *a = variation_group(variation, 0)->members;
	const GArray *b = variation_group(variation, group)->members;

	for (guint i = 0; i < a->len * b->len; i++) {
		g_autoptr(input_diff_t) diff = NULL;

		pair[0] = member_at(variation, a, i % a->len);
		pair[1] = member_at(variation, b, i / a->len);
		diff = input_diff_new(pair[0], pair[1], variation->options, task, error);
		if (!diff || diff->result != DIFF_IDENTICAL)
			return g_steal_pointer(&diff);
	}
	fail(error, ERROR_CHANGED, "%s changed while it was compared", pair[1]->path);
	return NULL;
}
