#include "nbt/pairing.h"

#include <math.h>
#include <string.h>

#include "base/text.h"

/* An item, with what it is paired by. */
struct entry {
	const struct nbt *fields[KEY_FIELD_LIMIT]; /* NULL past the key's last */
	uint32_t index;
	uint8_t side;
	bool ignored;
};

#define ORDER(x, y) (((x) > (y)) - ((x) < (y)))

static bool is_ignored(const struct pairing *pairing, int side, size_t index)
{
	return pairing->ignored[side] && pairing->ignored[side][index];
}

static bool fits_all(const struct pairing *pairing, const struct list_key *key)
{
	for (int side = 0; side < 2; side++)
		for (size_t i = 0; i < pairing->count[side]; i++)
			if (!is_ignored(pairing, side, i) &&
			    !list_key_fits(key, pairing->items[side][i]))
				return false;
	return true;
}

void pairing_choose_key(struct pairing *pairing, const char *list, const char *within)
{
	do
		pairing->key = list_key_next(pairing->key, list, within);
	while (pairing->key && !fits_all(pairing, pairing->key));
}

/* A total order in which numbers of any type go by value, as the game reads them, and NaN last. */
static int order_tags(const struct nbt *x, const struct nbt *y)
{
	int order = 0;

	if (!x || !y)
		return ORDER(x != NULL, y != NULL);
	if (nbt_is_number(x) && nbt_is_number(y)) {
		long double first = x->type <= NBT_LONG ? (long double)x->integer : x->real;
		long double second = y->type <= NBT_LONG ? (long double)y->integer : y->real;

		if (isnan(first) || isnan(second))
			return ORDER(isnan(first) != 0, isnan(second) != 0);
		return ORDER(first, second);
	}
	if (x->type != y->type)
		return ORDER(x->type, y->type);
	if (x->type == NBT_STRING)
		return strcmp(x->text, y->text);
	if (x->count != y->count)
		return ORDER(x->count, y->count);
	for (size_t i = 0; i < x->count && !order; i++) {
		if (x->type == NBT_COMPOUND)
			order = strcmp(x->members[i].key, y->members[i].key);
		if (!order)
			order = order_tags(nbt_child(x, i), nbt_child(y, i));
	}
	return order;
}

static bool read_uuid(const struct pairing *pairing, const struct entry *entry, size_t field,
		      struct uuid *uuid)
{
	const struct nbt_diff_options *options = pairing->options;

	if (!nbt_to_uuid(entry->fields[field], uuid))
		return false;
	if (entry->side && options->uuid_in_a)
		*uuid = options->uuid_in_a(*uuid, options->uuid_data);
	return true;
}

static int order_fields(const struct pairing *pairing, const struct entry *x, const struct entry *y,
			size_t field)
{
	const struct nbt *first = x->fields[field], *second = y->fields[field];
	struct uuid uuids[2];

	/* To the game, an id means the same with or without its namespace. */
	if (nbt_is(first, NBT_STRING) && nbt_is(second, NBT_STRING) && pairing->key->fields[0])
		return strcmp(text_short_id(first->text), text_short_id(second->text));
	if (!read_uuid(pairing, x, field, &uuids[0]) || !read_uuid(pairing, y, field, &uuids[1]))
		return order_tags(first, second);
	if (uuids[0].high != uuids[1].high)
		return ORDER(uuids[0].high, uuids[1].high);
	return ORDER(uuids[0].low, uuids[1].low);
}

static int order_keys(const void *first, const void *second, void *data)
{
	const struct entry *x = first, *y = second;
	const struct pairing *pairing = data;
	int order = ORDER(x->ignored, y->ignored);

	if (!order && pairing->key && pairing->key->by_position)
		return ORDER(x->index, y->index);
	for (size_t i = 0; i < KEY_FIELD_LIMIT && !order; i++)
		if (x->fields[i] || y->fields[i])
			order = order_fields(pairing, x, y, i);
	return order;
}

static struct entry entry_of(const struct pairing *pairing, int side, uint32_t index)
{
	struct entry entry = {
		.index = index, .side = side, .ignored = is_ignored(pairing, side, index)};
	const struct list_key *key = pairing->key;
	const struct nbt *item = pairing->items[side][index];

	if (key && !key->fields[0])
		entry.fields[0] = item;
	for (size_t i = 0; key && key->fields[i]; i++)
		entry.fields[i] = nbt_get(item, key->fields[i]);
	return entry;
}

/* Sorted by key. The sort is stable, so those with one key are A's in order, then B's in order. */
static GArray *sorted_entries(const struct pairing *pairing)
{
	GArray *entries = g_array_sized_new(FALSE, FALSE, sizeof(struct entry),
					    pairing->count[0] + pairing->count[1]);

	for (int side = 0; side < 2; side++)
		for (uint32_t i = 0; i < pairing->count[side]; i++) {
			struct entry entry = entry_of(pairing, side, i);

			g_array_append_val(entries, entry);
		}
	g_array_sort_with_data(entries, order_keys, (void *)pairing);
	return entries;
}

/* The entries share a key. `pairs` has a place for each item of A, and then for each of B. */
static void pair_group(const struct entry *group, size_t count, struct item_pair *pairs,
		       uint32_t count_a)
{
	size_t in_a = 0, in_b;

	while (in_a < count && group[in_a].side == 0)
		in_a++;
	in_b = count - in_a;
	for (size_t i = 0; i < MAX(in_a, in_b); i++) {
		uint32_t a = i < in_a ? group[i].index : NBT_NO_ITEM;
		uint32_t b = i < in_b ? group[in_a + i].index : NBT_NO_ITEM;

		pairs[i < in_a ? a : count_a + b] = (struct item_pair){{a, b}, MAX(in_a, in_b) > 1};
	}
}

static GArray *pair_by_sorting(const struct pairing *pairing)
{
	g_autoptr(GArray) sorted = sorted_entries(pairing);
	const struct entry *entries = (void *)sorted->data;
	GArray *result = g_array_new(FALSE, FALSE, sizeof(struct item_pair));
	struct item_pair *pairs = (void *)g_array_set_size(result, sorted->len)->data;
	size_t kept = pairing->count[0];

	for (size_t i = kept; i < sorted->len; i++)
		pairs[i].index[1] = NBT_NO_ITEM;
	for (size_t from = 0, to = 0; from < sorted->len; from = to) {
		while (++to < sorted->len &&
		       order_keys(&entries[from], &entries[to], (void *)pairing) == 0)
			continue;
		pair_group(entries + from, to - from, pairs, pairing->count[0]);
	}
	for (size_t i = kept; i < sorted->len; i++)
		if (pairs[i].index[1] != NBT_NO_ITEM)
			pairs[kept++] = pairs[i];
	return g_array_set_size(result, kept);
}

static bool items_are_equal(const struct pairing *pairing)
{
	if (pairing->count[0] != pairing->count[1])
		return false;
	for (size_t i = 0; i < pairing->count[0]; i++)
		if (!nbt_equal(pairing->items[0][i], pairing->items[1][i]))
			return false;
	return true;
}

GArray *pairing_pair(const struct pairing *pairing)
{
	struct pairing literal = *pairing;

	if (!pairing->key && !pairing->ignored[0] && !pairing->ignored[1])
		return NULL;
	/* Equal lists never differ, even if a uuid in them has another partner than itself. */
	if (pairing->options->uuid_in_a && items_are_equal(pairing)) {
		static const struct nbt_diff_options none;

		literal.options = &none;
	}
	return pair_by_sorting(&literal);
}
