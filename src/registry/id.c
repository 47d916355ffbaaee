#include "registry/id.h"

#include <string.h>

#include "base/text.h"

const char *id_of(const char *text)
{
	g_autofree char *full = strchr(text, ':') ? NULL : text_full_id(text);

	return g_intern_string(full ? full : text);
}

const char *id_parse(const char *text, const char *what, GError **error)
{
	/* As in the game, the path may be empty, so a letter stands in for it. */
	g_autofree char *padded = g_str_has_suffix(text, ":") ? g_strconcat(text, "a", NULL) : NULL;
	const char *checked = padded ? padded : text;

	if (text_is_resource_id(checked, strlen(checked)))
		return id_of(text);
	fail(error, ERROR_INPUT, "'%s' is not a valid %s", text, what);
	return NULL;
}

const char *id_overworld(void)
{
	return g_intern_static_string("minecraft:overworld");
}

const char *id_player(void)
{
	return g_intern_static_string("minecraft:player");
}
