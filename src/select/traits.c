#include "select/traits.h"

#include <string.h>

#include "nbt/snbt.h"

bool traits_has_tag(const struct nbt *entity, const char *tag)
{
	const struct nbt *tags = nbt_get(entity, "Tags");

	for (uint32_t i = 0; nbt_is(tags, NBT_LIST) && i < tags->count; i++)
		if (nbt_is(tags->items[i], NBT_STRING) &&
		    (!tag || g_str_equal(tags->items[i]->text, tag)))
			return true;
	return false;
}

static void append_plain(GString *out, const struct nbt *component)
{
	/* A list that mixes types is stored with its strings under the empty key. */
	static const char *const contents[] = {"text", "", "fallback", "translate"};

	if (nbt_is(component, NBT_STRING)) {
		g_string_append(out, component->text);
	} else if (nbt_is(component, NBT_LIST)) {
		for (uint32_t i = 0; i < component->count; i++)
			append_plain(out, component->items[i]);
	} else if (nbt_is(component, NBT_COMPOUND)) {
		const struct nbt *content = NULL;

		for (size_t i = 0; !content && i < G_N_ELEMENTS(contents); i++)
			content = nbt_get(component, contents[i]);
		append_plain(out, content);
		append_plain(out, nbt_get(component, "extra"));
	}
}

static bool reads_as(const struct nbt *component, const char *name)
{
	g_autoptr(GString) plain = g_string_new(NULL);

	append_plain(plain, component);
	return component && g_str_equal(plain->str, name);
}

bool traits_has_name(const struct nbt *entity, const char *name)
{
	const struct nbt *custom = nbt_get(entity, "CustomName");
	g_autoptr(nbt_t) json = NULL;

	/* Before 1.21.5 the string held JSON, which the later SNBT grammar reads too. */
	if (nbt_is(custom, NBT_STRING) && strspn(custom->text, "\"{[") > 0)
		json = snbt_parse(custom->text, SNBT_MODERN, NULL);
	return reads_as(custom, name) || reads_as(json, name);
}

char *traits_name(const struct nbt *entity)
{
	const struct nbt *custom = nbt_get(entity, "CustomName");
	g_autoptr(nbt_t) json = NULL;
	GString *plain;

	if (!custom)
		return NULL;
	/* JSON text has a double quote in it, which tells it from a name such as [Boss]. */
	if (nbt_is(custom, NBT_STRING) && strspn(custom->text, "\"{[") > 0 &&
	    strchr(custom->text, '"'))
		json = snbt_parse(custom->text, SNBT_MODERN, NULL);
	plain = g_string_new(NULL);
	append_plain(plain, json ? json : custom);
	return g_string_free(plain, FALSE);
}

bool traits_rotation(const struct nbt *entity, double *yaw, double *pitch)
{
	const struct nbt *rotation = nbt_get(entity, "Rotation");

	if (!nbt_is(rotation, NBT_LIST) || rotation->count != 2 ||
	    !nbt_is_number(rotation->items[0]) || !nbt_is_number(rotation->items[1]))
		return false;
	*yaw = nbt_number(rotation->items[0]);
	*pitch = nbt_number(rotation->items[1]);
	return true;
}
