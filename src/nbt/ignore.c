#include "nbt/ignore.h"

#include <string.h>

#include "nbt/step.h"

#define BOTH_SIDES 3U

/* A path whose steps before `step` have led here on these sides. */
struct cursor {
	const struct path_step *step, *last;
	unsigned sides;
};

static bool leads_to_index(const struct path_step *step, const struct nbt_pair *pair, int side)
{
	const struct nbt *list_in_a = pair->parent->tags[0];

	/* An index selects one item, so B's own item has it only where A's list is too short. */
	if (step->index >= 0 && !pair->tags[0] && nbt_is_sequence(list_in_a) &&
	    (size_t)step->index < list_in_a->count)
		return false;
	if (step->index >= 0)
		return nbt_pair_index(pair) == (uint32_t)step->index;
	return (int64_t)pair->index[side] - pair->parent->tags[side]->count == step->index;
}

static bool leads_to(const struct path_step *step, const struct nbt_pair *pair, int side)
{
	if (!pair->tags[side] || (pair->parent && !step_enters(step, pair->parent->tags[side])))
		return false;
	if (step->kind == STEP_KEY && strcmp(step->key, pair->name) != 0)
		return false;
	if (step->kind == STEP_INDEX && !leads_to_index(step, pair, side))
		return false;
	return step_accepts(step, pair->tags[side]);
}

static void advance(struct ignore_state *ignore, struct cursor cursor, const struct nbt_pair *pair)
{
	for (int side = 0; side < 2; side++)
		if (cursor.sides >> side & 1 && !leads_to(cursor.step, pair, side))
			cursor.sides &= ~(1U << side);
	if (cursor.step++ == cursor.last)
		ignore->selected |= cursor.sides;
	else if (cursor.sides)
		g_array_append_val(ignore->cursors, cursor);
}

struct ignore_state ignore_start(const GPtrArray *paths, const struct nbt_pair *roots)
{
	struct ignore_state ignore = {0};

	if (!paths)
		return ignore;
	ignore.cursors = g_array_new(FALSE, FALSE, sizeof(struct cursor));
	for (guint i = 0; i < paths->len; i++) {
		struct cursor cursor = {step_at(paths->pdata[i], 0), step_last(paths->pdata[i]),
					BOTH_SIDES};

		if (cursor.step->kind == STEP_ROOT)
			advance(&ignore, cursor, roots);
		else
			g_array_append_val(ignore.cursors, cursor);
	}
	ignore.to = ignore.cursors->len;
	return ignore;
}

struct ignore_state ignore_enter(const struct ignore_state *parent, const struct nbt_pair *child)
{
	struct ignore_state ignore = *parent;

	if (parent->from == parent->to)
		return ignore;
	g_array_set_size(ignore.cursors, parent->to);
	for (guint i = parent->from; i < parent->to; i++)
		advance(&ignore, g_array_index(ignore.cursors, struct cursor, i), child);
	ignore.from = parent->to;
	ignore.to = ignore.cursors->len;
	return ignore;
}

bool ignore_covers(const struct ignore_state *ignore, const struct nbt_pair *pair)
{
	return (!pair->tags[0] || ignore->selected & 1) && (!pair->tags[1] || ignore->selected & 2);
}

bool *ignore_filter_items(const struct ignore_state *ignore, const struct nbt *list, int side)
{
	bool *selected = NULL;

	for (guint at = ignore->from; at < ignore->to; at++) {
		struct cursor cursor = g_array_index(ignore->cursors, struct cursor, at);

		if (cursor.step != cursor.last || cursor.step->kind != STEP_ITEMS ||
		    !cursor.step->filter || !(cursor.sides >> side & 1) || !nbt_is(list, NBT_LIST))
			continue;
		for (size_t i = 0; i < list->count; i++) {
			if (!step_accepts(cursor.step, list->items[i]))
				continue;
			if (!selected)
				selected = g_new0(bool, list->count);
			selected[i] = true;
		}
	}
	return selected;
}
