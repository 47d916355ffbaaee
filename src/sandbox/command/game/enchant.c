/* `enchant` enchants the item in an entity's main hand. */
#include "registry/enchantments.h"
#include "sandbox/command/reply.h"
#include "sandbox/command/selection.h"
#include "sandbox/world/slots.h"

#define ENCHANTMENTS "minecraft:enchantments"

/* Before 1.20.5 enchantments are a list in the item's tag. */
static bool add_to_tag(struct nbt *tag, const char *id, int32_t level)
{
	struct nbt *list = nbt_get_or_add(tag, "Enchantments", NBT_LIST);

	for (size_t i = 0; i < list->count; i++)
		if (enchantments_conflict(nbt_get_string(list->items[i], "id") ?: "", id))
			return false;

	struct nbt *entry = nbt_new(NBT_COMPOUND);

	nbt_set(entry, "id", nbt_new_string(id));
	nbt_set(entry, "lvl", nbt_new_integer(NBT_SHORT, level));
	return nbt_append(list, entry);
}

static bool add_enchantment(const struct version *version, struct nbt *stack, const char *id,
			    int32_t level)
{
	struct nbt *components = nbt_get_or_add(stack, "components", NBT_COMPOUND);

	if (!version_at_least(version, "1.20.5"))
		return add_to_tag(nbt_get_or_add(components, STACK_CUSTOM_DATA, NBT_COMPOUND), id,
				  level);

	struct nbt *levels = nbt_get_or_add(components, ENCHANTMENTS, NBT_COMPOUND);

	if (nbt_get(levels, "levels") ||
	    (levels->count == 0 && !version_at_least(version, "1.21.5")))
		levels = nbt_get_or_add(levels, "levels", NBT_COMPOUND);
	for (size_t i = 0; i < levels->count; i++)
		if (enchantments_conflict(levels->members[i].key, id))
			return false;
	return nbt_set(levels, id, nbt_new_integer(NBT_INT, level));
}

static bool enchant_all(struct call *call, const GPtrArray *targets, int32_t max_level)
{
	const struct version *version = call->world->policy.version;
	const char *id = call_text(call, "enchantment");
	int32_t level = (int32_t)call_integer(call, "level", 1), count = 0;

	if (level > max_level)
		return call_fail(call,
				 "%d is higher than the maximum level of %d supported by that "
				 "enchantment",
				 level, max_level);
	for (size_t i = 0; i < targets->len; i++) {
		g_autoptr(nbt_t) stack = NULL;

		entity_stack_get(targets->pdata[i], SLOT_MAINHAND, &stack);
		if (!stack && targets->len == 1)
			return call_fail(call, "%s is not holding any item",
					 label_of_entity(targets->pdata[i]).text);
		if (stack && enchantment_suits(version, id, stack_id(stack)) &&
		    add_enchantment(version, stack, id, level))
			count += entity_stack_set(version, targets->pdata[i], SLOT_MAINHAND, stack);
	}
	if (count == 0)
		return call_fail(call,
				 "Nothing changed. Targets either have no item in their hands or "
				 "the enchantment could not be applied");
	return call_succeed(call, count, "Applied enchantment %s to %s%s", label_of(id).text,
			    label_of_entities(targets, "entities").text,
			    targets->len == 1 ? "'s item" : "");
}

TARGETS_FORM(enchant, targets)
{
	int32_t max_level = enchantment_max_level(call_text(call, "enchantment"));

	if (max_level)
		return enchant_all(call, targets, max_level);

	g_autofree char *what = g_strconcat("enchant ", call_text(call, "enchantment"), NULL);

	call_end(call, true, 1);
	return sandbox_unsupported(call->sandbox, what, error);
}

const struct form enchant_forms[] = {
	{"enchant <targets:entities> <enchantment:enchantment> [<level:int(0..2147483647)>]",
	 enchant, 0},
	{0},
};
