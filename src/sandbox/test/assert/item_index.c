/*
 * A field's index is a sorted array of entries, each a hash in the high half and an item's number
 * in the low half. For `contains`, every piece of a fixed length of the text has an entry.
 */
#include "sandbox/test/assert/item_index.h"

#include <string.h>
#include <xxhash.h>

#define SCANS_BEFORE_INDEX 8 /* building one costs about as much as this many scans */
#define LONGEST_PIECE 16     /* bytes; a piece's length is a power of two */
#define ENTRY_LIMIT (1 << 23)

struct field_index {
	const struct rule *rule;
	size_t piece; /* 0 unless the rule is OP_CONTAINS */
	guint uses;
	GArray *entries; /* of uint64_t; NULL until it is built, and if it cannot be */
};

struct item_index {
	const struct nbt *list;
	GArray *fields; /* of struct field_index */
};

struct span {
	const uint64_t *first;
	size_t count;
};

static void field_index_clear(void *data)
{
	g_clear_pointer(&((struct field_index *)data)->entries, g_array_unref);
}

struct item_index *item_index_new(const struct nbt *list)
{
	struct item_index *index = g_new(struct item_index, 1);

	index->list = list;
	index->fields = g_array_new(FALSE, FALSE, sizeof(struct field_index));
	g_array_set_clear_func(index->fields, field_index_clear);
	return index;
}

void item_index_free(struct item_index *index)
{
	g_array_unref(index->fields);
	g_free(index);
}

static uint32_t hash_text(const char *text, size_t length)
{
	return (uint32_t)XXH3_64bits(text, length);
}

/* Numbers that match are equal as floats. Adding zero turns -0 into 0. */
static uint32_t hash_number(uint32_t seed, double number)
{
	float rounded = (float)number + 0.0F;

	return XXH32(&rounded, sizeof(rounded), seed);
}

/* This and hash_expected give the same hash for a tag and a value that match. */
static bool hash_tag(const struct nbt *tag, uint32_t *hash)
{
	struct uuid uuid;

	if (tag->type == NBT_STRING)
		*hash = hash_text(tag->text, strlen(tag->text));
	else if (nbt_is_number(tag))
		*hash = hash_number(*hash, nbt_number(tag));
	else if (!nbt_is_sequence(tag) || nbt_to_uuid(tag, &uuid))
		return false; /* a uuid's four ints also match its text */
	for (size_t i = 0; nbt_is_sequence(tag) && i < tag->count; i++)
		if (!hash_tag(tag->items[i], hash))
			return false;
	return true;
}

static bool hash_expected(json_object *value, uint32_t *hash)
{
	const char *text;
	double number;

	switch (json_object_get_type(value)) {
	case json_type_string:
		text = json_object_get_string(value);
		*hash = hash_text(text, strlen(text));
		return true;
	case json_type_int:
	case json_type_double:
		if (!json_to_number(value, &number))
			return false;
		*hash = hash_number(*hash, number);
		return true;
	case json_type_array:
		for (size_t i = 0; i < json_object_array_length(value); i++)
			if (!hash_expected(json_object_array_get_idx(value, i), hash))
				return false;
		return true;
	default:
		return false;
	}
}

static void add_entry(GArray *entries, uint32_t hash, uint32_t item)
{
	uint64_t entry = (uint64_t)hash << 32 | item;

	g_array_append_val(entries, entry);
}

static bool add_value(GArray *entries, const struct nbt *tag, uint32_t item)
{
	uint32_t hash = 0;

	if (!hash_tag(tag, &hash))
		return false;
	add_entry(entries, hash, item);
	return true;
}

/* Returns false if the field holds something that cannot be indexed. */
static bool add_field(const struct field_index *field, const struct nbt *tag, uint32_t item)
{
	if (field->rule->op == OP_EQUALS)
		return add_value(field->entries, tag, item);
	if (field->rule->op == OP_HAS) {
		for (size_t i = 0; nbt_is_sequence(tag) && i < tag->count; i++)
			if (!add_value(field->entries, tag->items[i], item))
				return false;
		return true;
	}
	if (tag->type != NBT_STRING || !g_utf8_validate(tag->text, -1, NULL))
		return false;
	for (size_t at = 0, length = strlen(tag->text); at + field->piece <= length; at++)
		add_entry(field->entries, hash_text(tag->text + at, field->piece), item);
	return true;
}

