/* Whole trees against each other: equality, subsets and merging. */
#include <math.h>
#include <string.h>

#include "nbt/pool.h"

bool nbt_equal(const struct nbt *a, const struct nbt *b)
{
	if (!a || !b)
		return a == b;
	if (a->type != b->type || a->count != b->count)
		return false;
	if (a->type <= NBT_LONG)
		return a->integer == b->integer;
	if (a->type <= NBT_DOUBLE)
		return a->real == b->real || (isnan(a->real) && isnan(b->real));
	if (a->type == NBT_STRING)
		return strcmp(a->text, b->text) == 0;
	for (size_t i = 0; i < a->count; i++) {
		if (a->type == NBT_COMPOUND && strcmp(a->members[i].key, b->members[i].key) != 0)
			return false;
		if (!nbt_equal(nbt_child(a, i), nbt_child(b, i)))
			return false;
	}
	return true;
}

typedef bool match_fn(const struct nbt *pattern, const struct nbt *tag);

static bool matches_an_item(const struct nbt *pattern, const struct nbt *list, match_fn *matches)
{
	for (size_t i = 0; i < list->count; i++)
		if (matches(pattern, list->items[i]))
			return true;
	return false;
}

static bool is_subset(const struct nbt *pattern, const struct nbt *tag, match_fn *matches)
{
	if (!pattern)
		return true;
	if (!nbt_is(tag, pattern->type) || tag->count < pattern->count)
		return false;
	if (pattern->type == NBT_COMPOUND) {
		for (size_t i = 0; i < pattern->count; i++)
			if (!matches(pattern->members[i].value,
				     nbt_get(tag, pattern->members[i].key)))
				return false;
		return true;
	}
	/* An array, and an empty list, match only their equal. */
	if (pattern->type != NBT_LIST || pattern->count == 0)
		return nbt_equal(pattern, tag);
	for (size_t i = 0; i < pattern->count; i++)
		if (!matches_an_item(pattern->items[i], tag, matches))
			return false;
	return true;
}

bool nbt_matches(const struct nbt *pattern, const struct nbt *tag)
{
	return is_subset(pattern, tag, nbt_matches);
}

static bool same_number(const struct nbt *a, const struct nbt *b)
{
	if (a->type <= NBT_LONG && b->type <= NBT_LONG)
		return a->integer == b->integer;
	if (a->type > NBT_LONG && b->type > NBT_LONG && a->type != b->type)
		return (float)a->real == (float)b->real;
	return nbt_number(a) == nbt_number(b);
}

bool nbt_matches_by_value(const struct nbt *pattern, const struct nbt *tag)
{
	if (nbt_is_number(pattern) && nbt_is_number(tag))
		return same_number(pattern, tag);
	if (!nbt_is_sequence(pattern) || !nbt_is_sequence(tag) || pattern->type == tag->type)
		return is_subset(pattern, tag, nbt_matches_by_value);
	for (size_t i = 0; i < MIN(pattern->count, tag->count); i++)
		if (!nbt_matches_by_value(pattern->items[i], tag->items[i]))
			return false;
	return pattern->count == tag->count;
}

bool nbt_merge(struct nbt *into, const struct nbt *from)
{
	g_autoptr(GArray) added = g_array_new(FALSE, FALSE, sizeof(struct nbt_member));
	bool changed = false;

	if (!nbt_is(into, NBT_COMPOUND) || !nbt_is(from, NBT_COMPOUND))
		return false;
	for (size_t i = 0; i < from->count; i++) {
		const struct nbt_member *member = &from->members[i];
		struct nbt *old = nbt_get(into, member->key);

		if (!old) {
			struct nbt_member copy = {member->key, nbt_copy(member->value)};

			g_array_append_val(added, copy);
		} else if (old->type == NBT_COMPOUND && member->value->type == NBT_COMPOUND) {
			changed |= nbt_merge(old, member->value);
		} else {
			/* Even an equal value is taken: it may be a zero of the other sign. */
			changed |= !nbt_equal(old, member->value);
			nbt_set(into, member->key, nbt_copy(member->value));
		}
	}
	if (added->len == 0)
		return changed;
	/* Adding many keys one at a time would be quadratic. */
	nbt_add_members(into, &g_array_index(added, struct nbt_member, 0), added->len);
	return true;
}

bool nbt_is_too_deep(const struct nbt *tag, size_t depth)
{
	if (depth >= NBT_DEPTH_LIMIT)
		return true;
	if (tag->type != NBT_COMPOUND && tag->type != NBT_LIST)
		return false;
	for (size_t i = 0; i < tag->count; i++)
		if (nbt_is_too_deep(nbt_child(tag, i), depth + 1))
			return true;
	return false;
}
