#include "nbt/nbt.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Up to this many keys are sorted by insertion, with no allocation. */
#define FEW_KEYS 64

static struct nbt *allocate(enum nbt_type type, size_t extra)
{
	struct nbt *tag = g_malloc(sizeof(*tag) + extra);

	*tag = (struct nbt){.type = type};
	return tag;
}

struct nbt *nbt_new(enum nbt_type type)
{
	return allocate(type, 0);
}

struct nbt *nbt_new_integer(enum nbt_type type, int64_t value)
{
	struct nbt *tag = nbt_new(type);

	if (type == NBT_FLOAT)
		tag->real = (float)value;
	else if (type == NBT_DOUBLE)
		tag->real = (double)value;
	else
		tag->integer = type == NBT_BYTE	   ? (int8_t)value
			       : type == NBT_SHORT ? (int16_t)value
			       : type == NBT_INT   ? (int32_t)value
						   : value;
	return tag;
}

/* Java saturates to an int or a long, and only then drops the high bits of a byte or a short. */
static int64_t saturate(double value, int64_t least, int64_t most)
{
	if (isnan(value))
		return 0;
	return value <= (double)least ? least : value >= (double)most ? most : (int64_t)value;
}

struct nbt *nbt_new_number(enum nbt_type type, double value)
{
	struct nbt *tag;

	if (type == NBT_LONG)
		return nbt_new_integer(type, saturate(value, INT64_MIN, INT64_MAX));
	if (type < NBT_LONG)
		return nbt_new_integer(type, saturate(value, INT32_MIN, INT32_MAX));
	tag = nbt_new(type);
	tag->real = type == NBT_FLOAT ? (float)value : value;
	return tag;
}

static char *copy_text(char *to, const char *from, size_t length)
{
	to[length] = '\0';
	return memcpy(to, from, length);
}

struct nbt *nbt_new_string_sized(const char *text, size_t length)
{
	struct nbt *tag = allocate(NBT_STRING, length + 1);

	tag->text = copy_text((char *)(tag + 1), text, length);
	return tag;
}

struct nbt *nbt_new_string(const char *text)
{
	return nbt_new_string_sized(text, strlen(text));
}

static inline int compare_keys(const struct nbt_entry *a, const struct nbt_entry *b)
{
	size_t shared = MIN(a->length, b->length);

	for (size_t i = 0; i < shared; i++)
		if (a->key[i] != b->key[i])
			return (guchar)a->key[i] - (guchar)b->key[i];
	return (a->length > b->length) - (a->length < b->length);
}

static int compare_stably(const void *left, const void *right)
{
	const struct nbt_entry *a = *(const struct nbt_entry *const *)left;
	const struct nbt_entry *b = *(const struct nbt_entry *const *)right;
	int order = compare_keys(a, b);

	return order ? order : (a > b) - (a < b);
}

static void sort_entries(const struct nbt_entry **sorted, const struct nbt_entry *entries,
			 size_t count)
{
	bool few = count <= FEW_KEYS;

	for (size_t i = 0; i < count; i++) {
		size_t at = i;

		for (; few && at > 0 && compare_keys(sorted[at - 1], &entries[i]) > 0; at--)
			sorted[at] = sorted[at - 1];
		sorted[at] = &entries[i];
	}
	if (!few)
		qsort(sorted, count, sizeof(*sorted), compare_stably);
}

struct nbt *nbt_new_compound(const struct nbt_entry *entries, size_t count)
{
	struct nbt *tag = nbt_new(NBT_COMPOUND);
	const struct nbt_entry *few[FEW_KEYS];
	g_autofree const struct nbt_entry **many =
		count > FEW_KEYS ? g_new(const struct nbt_entry *, count) : NULL;
	const struct nbt_entry **sorted = many ? many : few;
	size_t size = count * sizeof(*tag->members);
	char *keys;

	if (count == 0)
		return tag;
	sort_entries(sorted, entries, count);
	for (size_t i = 0; i < count; i++)
		size += entries[i].length + 1;
	tag->members = g_malloc(size);
	tag->packed = true;
	keys = (char *)(tag->members + count);
	for (size_t i = 0; i < count; i++) {
		const struct nbt_entry *entry = sorted[i];

		if (i + 1 < count && compare_keys(entry, sorted[i + 1]) == 0) {
			nbt_free(entry->value);
			continue;
		}
		tag->members[tag->count].key = copy_text(keys, entry->key, entry->length);
		tag->members[tag->count++].value = entry->value;
		keys += entry->length + 1;
	}
	tag->room = tag->count;
	return tag;
}

struct nbt *nbt_new_sequence(enum nbt_type type, struct nbt *const *items, size_t count)
{
	struct nbt *tag = nbt_new(type);

