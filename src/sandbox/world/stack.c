#include "sandbox/world/stack.h"

#include <string.h>

#include "registry/items.h"
#include "registry/stacks.h"

#define FOOD_FULL 20

struct nbt *stack_new(const char *id, int32_t count, const struct nbt *components)
{
	id = id_of(id);
	if (count < 1 || strcmp(id, "minecraft:air") == 0)
		return NULL;

	struct nbt *stack = nbt_new(NBT_COMPOUND);

	nbt_set(stack, "id", nbt_new_string(id));
	nbt_set(stack, "count", nbt_new_integer(NBT_INT, count));
	if (!nbt_is(components, NBT_COMPOUND) || components->count == 0)
		return stack;

	struct nbt *copy = nbt_set(stack, "components", nbt_new(NBT_COMPOUND));

	for (size_t i = 0; i < components->count; i++) {
		const char *key = components->members[i].key;
		bool removed = *key == '!';
		g_autofree char *full = g_strconcat(removed ? "!" : "", id_of(key + removed), NULL);

		nbt_set(copy, full, nbt_copy(components->members[i].value));
	}
	return stack;
}

const char *stack_id(const struct nbt *stack)
{
	const char *id = nbt_get_string(stack, "id");

	return id_of(id ? id : "minecraft:air");
}

int32_t stack_count(const struct nbt *stack)
{
	const struct nbt *count = stack_count_tag(stack);

	if (!nbt_is_number(count))
		return stack != NULL;
	return nbt_number(count) > 0 ? (int32_t)MIN(nbt_number(count), INT32_MAX) : 0;
}

struct nbt *stack_resized(const struct nbt *stack, int32_t count)
{
	return stack_new(stack_id(stack), count, nbt_get(stack, "components"));
}

struct nbt *stack_component(const struct nbt *stack, const char *id)
{
	return nbt_get(nbt_get(stack, "components"), id);
}

int32_t stack_limit(const struct nbt *stack)
{
	const struct nbt *given = stack_component(stack, "minecraft:max_stack_size");

	if (nbt_is_number(given) && nbt_number(given) >= 1)
		return (int32_t)MIN(nbt_number(given), 99);
	if (stack_component(stack, "!minecraft:max_stack_size"))
		return 1;
	return item_stack_size(stack_id(stack));
}

struct nbt *stack_load(const struct nbt *saved)
{
	struct nbt *stack = stack_resized(saved, stack_count(saved));
	const struct nbt *tag = nbt_get(saved, "tag");

	if (stack && nbt_is(tag, NBT_COMPOUND) && tag->count > 0) {
		struct nbt *components = nbt_get_or_add(stack, "components", NBT_COMPOUND);

		nbt_set(components, STACK_CUSTOM_DATA, nbt_copy(tag));
	}
	return stack;
}

struct nbt *stack_save(const struct version *version, const struct nbt *stack)
{
	struct nbt *saved = nbt_copy(stack);

	if (version_at_least(version, "1.20.5"))
		return saved;
	nbt_free(nbt_take(saved, "count"));
	nbt_set(saved, "Count", nbt_new_integer(NBT_BYTE, stack_count(stack)));
	if (stack_component(saved, STACK_CUSTOM_DATA)) {
		struct nbt *components = nbt_get(saved, "components");

		nbt_set(saved, "tag", nbt_take(components, STACK_CUSTOM_DATA));
		if (components->count == 0)
			nbt_free(nbt_take(saved, "components"));
	}
	return saved;
}

static bool stacks_alike(const struct nbt *a, const struct nbt *b)
{
	const struct nbt *first = nbt_get(a, "components"), *second = nbt_get(b, "components");

	return g_strcmp0(nbt_get_string(a, "id"), nbt_get_string(b, "id")) == 0 &&
	       (first && second ? nbt_equal(first, second) : first == second);
}

/* Returns how many were added to `held`, which may be NULL. */
static int32_t top_up(struct nbt *held, const struct nbt *stack, int32_t count, int32_t limit)
{
	if (!held || !stacks_alike(held, stack) || stack_count(held) >= limit)
		return 0;
	count = MIN(count, limit - stack_count(held));
	nbt_set(held, "count", nbt_new_integer(NBT_INT, stack_count(held) + count));
	return count;
}

int32_t player_give(struct entity *player, const struct nbt *stack)
{
	struct nbt **slots = player->player->inventory;
	struct nbt *offhand = nbt_get(nbt_get(player->data, "equipment"), "offhand");
	int32_t left = stack_count(stack), limit = stack_limit(stack);

	left -= top_up(slots[player->player->selected_slot], stack, left, limit);
	left -= top_up(offhand, stack, left, limit);
	for (size_t i = 0; i < PLAYER_SLOTS && left > 0; i++)
		left -= top_up(slots[i], stack, left, limit);
	for (size_t i = 0; i < PLAYER_SLOTS && left > 0; i++) {
		if (!slots[i]) {
			slots[i] = stack_resized(stack, MIN(left, limit));
			left -= MIN(left, limit);
		}
	}
	return left;
}

static int32_t nutrition(const struct nbt *stack)
{
	const struct nbt *own = nbt_get(stack_component(stack, "minecraft:food"), "nutrition");

	if (nbt_is_number(own))
		return nbt_number(own) > 0 ? (int32_t)MIN(nbt_number(own), FOOD_FULL) : 0;
	return item_nutrition(stack_id(stack));
}

static bool is_like(const struct nbt *held, const struct nbt *stack)
{
	const struct nbt *wanted = nbt_get(stack, "components"),
			 *found = nbt_get(held, "components");

	return held && g_str_equal(stack_id(held), stack_id(stack)) &&
	       (!wanted || wanted->count == 0 || (found && nbt_matches(wanted, found)));
}

/* The selected slot comes first. NULL if the player has no such item. */
static struct nbt **find_slot(struct player *player, const struct nbt *stack)
{
	struct nbt **selected = &player->inventory[player->selected_slot];

	if (is_like(*selected, stack))
		return selected;
	for (size_t i = 0; i < PLAYER_SLOTS; i++)
		if (is_like(player->inventory[i], stack))
			return &player->inventory[i];
	return NULL;
}

void player_consume(struct player *player, const struct nbt *stack)
{
	struct nbt **slot = find_slot(player, stack);

	if (player->food < FOOD_FULL) {
		player->food += nutrition(slot ? *slot : stack);
		player->food = MIN(player->food, FOOD_FULL);
	}
	if (slot && stack_count(*slot) > 1)
		nbt_set(*slot, "count", nbt_new_integer(NBT_INT, stack_count(*slot) - 1));
	else if (slot)
		g_clear_pointer(slot, nbt_free);
}
