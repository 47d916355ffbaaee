#include "nbt/nbt.h"

#include <math.h>
#include <string.h>

#include "nbt/pool.h"

/* The byte before a key that was added later, and so has an allocation of its own. */
#define OWN_KEY '+'

struct nbt *nbt_new(enum nbt_type type)
{
	return pool_tag(NULL, type, 0);
}

struct nbt *nbt_new_integer(enum nbt_type type, int64_t value)
{
	struct nbt *tag = nbt_new(type);

	if (type == NBT_FLOAT)
		tag->real = (float)value;
	else if (type == NBT_DOUBLE)
		tag->real = (double)value;
	else if (type == NBT_BYTE)
		tag->integer = (int64_t)(int8_t)value;
	else if (type == NBT_SHORT)
		tag->integer = (int16_t)value;
	else
		tag->integer = type == NBT_INT ? (int32_t)value : value;
	return tag;
}

/* Java saturates to an int or a long, and only then drops the high bits of a byte or a short. */
static int64_t saturate(double value, int64_t least, int64_t most)
{
	if (isnan(value))
		return 0;
	if (value <= (double)least)
		return least;
	return value >= (double)most ? most : (int64_t)value;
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

struct nbt *nbt_new_string_sized(const char *text, size_t length)
{
	return pool_string(NULL, text, length);
}

struct nbt *nbt_new_string(const char *text)
{
	return nbt_new_string_sized(text, strlen(text));
}

struct nbt *nbt_new_compound(const struct nbt_entry *entries, size_t count)
{
	return pool_compound(NULL, entries, count);
}

struct nbt *nbt_new_sequence(enum nbt_type type, struct nbt *const *items, size_t count)
{
	struct nbt *tag = pool_sequence(NULL, type, count);

	for (size_t i = 0; i < count; i++)
		tag->items[i] = items[i];
	return tag;
}

struct nbt *nbt_copy(const struct nbt *tag)
{
	return tag ? pool_copy(tag) : NULL;
}

static void free_key(const struct nbt *parent, size_t index)
{
	if (parent->type == NBT_COMPOUND && parent->members[index].key[-1] == OWN_KEY)
		g_free(parent->members[index].key - 1);
}

static void free_tree(struct pool_release *release, struct nbt *tag)
{
	for (size_t i = 0; i < tag->count; i++)
		free_tree(release, nbt_child(tag, i));
	if (tag->room_bits) {
		for (size_t i = 0; i < tag->count; i++)
			free_key(tag, i);
		g_free(tag->type == NBT_COMPOUND ? (void *)tag->members : (void *)tag->items);
	}
	pool_release(release, tag);
}

void nbt_free(struct nbt *tag)
{
	struct pool_release release = {0};

	if (tag)
		free_tree(&release, tag);
	pool_flush(&release);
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
	if (type == NBT_BYTE_ARRAY)
		return NBT_BYTE;
	if (type == NBT_INT_ARRAY)
		return NBT_INT;
	return type == NBT_LONG_ARRAY ? NBT_LONG : NBT_END;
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

/* The array of a tag's children, perhaps moved, with room for `more` of `size` bytes. */
static void *make_room(struct nbt *parent, void *children, size_t size, size_t more)
{
	unsigned bits = g_bit_storage(MAX(parent->count + more, 4) - 1);
	void *moved;

	if (bits <= parent->room_bits)
		return children;
	moved = g_realloc_n(parent->room_bits ? children : NULL, (size_t)1 << bits, size);
	if (!parent->room_bits && parent->count > 0)
		memcpy(moved, children, parent->count * size);
	parent->room_bits = bits;
	return moved;
}

/* Returns the array of children with a free place at `index`. */
static void *open_gap(struct nbt *parent, void *children, size_t size, size_t index)
{
	char *bytes = make_room(parent, children, size, 1);

	memmove(bytes + (index + 1) * size, bytes + index * size, (parent->count++ - index) * size);
	return bytes;
}

static char *own_key(const char *key)
{
	char *marked = g_malloc(strlen(key) + 2);

	*marked = OWN_KEY;
	stpcpy(marked + 1, key);
	return marked + 1;
}

/* Adds the members in one pass, and takes their values. Their keys must be sorted and new. */
static void add_members(struct nbt *compound, const struct nbt_member *members, size_t count)
{
	struct nbt_member *all = make_room(compound, compound->members, sizeof(*all), count);
	size_t old = compound->count;

	compound->members = all;
	compound->count += count;
	for (; count > 0; count--) {
		const struct nbt_member *last = &members[count - 1];

		for (; old > 0 && strcmp(all[old - 1].key, last->key) > 0; old--)
			all[old + count - 1] = all[old - 1];
		all[old + count - 1] = (struct nbt_member){own_key(last->key), last->value};
	}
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
	member.key = own_key(key);
	compound->members = open_gap(compound, compound->members, sizeof(member), index);
	compound->members[index] = member;
	return value;
}

struct nbt *nbt_get_or_add(struct nbt *compound, const char *key, enum nbt_type type)
{
	struct nbt *found = nbt_get(compound, key);

	return nbt_is(found, type) ? found : nbt_set(compound, key, nbt_new(type));
}

void nbt_set_text(struct nbt *compound, const char *key, const char *text)
{
	if (text)
		nbt_set(compound, key, nbt_new_string(text));
}

struct nbt *nbt_take(struct nbt *compound, const char *key)
{
	struct nbt *value;
	size_t index;

	if (!nbt_is(compound, NBT_COMPOUND) || !find_key(compound, key, &index))
		return NULL;
	value = compound->members[index].value;
	free_key(compound, index);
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
		if (nbt_matches(pattern, nbt_child(parent, i))) {
			free_key(parent, i);
			nbt_free(nbt_child(parent, i));
		} else if (parent->type == NBT_COMPOUND) {
			parent->members[kept++] = parent->members[i];
		} else {
			parent->items[kept++] = parent->items[i];
		}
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
	add_members(into, &g_array_index(added, struct nbt_member, 0), added->len);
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