	tag->items = g_memdup2(items, count * sizeof(*items));
	tag->count = tag->room = count;
	return tag;
}

struct nbt *nbt_copy(const struct nbt *tag)
{
	struct nbt *copy;

	if (!tag)
		return NULL;
	if (tag->type == NBT_STRING)
		return nbt_new_string(tag->text);
	if (nbt_is_sequence(tag)) {
		copy = nbt_new_sequence(tag->type, tag->items, tag->count);
		for (size_t i = 0; i < tag->count; i++)
			copy->items[i] = nbt_copy(tag->items[i]);
		return copy;
	}
	if (tag->type != NBT_COMPOUND)
		return g_memdup2(tag, sizeof(*tag));
	copy = nbt_new(NBT_COMPOUND);
	copy->members = g_new(struct nbt_member, tag->count);
	copy->count = copy->room = tag->count;
	for (size_t i = 0; i < tag->count; i++) {
		copy->members[i].key = g_strdup(tag->members[i].key);
		copy->members[i].value = nbt_copy(tag->members[i].value);
	}
	return copy;
}

static void free_child(struct nbt *parent, size_t index)
{
	if (parent->type == NBT_COMPOUND && !parent->packed)
		g_free(parent->members[index].key);
	nbt_free(nbt_child(parent, index));
}

void nbt_free(struct nbt *tag)
{
	if (!tag)
		return;
	for (size_t i = 0; i < tag->count; i++)
		free_child(tag, i);
	if (tag->type == NBT_COMPOUND)
		g_free(tag->members);
	else if (nbt_is_sequence(tag))
		g_free(tag->items);
	g_free(tag);
}

const char *nbt_type_name(enum nbt_type type)
{
	static const char *const names[] = {
		"end",	      "byte",	"short", "int",	     "long",	  "float",	"double",
		"byte array", "string", "list",	 "compound", "int array", "long array",
	};

	return type < G_N_ELEMENTS(names) ? names[type] : "unknown";
}

enum nbt_type nbt_item_type(enum nbt_type type)
{
	return type == NBT_BYTE_ARRAY	? NBT_BYTE
	       : type == NBT_INT_ARRAY	? NBT_INT
	       : type == NBT_LONG_ARRAY ? NBT_LONG
					: NBT_END;
}

bool nbt_is(const struct nbt *tag, enum nbt_type type)
{
	return tag && tag->type == type;
}

bool nbt_is_number(const struct nbt *tag)
{
	return tag && tag->type >= NBT_BYTE && tag->type <= NBT_DOUBLE;
}

bool nbt_is_sequence(const struct nbt *tag)
{
	return tag && (tag->type == NBT_LIST || nbt_item_type(tag->type) != NBT_END);
}

double nbt_number(const struct nbt *tag)
{
	if (!nbt_is_number(tag))
		return 0;
	return tag->type >= NBT_FLOAT ? tag->real : (double)tag->integer;
}

/* Sets *index to where the key is, or to where it would go. */
static bool find_key(const struct nbt *compound, const char *key, size_t *index)
{
	size_t low = 0, high = compound->count;

	while (low < high) {
		int order;

		*index = (low + high) / 2;
		order = strcmp(compound->members[*index].key, key);
		if (order == 0)
			return true;
		if (order < 0)
			low = *index + 1;
		else
			high = *index;
	}
	*index = low;
	return false;
}

struct nbt *nbt_get(const struct nbt *compound, const char *key)
{
	size_t index;

	if (!nbt_is(compound, NBT_COMPOUND) || !find_key(compound, key, &index))
		return NULL;
	return compound->members[index].value;
}

const char *nbt_get_string(const struct nbt *compound, const char *key)
{
	const struct nbt *tag = nbt_get(compound, key);

	return nbt_is(tag, NBT_STRING) ? tag->text : NULL;
}

/* The array of a tag's children, perhaps moved, with one more of `size` bytes at `index`. */
static void *open_gap(struct nbt *parent, void *children, size_t size, size_t index)
{
	char *bytes = children;

	if (parent->count == parent->room) {
		parent->room = MAX(4, parent->room * 2);
		bytes = g_realloc_n(bytes, parent->room, size);
	}
	memmove(bytes + (index + 1) * size, bytes + index * size, (parent->count++ - index) * size);
	return bytes;
}

static void close_gap(struct nbt *parent, void *children, size_t size, size_t index)
{
	char *gap = (char *)children + index * size;

	memmove(gap, gap + size, (--parent->count - index) * size);
}

struct nbt *nbt_set(struct nbt *compound, const char *key, struct nbt *value)
{
	struct nbt_member member = {.value = value};
	size_t index;

