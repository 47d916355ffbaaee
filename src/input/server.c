#include "input/server.h"

#include <string.h>

#include "base/json.h"
#include "base/text.h"

#define DEFAULT_LEVEL_NAME "world"
#define LEVEL_NAME_LINE "^[ \\t]*level-name[ \\t]*[=: \\t][ \\t]*([^\\r\\n]*)"

/* Reads the XXXX of \uXXXX. */
static bool read_code_unit(const char *digits, gunichar2 *unit)
{
	*unit = 0;
	for (int i = 0; i < 4; i++) {
		if (!g_ascii_isxdigit(digits[i]))
			return false;
		*unit = *unit << 4 | g_ascii_xdigit_value(digits[i]);
	}
	return true;
}

/* Java writes a backslash before punctuation, and other alphabets as UTF-16 escapes. */
static char *unescape(const char *value)
{
	g_autoptr(GArray) units = g_array_new(FALSE, FALSE, sizeof(gunichar2));
	GString *plain = g_string_new(NULL);
	gunichar2 unit;

	while (*value) {
		g_autofree char *letters = NULL;

		g_array_set_size(units, 0);
		for (; g_str_has_prefix(value, "\\u") && read_code_unit(value + 2, &unit);
		     value += strlen("\\uXXXX"))
			g_array_append_val(units, unit);
		if (units->len) {
			letters = g_utf16_to_utf8((gunichar2 *)(void *)units->data, units->len,
						  NULL, NULL, NULL);
			g_string_append(plain, letters ?: "?");
			continue;
		}
		if (*value == '\\' && value[1])
			value++;
		g_string_append_c(plain, *value++);
	}
	return g_string_free(plain, FALSE);
}

char *server_level_name(const char *dir)
{
	g_autofree char *path = g_build_filename(dir, "server.properties", NULL);
	g_autofree char *text = NULL, *value = NULL;
	g_autoptr(GRegex) line = NULL;
	g_autoptr(GMatchInfo) match = NULL;
	size_t length;

	if (!g_file_test(path, G_FILE_TEST_IS_REGULAR) || !json_file_fits(path, NULL) ||
	    !g_file_get_contents(path, &text, &length, NULL))
		return NULL;
	line = g_regex_new(LEVEL_NAME_LINE, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
	/* As in the game, the last line with the key counts. */
	for (g_regex_match(line, text_skip_bom(text, length), 0, &match);
	     g_match_info_matches(match); g_match_info_next(match, NULL)) {
		g_free(value);
		value = g_match_info_fetch(match, 1);
	}
	return unescape(value && *g_strchomp(value) ? value : DEFAULT_LEVEL_NAME);
}
