#include "nbt/step.h"

enum nbt_type step_parent_type(const struct path_step *step)
{
	return step->kind == STEP_INDEX || step->kind == STEP_ITEMS ? NBT_LIST : NBT_COMPOUND;
}

bool step_enters(const struct path_step *step, const struct nbt *parent)
{
	enum nbt_type type = step_parent_type(step);

	return type == NBT_LIST && !step->filter ? nbt_is_sequence(parent) : nbt_is(parent, type);
}

size_t step_range(const struct path_step *step, const struct nbt *parent, size_t *first)
{
	int64_t index = step->index < 0 ? (int64_t)parent->count + step->index : step->index;

	*first = 0;
	if (step->kind != STEP_INDEX)
		return parent->count;
	if (index < 0 || index >= parent->count)
		return 0;
	*first = index;
	return index + 1;
}

bool step_accepts(const struct path_step *step, const struct nbt *tag)
{
	return (step->by_value ? nbt_matches_by_value : nbt_matches)(step->filter, tag);
}

static void add_matching(GPtrArray *found, const struct path_step *step, struct nbt *tag)
{
	if (tag && step_accepts(step, tag))
		g_ptr_array_add(found, tag);
}

static void follow(const struct path_step *step, struct nbt *parent, GPtrArray *found)
{
	size_t at, end;

	if (step->kind == STEP_ROOT)
		add_matching(found, step, parent);
	else if (step->kind == STEP_KEY)
		add_matching(found, step, nbt_get(parent, step->key));
	else
		for (end = step_range(step, parent, &at); at < end; at++)
			add_matching(found, step, nbt_child(parent, at));
}

/* Creates the tag that a step did not find. If the step has a filter, the tag is a copy of it. */
static void create_child(const struct path_step *step, struct nbt *parent, enum nbt_type type,
			 GPtrArray *found)
{
	struct nbt *child;

	if (step->kind != STEP_ITEMS && (step->kind != STEP_KEY || nbt_get(parent, step->key)))
		return;
	child = step->filter ? nbt_copy(step->filter) : nbt_new(type);
	if (step->kind == STEP_KEY)
		g_ptr_array_add(found, nbt_set(parent, step->key, child));
	else if (nbt_append(parent, child))
		g_ptr_array_add(found, child);
}

GPtrArray *step_walk(const struct nbt_path *path, size_t count, struct nbt *root,
		     enum nbt_type create, GError **error)
{
	g_autoptr(GPtrArray) found = g_ptr_array_new();

	/* Each step appends the tags that it finds, and then removes their parents. */
	g_ptr_array_add(found, root);
	for (size_t i = 0; i < count; i++) {
		const struct path_step *step = step_at(path, i);
		enum nbt_type type = i + 1 < count ? step_parent_type(step + 1) : create;
		size_t parents = found->len;

		for (size_t p = 0; p < parents; p++) {
			struct nbt *parent = found->pdata[p];
			size_t before = found->len;

			if (!step_enters(step, parent))
				continue;
			follow(step, parent, found);
			if (create != NBT_END && found->len == before)
				create_child(step, parent, type, found);
		}
		g_ptr_array_remove_range(found, 0, parents);
		if (found->len == 0) {
			if (error)
				fail(error, ERROR_INPUT, "found no elements matching %.*s",
				     step->end, path->text);
			return NULL;
		}
	}
	return g_steal_pointer(&found);
}
