#include "compare/block_rules.h"

#include <string.h>

#include "base/text.h"
#include "registry/block_state.h"

#define PREFIX "block:"

bool block_rule_is(const char *text)
{
	return g_str_has_prefix(text, PREFIX) || g_str_has_prefix(text, "minecraft:");
}

/* Whether the rule is about the block of this id. *property is then its property, or NULL. */
static bool names_block(const char *text, const char *id, const char **property)
{
	const char *name = g_str_has_prefix(text, PREFIX) ? text + strlen(PREFIX) : text;
	const char *dot = strchr(name, '.');
	g_autofree char *pattern = g_strndup(name, dot ? (size_t)(dot - name) : strlen(name));

	*property = dot ? dot + 1 : NULL;
	return block_rule_is(text) && (g_pattern_match_simple(pattern, id) ||
				       g_pattern_match_simple(pattern, text_short_id(id)));
}

bool block_rule_matches(const char *text, const struct palette_entry *entry)
{
	g_autoptr(GString) id = g_string_new(NULL);
	g_autoptr(nbt_t) properties = NULL;
	const char *property;

	palette_id(entry, id);
	if (!names_block(text, id->str, &property))
		return false;
	properties = palette_properties(entry);
	return !property || nbt_get(properties, property);
}

void block_rules_apply(char *const *texts, const struct palette_entry *entry, GString *out)
{
	g_autoptr(nbt_t) properties = palette_properties(entry);
	const char *property;

	palette_id(entry, out);
	for (; texts && *texts; texts++) {
		if (!names_block(*texts, out->str, &property))
			continue;
		if (!property) {
			g_string_assign(out, "minecraft:air");
			return;
		}
		nbt_free(nbt_take(properties, property));
	}
	block_state_append_properties(out, properties);
}