static int by_value(const void *first, const void *second)
{
	uint64_t a = *(const uint64_t *)first, b = *(const uint64_t *)second;

	return (a > b) - (a < b);
}

static void build(struct field_index *field, const struct nbt *list, const struct clause *clause)
{
	field->entries = g_array_new(FALSE, FALSE, sizeof(uint64_t));
	for (uint32_t i = 0; i < list->count; i++) {
		const struct nbt *tag = clause_actual(clause, nbt_child(list, i));

		if ((tag && !add_field(field, tag, i)) || field->entries->len > ENTRY_LIMIT) {
			field_index_clear(field);
			return;
		}
	}
	g_array_sort(field->entries, by_value);
}

/* Returns the entries for a clause's field, or NULL if it has none yet or cannot have any. */
static const GArray *entries_for(struct item_index *index, const struct clause *clause,
				 size_t piece)
{
	const struct field_index unused = {.rule = clause->rule, .piece = piece};
	struct field_index *field = NULL;

	for (guint i = 0; !field; i++) {
		if (i == index->fields->len)
			g_array_append_val(index->fields, unused);
		field = &g_array_index(index->fields, struct field_index, i);
		if (field->rule != clause->rule || field->piece != piece)
			field = NULL;
	}
	if (field->uses++ == SCANS_BEFORE_INDEX)
		build(field, index->list, clause);
	return field->entries;
}

/* Returns how many entries have a lower hash. */
static size_t count_below(const GArray *entries, uint64_t hash)
{
	size_t low = 0, high = entries->len;

	while (low < high) {
		size_t middle = (low + high) / 2;

		if (g_array_index(entries, uint64_t, middle) >> 32 < hash)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

static void keep_shorter(struct span *best, const GArray *entries, uint32_t hash)
{
	size_t start = count_below(entries, hash);
	size_t count = count_below(entries, (uint64_t)hash + 1) - start;

	if (count < best->count)
		*best = (struct span){count ? &g_array_index(entries, uint64_t, start) : NULL,
				      count};
}

static void narrow_by_pieces(struct item_index *index, const struct clause *clause,
			     struct span *best)
{
	const char *text = json_object_get_string(clause->expected);
	size_t length = strlen(text), piece = LONGEST_PIECE;
	const GArray *entries;

	while (piece > length)
		piece /= 2;
	entries = piece ? entries_for(index, clause, piece) : NULL;
	for (size_t at = 0; entries && at + piece <= length; at++)
		keep_shorter(best, entries, hash_text(text + at, piece));
}

static void narrow_by(struct item_index *index, const struct clause *clause, struct span *best)
{
	const struct rule *rule = clause->rule;
	const GArray *entries;
	uint32_t hash = 0;

	if (rule->collapse || rule->after_filter)
		return;
	if (rule->op == OP_CONTAINS)
		narrow_by_pieces(index, clause, best);
	if ((rule->op != OP_EQUALS && rule->op != OP_HAS) ||
	    !hash_expected(clause->expected, &hash))
		return;
	entries = entries_for(index, clause, 0);
	if (entries)
		keep_shorter(best, entries, hash);
}

GPtrArray *item_index_narrow(struct item_index *index, struct clause *const *clauses, size_t count)
{
	struct span best = {.count = SIZE_MAX};
	GPtrArray *items;

	/* A regular expression may give up on an item, so no later clause may hide one from it. */
	for (size_t i = 0; i < count && !clauses[i]->regex && !clauses[i]->nested; i++)
		narrow_by(index, clauses[i], &best);
	if (best.count == SIZE_MAX)
		return NULL;
	items = g_ptr_array_new();
	for (size_t i = 0; i < best.count; i++)
		if (i == 0 || best.first[i] != best.first[i - 1])
			g_ptr_array_add(items, nbt_child(index->list, (uint32_t)best.first[i]));
	return items;
}
