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

const char *target_name(const struct entity *entity, char **text)
{
	*text = entity_name(entity);
	return *text;
}

const char *targets_name(const GPtrArray *targets, char **text)
{
	if (targets->len == 1)
		return target_name(targets->pdata[0], text);
	*text = g_strdup_printf("%u entities", targets->len);
	return *text;
}

void reply_list_add(GString *out, const char *name)
{
	g_string_append_printf(out, "%s[%s]", out->len ? ", " : "", name);
}

char *reply_list_join(const GPtrArray *names)
{
	GString *out = g_string_new(NULL);

	for (guint i = 0; i < names->len; i++)
		g_string_append_printf(out, "%s%s", i ? ", " : "", (const char *)names->pdata[i]);
	return g_string_free(out, FALSE);
}
