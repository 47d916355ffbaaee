#include "nbt/scan.h"

#include <string.h>
#include <uniname.h>

#include "nbt/unicode.h"

void scan_clear(struct scan *scan)
{
	g_clear_pointer(&scan->decoded, g_ptr_array_unref);
}

static size_t column(const struct scan *scan)
{
	size_t count = 1;

	for (const char *at = scan->start; at < scan->at; at++)
		count += (*at & 0xc0) != 0x80;
	return count;
}

bool scan_fail(struct scan *scan, const char *format, ...)
{
	g_autofree char *problem = NULL;
	va_list arguments;

	va_start(arguments, format);
	problem = g_strdup_vprintf(format, arguments);
	va_end(arguments);
	return fail(scan->error, ERROR_INPUT, "%s at column %zu", problem, column(scan));
}

bool scan_fail_deep(struct scan *scan)
{
	return fail(scan->error, ERROR_LIMIT, "NBT is nested more than %d deep at column %zu",
		    NBT_DEPTH_LIMIT, column(scan));
}

static bool read_code_point(struct scan *scan, int digits, gunichar *c)
{
	*c = 0;
	for (int i = 0; i < digits; i++) {
		if (!g_ascii_isxdigit(*scan->at))
			return scan_fail(scan, "expected %d hex digits", digits);
		*c = *c << 4 | g_ascii_xdigit_value(*scan->at++);
	}
	return *c <= 0x10ffff || scan_fail(scan, "no such character");
}

static bool read_name(struct scan *scan, gunichar *c)
{
	g_autofree char *name = NULL;
	const char *end;

	if (!scan_take(scan, '{'))
		return scan_fail(scan, "expected '{'");
	for (end = scan->at; g_ascii_isalnum(*end) || *end == ' ' || *end == '-';)
		end++;
	if (*end != '}')
		return scan_fail(scan, "expected a character name and '}'");
	name = g_strstrip(g_strndup(scan->at, end - scan->at));
	/* Unicode gives control characters no names, but Java does. */
	if (g_ascii_strcasecmp(name, "NULL") == 0)
		*c = 0;
	else if (g_ascii_strcasecmp(name, "CHARACTER TABULATION") == 0)
		*c = '\t';
	else
		*c = unicode_name_character(name);
	if (*c == UNINAME_INVALID)
		return scan_fail(scan, "mcfork knows no character named \"%.80s\" (use \\uHHHH)",
				 name);
	scan->at = end + 1;
	return true;
}

/* Reads what follows a backslash. */
static bool read_escape(struct scan *scan, char quote, gunichar *c)
{
	static const char letters[] = "bstnfr\\'\"", meanings[] = "\b \t\n\f\r\\'\"";
	const char *letter = memchr(letters, *scan->at, sizeof(letters) - 1);

	if (scan->grammar == SNBT_LEGACY && *scan->at != quote && *scan->at != '\\')
		return scan_fail(scan, "only \\ and the quote can be escaped");
	if (letter) {
		*c = (guchar)meanings[letter - letters];
		scan->at++;
		return true;
	}
	if (scan_take(scan, 'x'))
		return read_code_point(scan, 2, c);
	if (scan_take(scan, 'u'))
		return read_code_point(scan, 4, c);
	if (scan_take(scan, 'U'))
		return read_code_point(scan, 8, c);
	return scan_take(scan, 'N') ? read_name(scan, c) : scan_fail(scan, "unknown escape");
}

static bool read_character(struct scan *scan, char quote, gunichar *c)
{
	size_t length;

	if (!*scan->at)
		return scan_fail(scan, "expected a closing quote");
	if (scan_take(scan, '\\'))
		return read_escape(scan, quote, c);
	length = unicode_read(scan->at, c);
	scan->at += length;
	return length > 0 || scan_fail(scan, "invalid UTF-8");
}

/* Decodes the rest of a string, whose start needed no decoding and is already in `string`. */
static bool decode(struct scan *scan, char quote, struct span *string)
{
	g_autoptr(GString) text = g_string_new_len(string->text, string->length);
	gunichar c = 0;

	while (!scan_take(scan, quote)) {
		if (!read_character(scan, quote, &c))
			return false;
		unicode_append(text, c);
	}
	*string = (struct span){.text = text->str, .length = text->len};
	if (!scan->decoded)
		scan->decoded = g_ptr_array_new_with_free_func(g_free);
	g_ptr_array_add(scan->decoded, g_string_free(g_steal_pointer(&text), FALSE));
	return true;
}

bool scan_quoted(struct scan *scan, struct span *string)
{
	char quote = *scan->at;
	const char *first = scan->at + 1, *at = scan_skip_plain(first);

	while ((signed char)*at > 0 && *at != quote && *at != '\\')
		at++;
	*string = (struct span){.text = first, .length = at - first};
	scan->at = at;
	return scan_take(scan, quote) || decode(scan, quote, string);
}
