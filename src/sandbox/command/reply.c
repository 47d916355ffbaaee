#include "sandbox/command/reply.h"

#include <string.h>

struct label label_of(const char *id)
{
	const char *colon = strchr(id, ':');
	struct label label;

	g_strlcpy(label.text, colon ? colon + 1 : id, sizeof label.text);
	g_strdelimit(label.text, "_", ' ');
	for (char *c = label.text; *c; c++)
		if (c == label.text || c[-1] == ' ')
			*c = g_ascii_toupper(*c);
	return label;
}

struct label label_of_entity(const struct entity *entity)
{
	g_autofree char *name = entity_name(entity);
	struct label label;
	const char *end;

	g_strlcpy(label.text, name, sizeof label.text);
	g_utf8_validate(label.text, -1, &end);
	label.text[end - label.text] = '\0';
	return label;
}

struct label label_of_entities(const GPtrArray *entities, const char *plural)
{
	struct label label;

	if (entities->len == 1)
		return label_of_entity(entities->pdata[0]);
	g_snprintf(label.text, sizeof label.text, "%u %s", entities->len, plural);
	return label;
}
