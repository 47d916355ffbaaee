/*
 * Printing an entity takes 1.7 times the CPU time if printf prints the integers, and 1.1 times
 * without the shortcut for plain strings.
 */
#include "nbt/snbt.h"

#include <string.h>

#include "base/number.h"
#include "nbt/parse.h"
#include "nbt/unicode.h"

struct nbt *snbt_read(const char **cursor, enum snbt_grammar grammar, GError **error)
{
	g_auto(scan_state) scan = {
		.start = *cursor, .at = *cursor, .grammar = grammar, .error = error};
	struct nbt *tag = parse_tag(&scan, 0);

	if (tag)
		*cursor = scan.at;
	return tag;
}

struct nbt *snbt_parse(const char *text, enum snbt_grammar grammar, GError **error)
{
	g_auto(scan_state) scan = {.start = text, .at = text, .grammar = grammar, .error = error};
	g_autoptr(nbt_t) tag = parse_tag(&scan, 0);

	if (!tag)
		return NULL;
	scan_skip_space(&scan);
	if (!*scan.at)
		return g_steal_pointer(&tag);
	scan_fail(&scan, "text after the value");
	return NULL;
}

struct nbt *snbt_parse_sized(const char *text, size_t length, enum snbt_grammar grammar,
			     GError **error)
{
	g_autoptr(GString) encoded = NULL;

	if (strlen(text) == length)
		return snbt_parse(text, grammar, error);
	encoded = g_string_sized_new(length);
	for (size_t i = 0; i < length; i++) {
		if (text[i])
			g_string_append_c(encoded, text[i]);
		else
			unicode_append(encoded, 0);
	}
	return snbt_parse(encoded->str, grammar, error);
}

static void append_escape(GString *out, gunichar c)
{
	static const char controls[] = "\b\t\n\f\r", letters[] = "btnfr";
	const char *control = c < ' ' ? memchr(controls, (int)c, sizeof(controls) - 1) : NULL;

	if (control)
		g_string_append_printf(out, "\\%c", letters[control - controls]);
	else if (c <= 0xff)
		g_string_append_printf(out, "\\x%02X", c);
	else if (c <= 0xffff)
		g_string_append_printf(out, "\\u%04X", c);
	else
		g_string_append_printf(out, "\\U%08X", c);
}

/* Returns how many bytes it took. A stray byte is shown by its value. */
static size_t append_unusual(GString *out, const char *text)
{
	gunichar c;
	size_t length = unicode_read(text, &c);

	if (length == 0)
		append_escape(out, (guchar)*text);
	else if (c < ' ' || text_is_surrogate(c) || text_is_control(c))
		append_escape(out, c);
	else
		g_string_append_len(out, text, length);
	return MAX(length, 1);
}

void snbt_append_string(GString *out, const char *text, enum snbt_style style)
{
	char quote = style == SNBT_AS_GAME && text[strcspn(text, "\"'")] == '"' ? '\'' : '"';
	size_t length = scan_skip_plain(text) - text;

	if (!text[length] && out->len + length + 2 < out->allocated_len) {
		g_string_append_c(out, quote);
		memcpy(out->str + out->len, text, length);
		out->len += length;
		g_string_append_c(out, quote);
		return;
	}
	g_string_append_c(out, quote);
	while (*text) {
		const char *plain = text;

		while (*text >= ' ' && *text <= '~' && *text != quote && *text != '\\')
			text++;
		g_string_append_len(out, plain, text - plain);
		if (!*text)
			break;
		if (*text == quote || *text == '\\')
			g_string_append_c(out, '\\');
		if (g_ascii_isprint(*text))
			g_string_append_c(out, *text++);
		else
			text += append_unusual(out, text);
	}
	g_string_append_c(out, quote);
}

static bool can_be_bare(const char *key)
{
	if (!g_ascii_isalpha(*key) && *key != '.' && *key != '_')
		return false;
	for (const char *at = key; *at; at++)
		if (!scan_is_bare(*at))
			return false;
	return g_ascii_strcasecmp(key, *key == 't' || *key == 'T' ? "true" : "false") != 0;
}

void snbt_append_union(GString *out, const struct nbt *a, const struct nbt *b,
		       enum snbt_style style)
{
	size_t in_a = a->count, in_b = b ? b->count : 0;

	g_string_append_c(out, '{');
	for (size_t i = 0, k = 0; i < in_a || k < in_b;) {
		bool from_a =
			k == in_b || (i < in_a && strcmp(a->members[i].key, b->members[k].key) < 0);
		const struct nbt_member *member = from_a ? &a->members[i++] : &b->members[k++];

		if (i + k > 1)
			g_string_append_c(out, ',');
		if (style == SNBT_AS_GAME && can_be_bare(member->key))
			g_string_append(out, member->key);
		else
			snbt_append_string(out, member->key, style);
		g_string_append_c(out, ':');
		snbt_append(out, member->value, style);
	}
	g_string_append_c(out, '}');
}

static void append_integer(GString *out, int64_t value, const char *suffix)
{
	char text[sizeof("-9223372036854775808")], *end = text + sizeof(text), *at = end;
	uint64_t rest = value < 0 ? -(uint64_t)value : (uint64_t)value;

	if (*suffix)
		*--at = *suffix;
	do {
		*--at = (char)('0' + rest % 10);
		rest /= 10;
	} while (rest > 0);
	if (value < 0)
		*--at = '-';
	g_string_append_len(out, at, end - at);
}

static void append_sequence(GString *out, const struct nbt *tag, const char *opening,
			    enum snbt_style style)
{
	g_string_append(out, opening);
	for (size_t i = 0; i < tag->count; i++) {
		if (i > 0)
			g_string_append_c(out, ',');
		if (tag->type == NBT_BYTE_ARRAY)
			append_integer(out, tag->items[i]->integer, "B");
		else
			snbt_append(out, tag->items[i], style);
	}
	g_string_append_c(out, ']');
}

void snbt_append(GString *out, const struct nbt *tag, enum snbt_style style)
{
	/* A number's suffix, or a sequence's opening. */
	static const char *const marks[] = {
		[NBT_END] = "",		 [NBT_BYTE] = "b",	   [NBT_SHORT] = "s",
		[NBT_INT] = "",		 [NBT_LONG] = "L",	   [NBT_FLOAT] = "f",
		[NBT_DOUBLE] = "d",	 [NBT_LIST] = "[",	   [NBT_BYTE_ARRAY] = "[B;",
		[NBT_INT_ARRAY] = "[I;", [NBT_LONG_ARRAY] = "[L;",
	};

	if (tag->type <= NBT_LONG) {
		append_integer(out, tag->integer, marks[tag->type]);
	} else if (tag->type <= NBT_DOUBLE) {
		number_append_java(out, tag->real, tag->type == NBT_FLOAT);
		g_string_append_c(out, *marks[tag->type]);
	} else if (tag->type == NBT_STRING) {
		snbt_append_string(out, tag->text, style);
	} else if (tag->type == NBT_COMPOUND) {
		snbt_append_union(out, tag, NULL, style);
	} else {
		append_sequence(out, tag, marks[tag->type], style);
	}
}

char *snbt_print(const struct nbt *tag)
{
	GString *out = g_string_new(NULL);

	snbt_append(out, tag, SNBT_AS_GAME);
	return g_string_free(out, FALSE);
}
