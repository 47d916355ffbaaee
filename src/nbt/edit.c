/* Changing a tree through a path, as the game's data command does. */
#include <inttypes.h>

#include "nbt/step.h"

static size_t remove_from(const struct step *step, struct nbt *parent)
{
	g_autoptr(nbt_t) removed = NULL;
	size_t index;

	if (step->kind == STEP_MEMBERS || step->kind == STEP_ITEMS)
		return nbt_remove_matching(parent, step->filter);
	if (step->kind == STEP_KEY && nbt_matches(step->filter, nbt_get(parent, step->key)))
		removed = nbt_take(parent, step->key);
	else if (step->kind == STEP_INDEX && step_range(step, parent, &index) > 0)
		removed = nbt_take_item(parent, index);
	return removed != NULL;
}

size_t nbt_path_remove(const struct nbt_path *path, struct nbt *root)
{
	g_autoptr(GPtrArray) parents = step_walk(path, path->steps->len - 1, root, NBT_END, NULL);
	size_t count = 0;

	for (size_t i = 0; parents && i < parents->len; i++)
		if (step_enters(step_last(path), parents->pdata[i]))
			count += remove_from(step_last(path), parents->pdata[i]);
	return count;
}

static bool check_depth(const struct nbt_path *path, const struct nbt *value, GError **error)
{
	return !nbt_is_too_deep(value, path->steps->len) ||
	       fail(error, ERROR_LIMIT, "the result would be nested more than %d deep",
		    NBT_DEPTH_LIMIT);
}

static bool set_member(const struct step *step, struct nbt *parent, const char *key,
		       const struct nbt *value)
{
	const struct nbt *old = nbt_get(parent, key);

	if (!nbt_matches(step->filter, old) || nbt_equal(old, value))
		return false;
	nbt_set(parent, key, nbt_copy(value));
	return true;
}

static size_t set_in(const struct step *step, struct nbt *parent, const struct nbt *value)
{
	size_t at, changed = 0;

	if (step->kind == STEP_ROOT)
		return 0;
	if (step->kind == STEP_KEY)
		return set_member(step, parent, step->key, value);
	if (step->kind == STEP_ITEMS && parent->count == 0)
		return nbt_append(parent, nbt_copy(value));
	for (size_t end = step_range(step, parent, &at); at < end; at++) {
		const struct nbt *old = nbt_child(parent, at);

		if (step->kind == STEP_MEMBERS)
			changed += set_member(step, parent, parent->members[at].key, value);
		else if (nbt_matches(step->filter, old) && !nbt_equal(old, value))
			changed += nbt_set_item(parent, at, nbt_copy(value));
	}
	return changed;
}

bool nbt_path_set(const struct nbt_path *path, struct nbt *root, const struct nbt *value,
		  size_t *changed, GError **error)
{
	const struct step *last = step_last(path);
	g_autoptr(nbt_t) copy = nbt_copy(value);
	g_autoptr(GPtrArray) parents = NULL;

	*changed = 0;
	if (!check_depth(path, copy, error))
		return false;
	parents = step_walk(path, path->steps->len - 1, root, step_parent_type(last), error);
	for (size_t i = 0; parents && i < parents->len; i++)
		if (step_enters(last, parents->pdata[i]))
			*changed += set_in(last, parents->pdata[i], copy);
	return parents != NULL;
}

static bool fail_type(GError **error, enum nbt_type wanted, const struct nbt *found)
{
	return fail(error, ERROR_INPUT, "expected a %s, got a tag of type %s",
		    nbt_type_name(wanted), nbt_type_name(found->type));
}

static bool insert_into(struct nbt *target, int index, const struct nbt *values, size_t *changed,
			GError **error)
{
	size_t count = target->count;
	int64_t at = index < 0 ? (int64_t)count + index + 1 : index;

	if (!nbt_is_sequence(target))
		return fail_type(error, NBT_LIST, target);
	if (at < 0 || at > (int64_t)count)
		return fail(error, ERROR_INPUT, "invalid list index: %" PRId64, at);
	for (size_t i = 0; i < values->count; i++)
		at += nbt_insert(target, at, nbt_copy(values->items[i]));
	*changed += target->count > count;
	return true;
}

bool nbt_path_insert(const struct nbt_path *path, struct nbt *root, int index,
		     const GPtrArray *values, size_t *changed, GError **error)
{
	g_autoptr(nbt_t) copies = nbt_new(NBT_LIST);
	g_autoptr(GPtrArray) targets = NULL;

	*changed = 0;
	for (size_t i = 0; i < values->len; i++) {
		if (!check_depth(path, values->pdata[i], error))
			return false;
		nbt_append(copies, nbt_copy(values->pdata[i]));
	}
	targets = step_walk(path, path->steps->len, root, NBT_LIST, error);
	for (size_t i = 0; targets && i < targets->len; i++)
		if (!insert_into(targets->pdata[i], index, copies, changed, error))
			return false;
	return targets != NULL;
}

bool nbt_path_merge(const struct nbt_path *path, struct nbt *root, const GPtrArray *values,
		    size_t *changed, GError **error)
{
	g_autoptr(nbt_t) combined = nbt_new(NBT_COMPOUND);
	g_autoptr(GPtrArray) targets = NULL;

	*changed = 0;
	for (size_t i = 0; i < values->len; i++) {
		if (!nbt_is(values->pdata[i], NBT_COMPOUND))
			return fail_type(error, NBT_COMPOUND, values->pdata[i]);
		nbt_merge(combined, values->pdata[i]);
	}
	if (!check_depth(path, combined, error))
		return false;
	targets = step_walk(path, path->steps->len, root, NBT_COMPOUND, error);
	for (size_t i = 0; targets && i < targets->len; i++) {
		if (!nbt_is(targets->pdata[i], NBT_COMPOUND))
			return fail_type(error, NBT_COMPOUND, targets->pdata[i]);
		*changed += nbt_merge(targets->pdata[i], combined);
	}
	return targets != NULL;
}
