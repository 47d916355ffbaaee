#include "registry/registry.h"

#include <string.h>

#include "base/text.h"
#include "registry/schema.h"
#include "registry/table.h"

#define LONGEST_TYPO 100 /* no id is near a longer text, which would take long to compare */

static const char *const nouns[] = {
	[REGISTRY_BLOCK] = "block",
	[REGISTRY_ITEM] = "item",
	[REGISTRY_ENTITY_TYPE] = "entity type",
	[REGISTRY_FLUID] = "fluid",
	[REGISTRY_BIOME] = "biome",
	[REGISTRY_DAMAGE_TYPE] = "damage type",
	[REGISTRY_ENCHANTMENT] = "enchantment",
	[REGISTRY_EFFECT] = "effect",
	[REGISTRY_ATTRIBUTE] = "attribute",
	[REGISTRY_COMPONENT] = "item component",
	[REGISTRY_PARTICLE] = "particle",
};

static char *tag_name(const char *tag)
{
	return g_strconcat("#", text_short_id(tag), NULL);
}

bool registry_has(enum registry registry, const struct version *version, const char *id)
{
	return table_find(registry, version, id) != NULL;
}

bool registry_has_somewhere(enum registry registry, const char *id)
{
	g_autofree char *full = text_full_id(id);

	return registry_has(registry, NULL, id) ||
	       (registry == REGISTRY_ENTITY_TYPE && schema_of_entity(full)) ||
	       (registry == REGISTRY_BLOCK && schema_of_block(full));
}

bool registry_has_tag(enum registry registry, const struct version *version, const char *tag)
{
	g_autofree char *name = tag_name(tag);

	return registry_has(registry, version, name);
}

static const char *nearest(enum registry registry, const struct version *version, const char *name)
{
	g_autoptr(GPtrArray) names = g_ptr_array_new();

	if (strlen(name) > LONGEST_TYPO)
		return NULL;
	for (const struct registry_row *row = NULL; (row = table_next(registry, version, row));)
		if ((table_name(row)[0] == '#') == (name[0] == '#'))
			g_ptr_array_add(names, (char *)table_name(row));
	g_ptr_array_add(names, NULL);
	return text_nearest(name, (const char *const *)names->pdata);
}

bool registry_check(enum registry registry, const struct version *version, const char *id,
		    GError **error)
{
	const char *name = text_short_id(id);

	if (strchr(name, ':') || registry_has(registry, version, name))
		return true;
	if (!error)
		return false;

	const char *tag = name[0] == '#' ? " tag" : "", *near = nearest(registry, version, name);
	g_autofree char *hint = near ? g_strdup_printf("; did you mean '%s'?", near) : NULL;

	if (registry_has_somewhere(registry, name))
		return fail(error, ERROR_INPUT, "the %s%s '%s' is of another version than %s%s",
			    nouns[registry], tag, name, version->name, hint ?: "");
	return fail(error, ERROR_INPUT, "unknown %s%s '%s'%s", nouns[registry], tag, name,
		    hint ?: "");
}

bool registry_check_tag(enum registry registry, const struct version *version, const char *tag,
			GError **error)
{
	g_autofree char *name = tag_name(tag);

	return registry_check(registry, version, name, error);
}

/* The next row of the same tag, or NULL. */
static const struct registry_row *more_of_tag(const struct version *version,
					      const struct registry_row *row)
{
	const struct registry_row *next = table_next(row->registry, version, row);

	return next && g_str_equal(table_name(next), table_name(row)) ? next : NULL;
}

bool registry_in_tag(enum registry registry, const struct version *version, const char *tag,
		     const char *id)
{
	g_autofree char *name = tag_name(tag);
	const char *wanted = text_short_id(id);
	size_t wanted_length = strlen(wanted);

	for (const struct registry_row *row = table_find(registry, version, name); row;
	     row = more_of_tag(version, row)) {
		for (const char *word = table_text(row); *word;) {
			size_t length = strcspn(word, " ");
			g_autofree char *inner =
				*word == '#' ? g_strndup(word + 1, length - 1) : NULL;

			if (inner ? registry_in_tag(registry, version, inner, wanted)
				  : length == wanted_length && memcmp(word, wanted, length) == 0)
				return true;
			word += length + (word[length] == ' ');
		}
	}
	return false;
}

char **registry_tag_values(enum registry registry, const struct version *version, const char *tag)
{
	g_autofree char *name = tag_name(tag);
	const struct registry_row *row = table_find(registry, version, name);
	GPtrArray *values = row ? g_ptr_array_new() : NULL;

	if (!row)
		return NULL;
	for (; row; row = more_of_tag(version, row)) {
		g_auto(GStrv) words = g_strsplit(table_text(row), " ", -1);

		for (char **word = words; *word; word++) {
			bool is_tag = **word == '#';

			g_ptr_array_add(values, g_strconcat(is_tag ? "#" : "",
							    "minecraft:", *word + is_tag, NULL));
		}
	}
	g_ptr_array_add(values, NULL);
	return (char **)g_ptr_array_free(values, false);
}
