#include "registry/enchantments.h"

#include <string.h>

#include "base/text.h"
#include "registry/id_families.h"
#include "registry/table.h"

/* The table has the rules from 1.21 on, by which time one enchantment had a new name. */
static const struct registry_row *rules_of(const struct version *version, const char *id)
{
	return table_find(REGISTRY_ENCHANTMENT, version,
			  names_include("sweeping", id) ? "sweeping_edge" : id);
}

int32_t enchantment_max_level(const char *id)
{
	const struct registry_row *row = rules_of(NULL, id);

	return row ? (int32_t)row->numbers[0] : 0;
}

bool enchantment_suits(const struct version *version, const char *id, const char *item)
{
	if (!version_at_least(version, "1.21"))
		version = version_find("1.21", NULL);

	const struct registry_row *row = rules_of(version, id);
	g_autofree char *tag =
		row ? g_strndup(table_text(row), strcspn(table_text(row), " ")) : NULL;

	return tag && registry_in_tag(REGISTRY_ITEM, version, tag, item);
}

bool enchantments_conflict(const char *a, const char *b)
{
	const struct registry_row *row = rules_of(NULL, a);

	return text_same_id(a, b) || (row && names_include(table_text(row), b));
}
