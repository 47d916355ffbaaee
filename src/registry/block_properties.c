#include "registry/block_properties.h"

#include <string.h>

#include "base/text.h"
#include "registry/table.h"

/* Returns words such as "axis=y,x,z", or NULL if the block's properties are not known. */
static char **properties_of(const struct registry_row *row)
{
	return row && table_text(row)[0] != '?' ? g_strsplit(table_text(row), " ", -1) : NULL;
}

/* Cuts a word down to the property's name, and returns its values. */
static char *cut_values(char *word)
{
	char *sign = strchr(word, '=');

	*sign = '\0';
	return sign + 1;
}

bool block_properties_fill(const struct version *version, const char *id, struct nbt *properties)
{
	g_auto(GStrv) words = properties_of(table_find(REGISTRY_BLOCK, version, id));

	for (char **word = words; word && *word; word++) {
		char *values = cut_values(*word);

		*strchrnul(values, ',') = '\0';
		if (!nbt_get(properties, *word))
			nbt_set(properties, *word, nbt_new_string(values));
	}
	return words != NULL;
}

static bool check_property(const char *id, char **names, const struct nbt_member *given,
			   GError **error)
{
	for (char **name = names; *name; name++) {
		if (!g_str_equal(*name, given->key))
			continue;

		g_auto(GStrv) values = g_strsplit(strchr(*name, '\0') + 1, ",", -1);

		if (g_strv_contains((const char *const *)values, given->value->text))
			return true;

		g_autofree char *list = g_strjoinv(", ", values);

		return fail(error, ERROR_INPUT, "property '%s' of %s cannot be '%s'; it takes %s",
			    *name, id, given->value->text, list);
	}

	g_autofree char *list = g_strjoinv(", ", names);

	return fail(error, ERROR_INPUT, "%s has no property '%s'; it has %s", id, given->key,
		    *list ? list : "none");
}

static bool check_row(const struct registry_row *row, const struct nbt *properties, GError **error)
{
	g_auto(GStrv) names = properties_of(row);

	for (char **name = names; name && *name; name++)
		cut_values(*name);
	for (size_t i = 0; names && i < properties->count; i++)
		if (!check_property(table_name(row), names, &properties->members[i], error))
			return false;
	return true;
}

bool block_properties_check(const struct version *version, const char *id,
			    const struct nbt *properties, GError **error)
{
	if (properties->count == 0)
		return true;
	for (const struct registry_row *row = NULL;
	     !version && (row = table_next(REGISTRY_BLOCK, NULL, row));)
		if (g_str_equal(table_name(row), text_short_id(id)) &&
		    check_row(row, properties, NULL))
			return true;
	return check_row(table_find(REGISTRY_BLOCK, version, id), properties, error);
}
