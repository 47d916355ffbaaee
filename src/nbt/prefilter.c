/* Without this filter, `diff` of 100,000 moved entities takes 2.5 times the CPU time. */
#include "nbt/prefilter.h"

#include <string.h>

#include "nbt/numeral.h"
#include "nbt/scan.h"

/* Pairing keys can be quadratic, so anything larger is left to the parser. */
#define MEMBER_LIMIT 256
#define DEPTH_LIMIT 32
#define TAG_LIMIT 2000

/* A tag in a text. Its descendants follow it; an array has none. */
struct tag_text {
	const char *key, *value;
	uint32_t key_length, length;
	uint32_t size;	/* in tags, with its descendants */
	uint32_t count; /* of children */
};

struct outline {
	size_t count;
	struct tag_text tags[TAG_LIMIT];
};

struct prefilter {
	struct outline sides[2];
};

/* Some of a compound's members, in the order of the text. */
struct member_list {
	size_t count;
	const struct tag_text *tags[MEMBER_LIMIT];
};

struct prefilter *prefilter_new(void)
{
	return g_new(struct prefilter, 1);
}

void prefilter_free(struct prefilter *prefilter)
{
	g_free(prefilter);
}

/* Each skip function returns where its token ends, or NULL if it is malformed or unusual. */
static inline const char *skip_word(const char *word)
{
	const char *at = word;

	while (scan_is_bare(*at))
		at++;
	return at > word ? at : NULL;
}

static inline const char *skip_plain_string(const char *at)
{
	char quote = *at;

	at = scan_skip_plain(at + 1);
	while ((signed char)*at > 0 && *at != quote && *at != '\\')
		at++;
	return *at == quote ? at + 1 : NULL;
}

static const char *skip_string(const char *at)
{
	g_auto(scan_state) scan = {.start = at, .at = at, .grammar = SNBT_RECORDED};
	struct span string;

	return scan_quoted(&scan, &string) ? scan.at : NULL;
}

/* `at` is the letter after the bracket, as in [B; or [I;. */
static const char *skip_array(const char *at)
{
	enum nbt_type type = *at == 'B' ? NBT_BYTE : NBT_LONG;

	if (*at++ == 'I')
		type = NBT_INT;
	do {
		const char *word = at + 1, *problem;
		enum nbt_type found;

		at = skip_word(word);
		found = at ? numeral_parse(word, at, SNBT_RECORDED, type, &problem).type : NBT_END;
		if (found == NBT_END || found > type)
			return NULL;
	} while (*at == ',');
	return *at == ']' ? at + 1 : NULL;
}

/* Skips a key and its colon. It refuses escapes, so that equal keys always have equal bytes. */
static inline const char *skip_key(struct tag_text *tag, const char *at)
{
	size_t quotes = scan_is_quote(*at);
	const char *end = quotes ? skip_plain_string(at) : skip_word(at);

	if (!end || *end != ':')
		return NULL;
	tag->key = at + quotes;
	tag->key_length = end - at - 2 * quotes;
	return end + 1;
}

static const char *skip_children(struct outline *outline, struct tag_text *parent, unsigned depth);

/* In this grammar, any bare word is a number or else a string. */
static inline const char *skip_value(struct outline *outline, struct tag_text *tag, unsigned depth)
{
	const char *at = tag->value, *end;

	if (scan_is_quote(*at))
		return (end = skip_plain_string(at)) ? end : skip_string(at);
	if (*at == '[' && (at[1] == 'B' || at[1] == 'I' || at[1] == 'L') && at[2] == ';')
		return skip_array(at + 1);
	return *at == '{' || *at == '[' ? skip_children(outline, tag, depth + 1) : skip_word(at);
}

static inline const char *skip_child(struct outline *outline, const char *at, bool has_key,
				     unsigned depth)
{
	struct tag_text *tag = outline->tags + outline->count;

	if (outline->count == TAG_LIMIT)
		return NULL;
	outline->count++;
	*tag = (struct tag_text){0};
	tag->value = has_key ? skip_key(tag, at) : at;
	at = tag->value ? skip_value(outline, tag, depth) : NULL;
	if (!at)
		return NULL;
	tag->length = at - tag->value;
	tag->size = outline->tags + outline->count - tag;
	return at;
}

static const char *skip_children(struct outline *outline, struct tag_text *parent, unsigned depth)
{
	const char *at = parent->value;
	char closing = *at == '{' ? '}' : ']';

	if (depth > DEPTH_LIMIT)
		return NULL;
	if (at[1] == closing)
		return at + 2;
	do {
		at = skip_child(outline, at + 1, closing == '}', depth);
		parent->count++;
	} while (at && *at == ',');
	return at && *at == closing && (closing == ']' || parent->count <= MEMBER_LIMIT) ? at + 1
											 : NULL;
}

/* Where a member's text starts: at its key, or at the quote before that. */
static inline const char *member_start(const struct tag_text *member)
{
	return member->key - scan_is_quote(member->key[-1]);
}

/*
 * Two runs mostly write the same members in the same order. A member with the same text as `model`,
 * including the comma after it, is skipped unread and listed without its descendants.
 */
