/* The diff of more than two inputs: their groups, the verdict, and how the groups differ. */
#pragma once

#include "run/groups.h"

struct variant {
	GArray *members; /* of guint, as from groups_find */
	/* Its result against itself. Unless that is IDENTICAL it is one input, and `why` is set. */
	enum diff_result soundness;
	char *why;
};

struct variation {
	struct input *const *inputs; /* borrowed, as the options are */
	const struct diff_options *options;
	size_t count;
	GArray *groups;	 /* of struct variant, the largest first, and the unsound ones last */
	bool unreadable; /* an input could not be read at all; it counts as invalid */
	enum diff_result result;
	const char *word;	  /* such as "IDENTICAL" */
	GPtrArray *narrowed;	  /* of text: each way in which less was compared than given */
	char **unmatched_ignores; /* the paths that select nothing in any input; may be NULL */
};

/* NULL if it is cancelled, or if runs and single forks are mixed. */
struct variation *variation_new(struct input *const *inputs, size_t count,
				const struct diff_options *options, struct task *task,
				GError **error);
void variation_free(struct variation *variation);
DEFINE_AUTOPTR(variation, variation_free)

static inline const struct variant *variation_group(const struct variation *variation, guint index)
{
	return &g_array_index(variation->groups, struct variant, index);
}

/* Whether it makes sense to ask how this group differs from the first. */
bool variation_can_compare(const struct variation *variation, guint group);

/*
 * The diff of a member of the first group, pair[0], and one of this group, pair[1], that do not
 * agree. It is made on demand, since those of all groups may not fit in memory.
 */
struct input_diff *variation_compare(const struct variation *variation, guint group,
				     const struct input *pair[2], struct task *task,
				     GError **error);
