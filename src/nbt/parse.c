#include "nbt/parse.h"

#include <string.h>

#include "nbt/numeral.h"
#include "nbt/pool.h"

/* About how many bytes of tags, the root aside, a byte of an entity's text makes. */
#define BYTES_A_CHARACTER 2
/* The text may go on far beyond the tag, so no more than this is measured at a time. */
#define LOOKAHEAD 2048

/* The children of the tags that are still open, so that each is allocated once, at its size. */
struct pending {
	struct pool pool;
	struct nbt_entry *entries; /* `first`, until that is full */
	size_t count, room;
	const struct nbt_entry *first;
};

static struct nbt *read_value(struct scan *scan, struct pending *pending, unsigned depth);

static inline bool take(struct scan *scan, char c)
{
	scan_skip_space(scan);
	return scan_take(scan, c);
}

static inline bool expect(struct scan *scan, char c)
{
	return take(scan, c) || scan_fail(scan, "expected '%c'", c);
}

/* An element is followed by a comma, or else by the closing bracket, which is left unread. */
static inline bool read_separator(struct scan *scan, char closing)
{
	return take(scan, ',') || *scan->at == closing ||
	       scan_fail(scan, "expected ',' or '%c'", closing);
}

static struct nbt *refuse(struct scan *scan, const char *place, const char *problem)
{
	scan->at = place;
	scan_fail(scan, "%s", problem);
	return NULL;
}

static inline struct span read_word(struct scan *scan)
{
	const char *first = scan->at, *at = first;

	while (scan_is_bare(*at))
		at++;
	scan->at = at;
	return (struct span){.text = first, .length = at - first};
}

static bool is_word(struct span word, const char *text)
{
	return word.length == strlen(text) && strncmp(word.text, text, word.length) == 0;
}

/* Returns an NBT_END unless the word is true or false. */
static struct nbt boolean_from(struct span word)
{
	if (word.length == 4 && g_ascii_strncasecmp(word.text, "true", 4) == 0)
		return (struct nbt){.type = NBT_BYTE, .integer = 1};
	if (word.length == 5 && g_ascii_strncasecmp(word.text, "false", 5) == 0)
		return (struct nbt){.type = NBT_BYTE, .integer = 0};
	return (struct nbt){.type = NBT_END};
}

/* Java takes five groups of hex digits of any width, and keeps the low bits of each. */
static struct nbt *uuid_from(const char *text)
{
	g_auto(GStrv) groups = strlen(text) <= UUID_LENGTH ? g_strsplit(text, "-", -1) : NULL;
	guint64 part[5];

	if (!groups || g_strv_length(groups) != G_N_ELEMENTS(part))
		return NULL;
	for (size_t i = 0; i < G_N_ELEMENTS(part); i++)
		if (!g_ascii_string_to_unsigned(groups[i], 16, 0, G_MAXINT64, &part[i], NULL))
			return NULL;
	return nbt_new_uuid((struct uuid){
		.high = part[0] << 32 | (part[1] & 0xffff) << 16 | (part[2] & 0xffff),
		.low = part[3] << 48 | (part[4] & 0xffffffffffff),
	});
}

/* Reads bool(...) or uuid(...), from just after the opening parenthesis. */
static struct nbt *read_operation(struct scan *scan, struct pending *pending, struct span name,
				  unsigned depth)
{
	g_autoptr(nbt_t) argument = NULL;
	struct nbt *uuid;

	if (!is_word(name, "bool") && !is_word(name, "uuid"))
		return refuse(scan, name.text, "the only operations are bool() and uuid()");
	if (depth >= NBT_DEPTH_LIMIT) {
		scan_fail_deep(scan);
		return NULL;
	}
	argument = read_value(scan, pending, depth + 1);
	if (!argument)
		return NULL;
	take(scan, ',');
	if (!expect(scan, ')'))
		return NULL;
	if (is_word(name, "bool"))
		return nbt_is_number(argument)
			       ? nbt_new_integer(NBT_BYTE, nbt_number(argument) != 0)
			       : refuse(scan, name.text, "bool() takes a number or a boolean");
	uuid = argument->type == NBT_STRING ? uuid_from(argument->text) : NULL;
	return uuid ? uuid : refuse(scan, name.text, "uuid() takes a UUID as a string");
}

static struct nbt *read_bare(struct scan *scan, struct pending *pending, unsigned depth)
{
	struct span word = read_word(scan);
	const char *problem, *end = scan->at;
	struct nbt tag;

	if (word.length == 0)
		return refuse(scan, end, "expected a value");
	tag = numeral_parse(word.text, end, scan->grammar, NBT_INT, &problem);
	if (tag.type != NBT_END)
		return pool_number(&pending->pool, &tag);
	if (scan->grammar == SNBT_MODERN && !g_ascii_isalpha(*word.text) && *word.text != '_')
		return refuse(scan, word.text, problem);
	if (scan->grammar != SNBT_LEGACY && take(scan, '('))
		return read_operation(scan, pending, word, depth);
	scan->at = end;
	tag = boolean_from(word);
	return tag.type != NBT_END ? pool_number(&pending->pool, &tag)
				   : pool_string(&pending->pool, word.text, word.length);
}

static struct nbt *read_array_item(struct scan *scan, struct pool *pool, enum nbt_type type)
{
	bool legacy = scan->grammar == SNBT_LEGACY;
	struct span word = read_word(scan);
	const char *problem;
	struct nbt item = numeral_parse(word.text, scan->at, scan->grammar, legacy ? NBT_INT : type,
					&problem);

