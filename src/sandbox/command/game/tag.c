/* `tag` adds, removes and lists entities' tags. */

#include "sandbox/command/reply.h"
#include "sandbox/command/selection.h"
#include "sandbox/world/memory.h"

TARGETS_FORM(tag_change, targets)
{
	const char *tag = call_text(call, "name");
	g_autofree char *name = NULL;
	bool add = call->variant;
	int32_t changed = 0;

	if (add && !memory_reserve(call->world, targets->len, strlen(tag), error))
		return false;
	for (guint i = 0; i < targets->len; i++)
		changed += entity_set_tag(targets->pdata[i], tag, add);
	if (changed == 0)
		return call_fail(call,
				 add ? "Target either already has the tag or has too many tags"
				     : "Target does not have this tag");
	return call_succeed(call, changed,
			    add ? "Added tag '%s' to %s" : "Removed tag '%s' from %s", tag,
			    targets_name(targets, &name));
}

/* Appends the tags that any of them has, sorted, and counts them. */
static int32_t append_tags(GString *out, const GPtrArray *targets)
{
	g_autoptr(GHashTable) set = g_hash_table_new(g_str_hash, g_str_equal);
	g_autoptr(GList) sorted = NULL;

	for (guint i = 0; i < targets->len; i++) {
		const struct entity *entity = targets->pdata[i];
		const struct nbt *tags = nbt_get(entity->data, "Tags");

		for (uint32_t j = 0; nbt_is(tags, NBT_LIST) && j < tags->count; j++)
			if (nbt_is(tags->items[j], NBT_STRING))
				g_hash_table_add(set, tags->items[j]->text);
	}
	sorted = g_list_sort(g_hash_table_get_keys(set), (GCompareFunc)strcmp);
	for (const GList *tag = sorted; tag; tag = tag->next)
		g_string_append_printf(out, "%s%s", tag->prev ? ", " : "", (char *)tag->data);
	return (int32_t)g_hash_table_size(set);
}

TARGETS_FORM(tag_list, targets)
{
	g_autoptr(GString) tags = g_string_new(NULL);
	g_autofree char *name = NULL;
	bool several;
	int32_t count;

	several = targets->len > 1;
	count = append_tags(tags, targets);
	targets_name(targets, &name);
	if (count == 0)
		return call_succeed(
			call, 0, several ? "There are no tags on the %s" : "%s has no tags", name);
	return call_succeed(call, count,
			    several ? "The %s have %d total tags: %s" : "%s has %d tags: %s", name,
			    count, tags->str);
}

const struct form tag_forms[] = {
	{"tag <targets:entities> add <name:word>", tag_change, true},
	{"tag <targets:entities> remove <name:word>", tag_change, false},
	{"tag <targets:entities> list", tag_list, 0},
	{0},
};
