#include "sandbox/predicate/component.h"

#include <string.h>

#include "base/text.h"
#include "registry/id_families.h"
#include "registry/items.h"
#include "sandbox/world/stack.h"

/* `bounds` is a number, or a compound with min, max or both; NULL takes any value. */
static bool within(const struct nbt *bounds, double value)
{
	const struct nbt *min = nbt_get(bounds, "min"), *max = nbt_get(bounds, "max");

	if (nbt_is_number(bounds))
		return nbt_number(bounds) == value;
	return (!bounds || nbt_is(bounds, NBT_COMPOUND)) &&
	       (!nbt_is_number(min) || value >= nbt_number(min)) &&
	       (!nbt_is_number(max) || value <= nbt_number(max));
}

/* The game compares decoded components, in which 1b is 1 and "stone" is "minecraft:stone". */
static bool same_value(const struct nbt *a, const struct nbt *b)
{
	if (nbt_is_number(a) && nbt_is_number(b))
		return a->type == NBT_FLOAT || b->type == NBT_FLOAT
			       ? (float)nbt_number(a) == (float)nbt_number(b)
			       : nbt_number(a) == nbt_number(b);
	if (nbt_is(a, NBT_STRING) && nbt_is(b, NBT_STRING))
		return text_same_id(a->text, b->text);
	if (nbt_is_sequence(a) && nbt_is_sequence(b) && a->count == b->count) {
		for (size_t i = 0; i < a->count; i++)
			if (!same_value(a->items[i], b->items[i]))
				return false;
		return true;
	}
	if (!nbt_is(a, NBT_COMPOUND) || !nbt_is(b, NBT_COMPOUND) || a->count != b->count)
		return false;
	for (size_t i = 0; i < a->count; i++) {
		size_t j = 0;

		while (j < b->count && !text_same_id(a->members[i].key, b->members[j].key))
			j++;
		if (j == b->count || !same_value(a->members[i].value, b->members[j].value))
			return false;
	}
	return true;
}

/* `set` is an id, a #tag or a list of ids; NULL takes any. */
static enum truth in_set(const struct nbt *set, const char *id)
{
	if (nbt_is(set, NBT_STRING))
		return set->text[0] == '#' ? TRUTH_UNKNOWN : truth_of(text_same_id(set->text, id));
	for (size_t i = 0; nbt_is(set, NBT_LIST) && i < set->count; i++)
		if (in_set(set->items[i], id) == TRUTH_YES)
			return TRUTH_YES;
	return truth_of(!set);
}

static enum truth has_enchantment(const struct nbt *levels, const struct nbt *wanted)
{
	const struct nbt *set = nbt_get(wanted, "enchantments") ?: nbt_get(wanted, "enchantment");

	for (size_t i = 0; nbt_is(levels, NBT_COMPOUND) && i < levels->count; i++) {
		const struct nbt *level = levels->members[i].value;
		enum truth truth = in_set(set, levels->members[i].key);

		if (truth != TRUTH_NO && nbt_is_number(level) &&
		    within(nbt_get(wanted, "levels"), nbt_number(level)))
			return truth;
	}
	return TRUTH_NO;
}

static enum truth has_enchantments(const struct nbt *component, const struct nbt *wanted)
{
	if (!nbt_is(wanted, NBT_LIST))
		return TRUTH_UNKNOWN;
	for (size_t i = 0; i < wanted->count; i++) {
		enum truth truth = has_enchantment(nbt_get(component, "levels") ?: component,
						   wanted->items[i]);

		if (truth != TRUTH_YES)
			return truth;
	}
	return TRUTH_YES;
}

/* Returns a number component, or the default, or -1 if the stack has no such component. */
static double wear_number(const struct nbt *stack, const char *id, double by_default)
{
	const struct nbt *component = stack_component(stack, id);
	g_autofree char *removal = g_strconcat("!", id, NULL);

	if (nbt_is_number(component))
		return nbt_number(component);
	return item_durability(stack_id(stack)) && !stack_component(stack, removal) ? by_default
										    : -1;
}

static double max_damage_of(const struct nbt *stack)
{
	return wear_number(stack, "minecraft:max_damage", item_durability(stack_id(stack)));
}

static enum truth has_damage(const struct nbt *stack, const struct nbt *wanted)
{
	double damage = wear_number(stack, "minecraft:damage", 0);

	return truth_of(
		damage >= 0 && within(nbt_get(wanted, "damage"), damage) &&
		within(nbt_get(wanted, "durability"), MAX(max_damage_of(stack), 0) - damage));
}

static enum truth satisfies(const struct nbt *stack, const struct item_term *term)
{
	const struct nbt *component = stack_component(stack, term->id);

	if (strcmp(term->id, STACK_CUSTOM_DATA) == 0)
		return truth_of(component ? nbt_matches(term->value, component)
					  : term->value->count == 0);
	if (names_include("enchantments stored_enchantments", term->id))
		return has_enchantments(component, term->value);
	if (names_include("damage", term->id))
		return has_damage(stack, term->value);
	if (names_include("potion_contents", term->id)) {
		const char *potion = nbt_is(component, NBT_STRING)
					     ? component->text
					     : nbt_get_string(component, "potion");

		return potion ? in_set(term->value, potion) : TRUTH_NO;
	}
	return TRUTH_UNKNOWN;
}

/* Whether a component that was not given could hold by the item's own default. */
static bool may_hold_by_default(const struct nbt *stack, const struct item_term *term)
{
	g_autofree char *removal = g_strconcat("!", term->id, NULL);

	if (stack_component(stack, removal))
		return false;
	if (names_include("tool weapon repairable enchantable", term->id))
		return stack_limit(stack) == 1;
	return names_include("food consumable equippable rarity", term->id);
}

enum truth component_test(const struct nbt *stack, const struct item_term *term)
{
	const struct nbt *component = stack_component(stack, term->id);

	if (strcmp(term->id, "minecraft:count") == 0)
		return truth_of(within(term->value, stack_count(stack)));
	if (term->relation == '~')
		return satisfies(stack, term);
	if (strcmp(term->id, "minecraft:max_stack_size") == 0)
		return truth_of(within(term->value, stack_limit(stack)));
	if (names_include("damage max_damage", term->id)) {
		double number = names_include("damage", term->id) ? wear_number(stack, term->id, 0)
								  : max_damage_of(stack);

		return truth_of(number >= 0 && within(term->value, number));
	}
	if (!component && may_hold_by_default(stack, term))
		return TRUTH_UNKNOWN;
	if (!component || !term->relation)
		return truth_of(component != NULL);
	return truth_of(strcmp(term->id, STACK_CUSTOM_DATA) == 0
				? nbt_equal(component, term->value)
				: same_value(component, term->value));
}

int32_t component_enchantment_level(const struct nbt *stack, const char *enchantment)
{
	const struct nbt *component =
		stack ? stack_component(stack, "minecraft:enchantments") : NULL;
	const struct nbt *levels = nbt_get(component, "levels") ?: component;

	for (size_t i = 0; nbt_is(levels, NBT_COMPOUND) && i < levels->count; i++)
		if (text_same_id(levels->members[i].key, enchantment) &&
		    nbt_is_number(levels->members[i].value))
			return (int32_t)CLAMP(nbt_number(levels->members[i].value), 0, 255);
	return 0;
}
