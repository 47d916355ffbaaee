#include "base/text.h"

#include <string.h>

#define VANILLA "minecraft:"

bool text_is_control(gunichar c)
{
	return c < 0x20 || (c >= 0x7f && c <= 0x9f) || (c >= 0x2028 && c <= 0x202e) ||
	       (c >= 0x2066 && c <= 0x2069);
}

char *text_safe(const char *text)
{
	GString *out = g_string_sized_new(strlen(text));

	while (*text) {
		gunichar c = g_utf8_get_char_validated(text, -1);

		if (!g_unichar_validate(c)) {
			g_string_append_printf(out, "\\x%02x", (guchar)*text++);
			continue;
		}
		if (!text_is_control(c))
			g_string_append_unichar(out, c);
		else if (c == '\n')
			g_string_append(out, "\\n");
		else
			g_string_append_printf(out, c < 0x80 ? "\\x%02x" : "\\u%04x", c);
		text = g_utf8_next_char(text);
	}
	return g_string_free(out, FALSE);
}

const char *text_skip_bom(const char *text, size_t length)
{
	return length >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0 ? text + 3 : text;
}

bool text_is_resource_id(const char *text, size_t length)
{
	const char *colon = memchr(text, ':', length);
	const char *path = colon ? colon + 1 : text;

	for (const char *at = text; at < text + length; at++)
		if (!g_ascii_islower(*at) && !g_ascii_isdigit(*at) && *at != '_' && *at != '-' &&
		    *at != '.' && at != colon && !(*at == '/' && at >= path))
			return false;
	return colon != text && path < text + length;
}

const char *text_short_id(const char *id)
{
	return g_str_has_prefix(id, VANILLA) ? id + strlen(VANILLA) : id;
}

bool text_same_id(const char *a, const char *b)
{
	return g_str_equal(text_short_id(a), text_short_id(b));
}

char *text_full_id(const char *id)
{
	return g_strconcat(strchr(id, ':') ? "" : VANILLA, id, NULL);
}

const char *text_plural(size_t count, const char *one, const char *many)
{
	return count == 1 ? one : many;
}

char *text_time(gint64 milliseconds)
{
	g_autoptr(GDateTime) time = g_date_time_new_from_unix_local(milliseconds / 1000);

	return time ? g_date_time_format(time, "%F %T") : g_strdup("?");
}

/* Levenshtein's distance, in which case does not count and swapping two neighbours is one edit. */
static size_t edit_distance(const char *a, const char *b)
{
	g_autofree char *from = g_ascii_strdown(a, -1), *to = g_ascii_strdown(b, -1);
	size_t width = strlen(to) + 1;
	g_autofree size_t *rows = g_new(size_t, 3 * width);
	size_t *row = rows, *last = rows + width, *older = rows + 2 * width;

	for (size_t j = 0; j < width; j++)
		row[j] = j;
	for (size_t i = 0; from[i]; i++) {
		size_t *spare = older;

		older = last;
		last = row;
		row = spare;
		row[0] = i + 1;
		for (size_t j = 1; j < width; j++) {
			row[j] = MIN(last[j - 1] + (from[i] != to[j - 1]),
				     MIN(last[j], row[j - 1]) + 1);
			if (i > 0 && j > 1 && from[i] == to[j - 2] && from[i - 1] == to[j - 1])
				row[j] = MIN(row[j], older[j - 2] + 1);
		}
	}
	return row[width - 1];
}

const char *text_nearest(const char *text, const char *const *names)
{
	size_t least = MAX(strlen(text) / 2, 2) + 1;
	const char *nearest = NULL;

	for (; *names; names++) {
		size_t distance = edit_distance(text, *names);

		if (distance < least) {
			least = distance;
			nearest = *names;
		}
	}
	return nearest;
}

int text_compare(const void *a, const void *b)
{
	return strcmp(*(const char *const *)a, *(const char *const *)b);
}
