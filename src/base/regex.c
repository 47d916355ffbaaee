#include "base/regex.h"

bool regex_search(const GRegex *pattern, const char *text, GError **error)
{
	g_autofree char *repaired =
		g_utf8_validate(text, -1, NULL) ? NULL : g_utf8_make_valid(text, -1);
	g_autoptr(GError) cause = NULL;
	bool found = g_regex_match_full(pattern, repaired ?: text, -1, 0, 0, NULL, &cause);

	if (cause)
		return fail(error, ERROR_INPUT,
			    "the regular expression gave up, so the answer is unknown: %s",
			    cause->message);
	return found;
}
