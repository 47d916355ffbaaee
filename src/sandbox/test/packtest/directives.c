#include "sandbox/test/packtest/directives.h"

#include <string.h>

#include "base/text.h"
#include "sandbox/command/args/coordinates.h"
#include "sandbox/command/tick.h"

#define DEFAULT_TIMEOUT 100
#define DEFAULT_DUMMY "~0.5 ~ ~0.5"
/* Text pasted from a web page may have a no-break space before or after a directive's name. */
#define DIRECTIVE_NAME "@(timeout|optional|skyaccess|dummy|template|environment)"
#define PASTED_DIRECTIVE "^((\u00a0 *)++" DIRECTIVE_NAME "\\b|" DIRECTIVE_NAME "\u00a0)"

static bool read_switch(const char *value, bool *on, GError **error)
{
	*on = !g_str_equal(value, "false");
	return !*on || !*value || g_str_equal(value, "true") ||
	       fail(error, ERROR_INPUT, "expected true, false or nothing");
}

static bool read_timeout(const char *value, int64_t *timeout, GError **error)
{
	return g_ascii_string_to_signed(value, 10, 1, TICK_LIMIT, timeout, NULL) ||
	       fail(error, ERROR_INPUT, "expected a number of ticks from 1 to %d", TICK_LIMIT);
}

static bool read_dummy(const char *value, struct directives *directives, GError **error)
{
	const char *cursor = *value ? value : DEFAULT_DUMMY;

	directives->has_dummy = true;
	return coordinates_read(&cursor, SHAPE_VEC3, &directives->dummy, error);
}

static bool read_id(const char *value, const char **id, GError **error)
{
	*id = id_parse(value, "id", error);
	return *id != NULL;
}

/* Notes the first word that is no directive but starts and is spelt much like one. */
static void note_misspelling(const char *name, struct directives *directives)
{
	static const char *const names[] = {"timeout",	"optional",    "skyaccess", "dummy",
					    "template", "environment", NULL};
	const char *nearest = text_nearest(name, names);

	if (!directives->misspelt && nearest && g_ascii_strncasecmp(name, nearest, 2) == 0)
		directives->misspelt = nearest;
}

/* Any other word after an @ is only a comment, such as "@author". */
static bool read_directive(const char *name, const char *value, struct directives *directives,
			   GError **error)
{
	if (g_str_equal(name, "timeout"))
		return read_timeout(value, &directives->timeout, error);
	if (g_str_equal(name, "optional"))
		return read_switch(value, &directives->optional, error);
	if (g_str_equal(name, "skyaccess"))
		return read_switch(value, &directives->sky_access, error);
	if (g_str_equal(name, "dummy"))
		return read_dummy(value, directives, error);
	if (g_str_equal(name, "template"))
		return read_id(value, &directives->template_id, error);
	if (g_str_equal(name, "environment"))
		return read_id(value, &directives->environment, error);
	if (g_str_equal(name, "beforebatch") || g_str_equal(name, "afterbatch"))
		return fail(error, ERROR_UNSUPPORTED, "batches are not modelled; use @environment");
	note_misspelling(name, directives);
	return true;
}

bool directives_read(const char *text, struct directives *directives, unsigned *line,
		     GError **error)
{
	const char *at = text_skip_bom(text, strlen(text));

	*directives = (struct directives){.timeout = DEFAULT_TIMEOUT};
	for (*line = 1; *at; ++*line) {
		size_t length = strcspn(at, "\r\n");
		g_autofree char *comment = g_strstrip(g_strndup(at, length));
		char *name, *value;

		at += length;
		at += g_str_has_prefix(at, "\r\n") ? 2 : *at != '\0';
		if (*comment && *comment != '#')
			break;
		name = comment + strspn(comment, "# \t");
		if (strstr(name, "\u00a0") &&
		    g_regex_match_simple(PASTED_DIRECTIVE, name, G_REGEX_RAW, 0))
			return fail(error, ERROR_INPUT,
				    "a no-break space hides this directive; type a plain space");
		if (*name++ != '@')
			continue;
		value = name + strcspn(name, " \t");
		if (*value)
			*value++ = '\0';
		if (!read_directive(name, g_strchug(value), directives, error)) {
			g_prefix_error(error, "@%s: ", name);
			return false;
		}
	}
	*line = 0;
	return true;
}
