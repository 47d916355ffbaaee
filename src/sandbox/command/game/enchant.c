/* `enchant` enchants the item in an entity's main hand. */
#include "base/text.h"
#include "registry/id_families.h"
#include "sandbox/command/reply.h"
#include "sandbox/command/selection.h"
#include "sandbox/world/slots.h"

#define ENCHANTMENTS "minecraft:enchantments"

#define ARMOR "*_helmet *_chestplate *_leggings *_boots"
#define TOOLS "*_pickaxe *_axe *_shovel *_hoe"
#define BLADES "*_sword *_spear"
#define DURABLE \
	ARMOR " " TOOLS " " BLADES " *_on_a_stick bow crossbow trident mace shield elytra " \
	      "shears brush flint_and_steel fishing_rod"
#define HEADS " carved_pumpkin *_head *_skull"

static const struct enchantment {
	const char *names;
	int32_t max_level;
	const char *items;
} enchantments[] = {
	{"*protection", 4, ARMOR},
	{"thorns", 3, ARMOR},
	{"respiration", 3, "*_helmet"},
	{"aqua_affinity", 1, "*_helmet"},
	{"swift_sneak", 3, "*_leggings"},
	{"feather_falling", 4, "*_boots"},
	{"depth_strider soul_speed", 3, "*_boots"},
	{"frost_walker", 2, "*_boots"},
	{"sharpness", 5, BLADES " *_axe"},
	{"smite bane_of_arthropods", 5, BLADES " *_axe mace"},
	{"knockback", 2, BLADES},
	{"fire_aspect", 2, BLADES " mace"},
	{"looting", 3, BLADES},
	{"sweeping sweeping_edge", 3, "*_sword"},
	{"lunge", 3, "*_spear"},
	{"efficiency", 5, TOOLS " shears"},
	{"silk_touch", 1, TOOLS},
	{"fortune", 3, TOOLS},
	{"power", 5, "bow"},
	{"punch", 2, "bow"},
	{"flame infinity", 1, "bow"},
	{"multishot", 1, "crossbow"},
	{"quick_charge", 3, "crossbow"},
	{"piercing", 4, "crossbow"},
	{"luck_of_the_sea lure", 3, "fishing_rod"},
	{"loyalty riptide", 3, "trident"},
	{"impaling", 5, "trident"},
	{"channeling", 1, "trident"},
	{"density", 5, "mace"},
	{"breach", 4, "mace"},
	{"wind_burst", 3, "mace"},
	{"unbreaking", 3, DURABLE},
	{"mending", 1, DURABLE},
	{"binding_curse", 1, ARMOR " elytra" HEADS},
	{"vanishing_curse", 1, DURABLE " compass" HEADS},
};

/* An item can have at most one enchantment from each row. */
static const char *const exclusive_sets[] = {
	"*protection",
	"sharpness smite bane_of_arthropods impaling density breach",
	"depth_strider frost_walker",
	"silk_touch fortune",
	"infinity mending",
	"multishot piercing",
	"riptide loyalty",
	"riptide channeling",
};

static bool conflict(const char *a, const char *b)
{
	for (size_t i = 0; i < G_N_ELEMENTS(exclusive_sets); i++)
		if (names_include(exclusive_sets[i], a) && names_include(exclusive_sets[i], b))
			return true;
	return g_str_equal(text_short_id(a), text_short_id(b));
}

static struct nbt *child(struct nbt *parent, const char *key, enum nbt_type type)
{
	struct nbt *found = nbt_get(parent, key);

	return nbt_is(found, type) ? found : nbt_set(parent, key, nbt_new(type));
}

/* Before 1.20.5 enchantments are a list in the item's tag. */
static bool add_to_tag(struct nbt *tag, const char *id, int32_t level)
{
	struct nbt *list = child(tag, "Enchantments", NBT_LIST);

	for (size_t i = 0; i < list->count; i++)
		if (conflict(nbt_get_string(list->items[i], "id") ?: "", id))
			return false;

	struct nbt *entry = nbt_new(NBT_COMPOUND);

	nbt_set(entry, "id", nbt_new_string(id));
	nbt_set(entry, "lvl", nbt_new_integer(NBT_SHORT, level));
	return nbt_append(list, entry);
}

static bool add_enchantment(const struct version *version, struct nbt *stack, const char *id,
			    int32_t level)
{
	struct nbt *components = child(stack, "components", NBT_COMPOUND);

	if (!version_at_least(version, "1.20.5"))
		return add_to_tag(child(components, STACK_CUSTOM_DATA, NBT_COMPOUND), id, level);

	struct nbt *levels = child(components, ENCHANTMENTS, NBT_COMPOUND);

	if (nbt_get(levels, "levels") ||
	    (levels->count == 0 && !version_at_least(version, "1.21.5")))
		levels = child(levels, "levels", NBT_COMPOUND);
	for (size_t i = 0; i < levels->count; i++)
		if (conflict(levels->members[i].key, id))
			return false;
	return nbt_set(levels, id, nbt_new_integer(NBT_INT, level));
}

static bool enchant_all(struct call *call, const GPtrArray *targets, const struct enchantment *rule)
{
	const struct version *version = call->world->policy.version;
	const char *id = call_text(call, "enchantment");
	int32_t level = (int32_t)call_integer(call, "level", 1), count = 0;

	if (level > rule->max_level)
		return call_fail(call,
				 "%d is higher than the maximum level of %d supported by that "
				 "enchantment",
				 level, rule->max_level);
	for (size_t i = 0; i < targets->len; i++) {
		g_autoptr(nbt_t) stack = NULL;

		entity_stack_get(targets->pdata[i], SLOT_MAINHAND, &stack);
		if (!stack && targets->len == 1)
			return call_fail(call, "%s is not holding any item",
					 label_of_entity(targets->pdata[i]).text);
		if (stack && names_include(rule->items, stack_id(stack)) &&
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
	for (size_t i = 0; i < G_N_ELEMENTS(enchantments); i++)
		if (names_include(enchantments[i].names, call_text(call, "enchantment")))
			return enchant_all(call, targets, &enchantments[i]);

	g_autofree char *what = g_strconcat("enchant ", call_text(call, "enchantment"), NULL);

	call_end(call, true, 1);
	return sandbox_unsupported(call->sandbox, what, error);
}

const struct form enchant_forms[] = {
	{"enchant <targets:entities> <enchantment:id> [<level:int(0..2147483647)>]", enchant, 0},
	{0},
};