	if (find_key(compound, key, &index)) {
		nbt_free(compound->members[index].value);
		return compound->members[index].value = value;
	}
	member.key = g_strdup(key);
	for (size_t i = 0; compound->packed && i < compound->count; i++)
		compound->members[i].key = g_strdup(compound->members[i].key);
	compound->packed = false;
	compound->members = open_gap(compound, compound->members, sizeof(member), index);
	compound->members[index] = member;
	return value;
}

struct nbt *nbt_take(struct nbt *compound, const char *key)
{
	struct nbt *value;
	size_t index;

	if (!nbt_is(compound, NBT_COMPOUND) || !find_key(compound, key, &index))
		return NULL;
	value = g_steal_pointer(&compound->members[index].value);
	free_child(compound, index);
	close_gap(compound, compound->members, sizeof(*compound->members), index);
	return value;
}

/* Takes `item`, and returns it as the sequence can hold it, or NULL. */
static struct nbt *fit(const struct nbt *sequence, struct nbt *item)
{
	enum nbt_type type = nbt_item_type(sequence->type);
	struct nbt *fitted = NULL;

	if (sequence->type == NBT_LIST || item->type == type)
		return item;
	if (type != NBT_END && nbt_is_number(item))
		fitted = item->type >= NBT_FLOAT ? nbt_new_number(type, item->real)
						 : nbt_new_integer(type, item->integer);
	nbt_free(item);
	return fitted;
}

bool nbt_insert(struct nbt *sequence, size_t index, struct nbt *item)
{
	item = fit(sequence, item);
	if (!item || index > sequence->count) {
		nbt_free(item);
		return false;
	}
	sequence->items = open_gap(sequence, sequence->items, sizeof(*sequence->items), index);
	sequence->items[index] = item;
	return true;
}

bool nbt_append(struct nbt *sequence, struct nbt *item)
{
	return nbt_insert(sequence, sequence->count, item);
}

bool nbt_set_item(struct nbt *sequence, size_t index, struct nbt *item)
{
	item = fit(sequence, item);
	if (!item || index >= sequence->count) {
		nbt_free(item);
		return false;
	}
	nbt_free(sequence->items[index]);
	sequence->items[index] = item;
	return true;
}

struct nbt *nbt_take_item(struct nbt *sequence, size_t index)
{
	struct nbt *item;

	if (!nbt_is_sequence(sequence) || index >= sequence->count)
		return NULL;
	item = sequence->items[index];
	close_gap(sequence, sequence->items, sizeof(*sequence->items), index);
	return item;
}

size_t nbt_remove_matching(struct nbt *parent, const struct nbt *pattern)
{
	size_t count = parent->count, kept = 0;

	for (size_t i = 0; i < count; i++) {
		if (nbt_matches(pattern, nbt_child(parent, i)))
			free_child(parent, i);
		else if (parent->type == NBT_COMPOUND)
			parent->members[kept++] = parent->members[i];
		else
			parent->items[kept++] = parent->items[i];
	}
	parent->count = kept;
	return count - kept;
}

struct nbt *nbt_new_uuid(struct uuid uuid)
{
	uint64_t parts[] = {uuid.high >> 32, uuid.high, uuid.low >> 32, uuid.low};
	struct nbt *tag = nbt_new(NBT_INT_ARRAY);

	for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
		nbt_append(tag, nbt_new_integer(NBT_INT, (int64_t)parts[i]));
	return tag;
}

static uint64_t join_ints(struct nbt *const *pair)
{
	return (uint64_t)pair[0]->integer << 32 | (uint32_t)pair[1]->integer;
}

bool nbt_to_uuid(const struct nbt *tag, struct uuid *uuid)
{
	if (!nbt_is(tag, NBT_INT_ARRAY) || tag->count != 4)
		return false;
	*uuid = (struct uuid){.high = join_ints(tag->items), .low = join_ints(tag->items + 2)};
	return true;
}

struct nbt *nbt_new_vector(const double vector[3])
{
	struct nbt *tag = nbt_new(NBT_LIST);

	for (size_t i = 0; i < 3; i++)
		nbt_append(tag, nbt_new_number(NBT_DOUBLE, vector[i]));
	return tag;
}

bool nbt_to_vector(const struct nbt *tag, double vector[3])
{
	if (!nbt_is(tag, NBT_LIST) || tag->count != 3)
		return false;
	for (size_t i = 0; i < 3; i++)
		if (!nbt_is_number(tag->items[i]))
			return false;
	for (size_t i = 0; i < 3; i++)
		vector[i] = nbt_number(tag->items[i]);
	return true;
}
