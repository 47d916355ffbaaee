#include "registry/stacks.h"

#include <string.h>
#include <xxhash.h>

#include "base/text.h"
#include "nbt/keyed.h"

/* What lies under these names is a picture of an item, a recipe for one, or someone else's. */
static const char *const not_held[] = {
	"Offers",	 "SpawnData",	    "SpawnPotentials", "spawn_data",  "spawn_potentials",
	"normal_config", "ominous_config",  "config",	       "shared_data", "weapon",
	"Particle",	 "custom_particle", "hover_event",     "Passengers",  NULL};

/* The members of a stack's `components`, or of its older `tag`, that hold further stacks. */
static const char *const contents[] = {"minecraft:container",
				       "minecraft:bundle_contents",
				       "minecraft:charged_projectiles",
				       "minecraft:block_entity_data",
				       "BlockEntityTag",
				       "Items",
				       "ChargedProjectiles",
				       NULL};

const struct nbt *stack_count_tag(const struct nbt *tag)
{
	const struct nbt *count = nbt_get(tag, "count");

	return count ? count : nbt_get(tag, "Count");
}

bool stack_is(const struct nbt *tag)
{
	return nbt_get_string(tag, "id") &&
	       (nbt_is_number(stack_count_tag(tag)) || nbt_get(tag, "Slot"));
}

bool stacks_may_be_in(const void *nbt, size_t length)
{
	return memmem(nbt, length, "ount", 4) || memmem(nbt, length, "Slot", 4);
}

bool stacks_may_depend_on(const char *snbt)
{
	static const char *const keys[] = {"id", "ount", "Slot", "components", "tag", "pickup"};

	for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
		if (strstr(snbt, keys[i]))
			return true;
	return false;
}

static bool is_ignored(GHashTable *ignored, const struct nbt *tag)
{
	return ignored && tag && g_hash_table_contains(ignored, tag);
}

static const struct nbt *components_of(const struct nbt *stack)
{
	const struct nbt *components = nbt_get(stack, "components");

	return components ? components : nbt_get(stack, "tag");
}

static void search(const struct nbt *tag, int64_t boxes, bool count_optional,
		   const struct stack_visitor *visitor);

static void visit_stack(const struct nbt *tag, int64_t boxes, const struct stack_visitor *visitor)
{
	const struct nbt *count_tag = stack_count_tag(tag), *components = components_of(tag);
	double count = nbt_is_number(count_tag) ? nbt_number(count_tag) : 1;
	struct stack stack = {.id = nbt_get_string(tag, "id"), .tag = tag};

	if (!(count >= 1) || g_str_equal(text_short_id(stack.id), "air"))
		return;
	stack.count = (int64_t)MIN(count * (double)boxes, INT32_MAX);
	if (!is_ignored(visitor->ignored, count_tag) &&
	    !is_ignored(visitor->ignored, nbt_get(tag, "id")))
		visitor->visit(&stack, visitor->data);
	if (!components || is_ignored(visitor->ignored, components))
		return;
	for (const char *const *key = contents; *key; key++) {
		const struct nbt *held = nbt_get(components, *key);

		search(held, stack.count, nbt_is(held, NBT_LIST), visitor);
	}
}

static bool is_held(const char *key)
{
	return !g_strv_contains(not_held, key) && !list_key_is_custom_data(key);
}

/* In the list of what a box holds, a stack may leave out a count of 1. */
static void search(const struct nbt *tag, int64_t boxes, bool count_optional,
		   const struct stack_visitor *visitor)
{
	if ((!nbt_is(tag, NBT_COMPOUND) && !nbt_is(tag, NBT_LIST)) ||
	    is_ignored(visitor->ignored, tag))
		return;
	if (stack_is(tag) || (count_optional && nbt_get_string(tag, "id"))) {
		visit_stack(tag, boxes, visitor);
		return;
	}
	for (uint32_t i = 0; i < tag->count; i++)
		if (tag->type == NBT_LIST || is_held(tag->members[i].key))
			search(nbt_child(tag, i), boxes, count_optional, visitor);
}

/* Nobody can take the item of a display, or that of an arrow that a mob has shot. */
static bool only_shows_item(const struct nbt *holder, const char *type)
{
	const struct nbt *pickup = nbt_get(holder, "pickup");

	return g_str_equal(text_short_id(type), "item_display") ||
	       (nbt_is_number(pickup) && nbt_number(pickup) != 1);
}

void stacks_visit(const struct nbt *holder, const char *type, const struct stack_visitor *visitor)
{
	if (!nbt_is(holder, NBT_COMPOUND) || is_ignored(visitor->ignored, holder) ||
	    only_shows_item(holder, type))
		return;
	for (uint32_t i = 0; i < holder->count; i++)
		if (is_held(holder->members[i].key))
			search(holder->members[i].value, 1, false, visitor);
}

static uint64_t mix(uint64_t hash, const void *bytes, size_t length)
{
	return XXH3_64bits_withSeed(bytes, length, hash);
}

/* An empty compound hashes to 0, as an absent one does. `skipped` is NULL or names of members. */
static uint64_t hash_tag(const struct nbt *tag, const char *const *skipped, GHashTable *ignored)
{
	uint64_t hash = 0;

	if (!tag || is_ignored(ignored, tag))
		return 0;
	if (tag->type == NBT_STRING)
		return mix(tag->type, tag->text, strlen(tag->text));
	if (nbt_is_number(tag))
		return mix(tag->type, &tag->integer, sizeof(tag->integer));
	for (uint32_t i = 0; i < tag->count; i++) {
		const char *key = tag->type == NBT_COMPOUND ? tag->members[i].key : "";
		uint64_t child = 0;

		if (!skipped || !g_strv_contains(skipped, key))
			child = hash_tag(nbt_child(tag, i), NULL, ignored);
		if (child)
			hash = mix(mix(hash, key, strlen(key)), &child, sizeof(child));
	}
	return hash;
}

uint64_t stack_components_hash(const struct nbt *tag, GHashTable *ignored)
{
	return hash_tag(components_of(tag), contents, ignored);
}