static inline const char *skip_like(struct tag_text *tag, const struct tag_text *model,
				    const char *at, const char *end)
{
	const char *start = member_start(model);
	size_t length = model->value + model->length - start;

	if (length >= (size_t)(end - at) || memcmp(at, start, length + 1) != 0)
		return NULL;
	*tag = (struct tag_text){.key = at + (model->key - start),
				 .value = at + (model->value - start),
				 .key_length = model->key_length,
				 .length = model->length,
				 .size = 1};
	return at + length;
}

/* `model` is the other text's outline, or NULL. */
static bool outline_read(struct outline *outline, const GString *text, const struct outline *model)
{
	const struct tag_text *like = model ? model->tags + 1 : NULL;
	struct tag_text *root = outline->tags;
	const char *at = text->str, *end = at + text->len;

	outline->count = 1;
	*root = (struct tag_text){.value = at};
	if (*at != '{' || text->len > UINT32_MAX)
		return false;
	if (!model || at[1] == '}')
		return skip_children(outline, root, 1) == end;
	do {
		const char *next = NULL;

		if (root->count < model->tags->count && outline->count < TAG_LIMIT) {
			next = skip_like(outline->tags + outline->count, like, at + 1, end);
			outline->count += next != NULL;
			like += like->size;
		}
		at = next ? next : skip_child(outline, at + 1, true, 1);
	} while (at && ++root->count <= MEMBER_LIMIT && *at == ',');
	return at && root->count <= MEMBER_LIMIT && *at == '}' && at + 1 == end;
}

static inline bool has_key(const struct tag_text *tag, const char *key, size_t length)
{
	return tag->key_length == length &&
	       (length == 0 || (*tag->key == *key && memcmp(tag->key, key, length) == 0));
}

static void list_members(struct member_list *members, const struct tag_text *compound)
{
	const struct tag_text *tag = compound + 1;

	members->count = compound->count;
	for (size_t i = 0; i < compound->count; i++, tag += tag->size)
		members->tags[i] = tag;
}

/*
 * Returns the first member with the key of `like`, and puts NULL in its place, so that repeats of a
 * key pair in order. Every member before *from has been taken already.
 */
static inline const struct tag_text *take_partner(struct member_list *members, size_t *from,
						  const struct tag_text *like)
{
	while (*from < members->count && !members->tags[*from])
		++*from;
	for (size_t i = *from; i < members->count; i++)
		if (members->tags[i] && has_key(members->tags[i], like->key, like->key_length))
			return g_steal_pointer(&members->tags[i]);
	return NULL;
}

static bool same_children(const struct tag_text *a, const struct tag_text *b);

/* Whether they are the same text but for the order of keys. */
static inline bool same(const struct tag_text *a, const struct tag_text *b)
{
	if (a->length == b->length && memcmp(a->value, b->value, a->length) == 0)
		return true;
	return a->count > 0 && a->count == b->count && *a->value == *b->value &&
	       same_children(a, b);
}

static bool same_children(const struct tag_text *a, const struct tag_text *b)
{
	const struct tag_text *left = a + 1, *right = b + 1;
	struct member_list others;
	size_t from = 0;

	if (*a->value == '[') {
		for (size_t i = 0; i < a->count; i++, left += left->size, right += right->size)
			if (!same(left, right))
				return false;
		return true;
	}
	list_members(&others, b);
	for (size_t i = 0; i < a->count; i++, left += left->size) {
		right = take_partner(&others, &from, left);
		if (!right || !same(left, right))
			return false;
	}
	return true;
}

static bool is_repeated(const struct tag_text *compound, const struct tag_text *member)
{
	const struct tag_text *tag = compound + 1;

	for (size_t i = 0; i < compound->count; i++, tag += tag->size)
		if (tag != member && has_key(tag, member->key, member->key_length))
			return true;
	return false;
}

/* This fails if the key is repeated, since the repeat that counts may have been left out. */
static bool add_member(GString *out, const struct tag_text *compound, const struct tag_text *member)
{
	const char *start = member_start(member);

	if (out->len > 1)
		g_string_append_c(out, ',');
	g_string_append_len(out, start, member->value + member->length - start);
	return !is_repeated(compound, member);
}

bool prefilter_apply(struct prefilter *prefilter, GString *const text[2], const char *keep,
		     GString *const out[2])
{
	const struct tag_text *a = prefilter->sides[0].tags, *b = prefilter->sides[1].tags;
	const struct tag_text *left = a + 1;
	size_t from = 0, keep_length = strlen(keep);
	struct member_list others;

	for (int side = 0; side < 2; side++) {
		if (!outline_read(&prefilter->sides[side], text[side],
				  side ? prefilter->sides : NULL))
			return false;
		g_string_append_c(g_string_truncate(out[side], 0), '{');
	}
	list_members(&others, b);
	for (size_t i = 0; i < a->count; i++, left += left->size) {
		const struct tag_text *right = take_partner(&others, &from, left);

		if (right && same(left, right) && !has_key(left, keep, keep_length))
			continue;
		if (!add_member(out[0], a, left) || (right && !add_member(out[1], b, right)))
			return false;
	}
	for (size_t i = from; i < others.count; i++)
		if (others.tags[i] && !add_member(out[1], b, others.tags[i]))
			return false;
	g_string_append_c(out[0], '}');
	g_string_append_c(out[1], '}');
	return true;
}