	if (item.type == NBT_END && scan->grammar != SNBT_MODERN)
		item = boolean_from(word);
	if (item.type == NBT_END)
		return refuse(scan, word.text, word.length ? problem : "expected a number");
	if (legacy ? item.type == type : item.type <= type) {
		item.type = type;
		return pool_number(pool, &item);
	}
	scan->at = word.text;
	scan_fail(scan, "%s in an array of %ss", nbt_type_name(item.type), nbt_type_name(type));
	return NULL;
}

/* Reads the B; of an array, if there is one. */
static enum nbt_type read_sequence_type(struct scan *scan)
{
	const char *start = scan->at;
	bool loose = scan->grammar != SNBT_LEGACY;
	enum nbt_type type = NBT_LIST;

	if (loose)
		scan_skip_space(scan);
	if (scan_take(scan, 'B'))
		type = NBT_BYTE_ARRAY;
	else if (scan_take(scan, 'I'))
		type = NBT_INT_ARRAY;
	else if (scan_take(scan, 'L'))
		type = NBT_LONG_ARRAY;
	if (type != NBT_LIST && (loose ? take(scan, ';') : scan_take(scan, ';')))
		return type;
	scan->at = start;
	return NBT_LIST;
}

static void grow(struct pending *pending)
{
	struct nbt_entry *old = pending->entries;

	pending->room *= 2;
	pending->entries =
		g_renew(struct nbt_entry, old == pending->first ? NULL : old, pending->room);
	if (old == pending->first)
		memcpy(pending->entries, old, pending->count * sizeof(*old));
}

static inline void push(const struct scan *scan, struct pending *pending, struct span key,
			struct nbt *value)
{
	if (pending->count == pending->room)
		grow(pending);
	pending->entries[pending->count++] =
		(struct nbt_entry){.key = key.text, .length = key.length, .value = value};
	if (pending->pool.expected == 0)
		pending->pool.expected = BYTES_A_CHARACTER * strnlen(scan->at, LOOKAHEAD);
}

/* On failure the items stay in `pending`, and parse_tag frees them. */
static struct nbt *read_sequence(struct scan *scan, struct pending *pending, enum nbt_type type,
				 unsigned depth)
{
	size_t first = pending->count;
	struct nbt *sequence;

	while (!take(scan, ']')) {
		const char *place = scan->at;
		struct nbt *item = type == NBT_LIST ? read_value(scan, pending, depth)
						    : read_array_item(scan, &pending->pool,
								      nbt_item_type(type));

		if (!item)
			return NULL;
		push(scan, pending, (struct span){0}, item);
		if (scan->grammar == SNBT_LEGACY &&
		    item->type != pending->entries[first].value->type)
			return refuse(scan, place, "before 1.21.5 a list cannot mix types");
		if (!read_separator(scan, ']'))
			return NULL;
	}
	sequence = pool_sequence(&pending->pool, type, pending->count - first);
	for (size_t i = 0; i < sequence->count; i++)
		sequence->items[i] = pending->entries[first + i].value;
	pending->count = first;
	return sequence;
}

static bool read_key(struct scan *scan, struct span *key)
{
	const char *place = scan->at;

	if (!scan_is_quote(*place)) {
		*key = read_word(scan);
		return key->length > 0 || scan_fail(scan, "expected a key");
	}
	if (!scan_quoted(scan, key))
		return false;
	return key->length > 0 || scan->grammar == SNBT_RECORDED ||
	       refuse(scan, place, "a key cannot be empty");
}

/* On failure the members stay in `pending`, and parse_tag frees them. */
static struct nbt *read_compound(struct scan *scan, struct pending *pending, unsigned depth)
{
	size_t first = pending->count, count;

	while (!take(scan, '}')) {
		struct span key;
		struct nbt *value;

		if (!read_key(scan, &key) || !expect(scan, ':'))
			return NULL;
		value = read_value(scan, pending, depth);
		if (!value)
			return NULL;
		push(scan, pending, key, value);
		if (!read_separator(scan, '}'))
			return NULL;
	}
	count = pending->count - first;
	pending->count = first;
	return pool_compound(&pending->pool, pending->entries + first, count);
}

static struct nbt *read_value(struct scan *scan, struct pending *pending, unsigned depth)
{
	enum nbt_type type;
	struct span string;

	if (take(scan, '{'))
		type = NBT_COMPOUND;
	else if (scan_take(scan, '['))
		type = read_sequence_type(scan);
	else if (!scan_is_quote(*scan->at))
		return read_bare(scan, pending, depth);
	else
		return scan_quoted(scan, &string)
			       ? pool_string(&pending->pool, string.text, string.length)
			       : NULL;
	if (depth >= NBT_DEPTH_LIMIT && nbt_item_type(type) == NBT_END) {
		scan->at--;
		scan_fail_deep(scan);
		return NULL;
	}
	return type == NBT_COMPOUND ? read_compound(scan, pending, depth + 1)
				    : read_sequence(scan, pending, type, depth + 1);
}

struct nbt *parse_tag(struct scan *scan, unsigned depth)
{
	struct nbt_entry first[128];
	struct pending pending = {.entries = first, .room = G_N_ELEMENTS(first), .first = first};
	struct nbt *tag = read_value(scan, &pending, depth);

	for (size_t i = 0; i < pending.count; i++)
		nbt_free(pending.entries[i].value);
	if (pending.entries != first)
		g_free(pending.entries);
	pool_clear(&pending.pool);
	return tag;
}
