/* `give` and `clear` add items to players and remove them. */
#include "sandbox/command/args/item.h"
#include "sandbox/command/args/item_predicate.h"
#include "sandbox/command/reply.h"
#include "sandbox/command/selection.h"
#include "sandbox/loot/loot.h"

#define GIVE_STACK_LIMIT 100

/* What does not fit falls at the player's feet. */
static bool drop(struct world *world, const struct entity *player, const struct nbt *stack,
		 int32_t count, GError **error)
{
	for (int32_t limit = stack_limit(stack); count > 0; count -= limit) {
		g_autoptr(nbt_t) part = stack_resized(stack, MIN(count, limit));

		if (!loot_drop(world, player->dimension, player->pos, part, player, error))
			return false;
	}
	return true;
}

TARGETS_FORM(give, players)
{
	int32_t count = (int32_t)call_integer(call, "count", 1);
	g_autoptr(nbt_t) stack = call_stack(call, count);
	int32_t most = stack_limit(stack) * GIVE_STACK_LIMIT;

	if (count > most)
		return call_fail(call, "Can't give more than %d of [%s]", most,
				 label_of(stack_id(stack)).text);
	for (size_t i = 0; stack && i < players->len; i++) {
		struct entity *player = players->pdata[i];
		int32_t left = player_give(player, stack);

		if (player->player->game_mode != MODE_CREATIVE &&
		    !drop(call->world, player, stack, left, error))
			return false;
		if (left < count && !call_inventory_changed(call, player, stack, error))
			return false;
	}
	return call_succeed(call, players->len, "Gave %d [%s] to %s", count,
			    label_of(stack_id(stack)).text,
			    label_of_entities(players, "players").text);
}

/* Adds to *total how many items were removed or, if `most` is 0, how many match. */
static bool clear_player(struct call *call, struct entity *player, int32_t most, int64_t *total,
			 GError **error)
{
	static const int worn[] = {SLOT_FEET,	 SLOT_LEGS, SLOT_CHEST, SLOT_HEAD,
				   SLOT_OFFHAND, SLOT_BODY, SLOT_SADDLE};
	int32_t left = most;

	for (size_t i = 0; i < PLAYER_SLOTS + G_N_ELEMENTS(worn); i++) {
		int slot = i < PLAYER_SLOTS ? (int)i : worn[i - PLAYER_SLOTS];
		g_autoptr(nbt_t) stack = NULL;
		bool passes;

		entity_stack_get(player, slot, &stack);
		if (!call_item_matches(call, stack, &passes, error))
			return false;
		if (!passes)
			continue;

		int32_t taken = MIN(left, stack_count(stack));
		g_autoptr(nbt_t) rest = stack_resized(stack, stack_count(stack) - taken);

		entity_stack_set(call->world->policy.version, player, slot, rest);
		left -= taken;
		*total += most == 0 ? stack_count(stack) : taken;
	}
	return left == most || call_inventory_changed(call, player, NULL, error);
}

TARGETS_FORM(clear, players)
{
	if (!((struct entity *)players->pdata[0])->player)
		return call_fail(call, "A player is required to run this command here");

	int32_t most = (int32_t)call_integer(call, "most", INT32_MAX);
	const char *noun = players->len == 1 ? "player " : "";
	int64_t total = 0;

	for (size_t i = 0; i < players->len; i++)
		if (!clear_player(call, players->pdata[i], most, &total, error))
			return false;

	int32_t count = (int32_t)MIN(total, INT32_MAX);

	if (count == 0)
		return call_fail(call, "No items were found on %s%s", noun,
				 label_of_entities(players, "players").text);
	if (most == 0)
		return call_succeed(call, count, "Found %d matching item(s) on %s%s", count, noun,
				    label_of_entities(players, "players").text);
	return call_succeed(call, count, "Removed %d item(s) from %s%s", count, noun,
			    label_of_entities(players, "players").text);
}

const struct form give_forms[] = {
	{"give <targets:players> <item:item> [<count:int(1..2147483647)>]", give, 0},
	{"clear [<targets:players>] [<test:item_predicate>] [<most:int(0..2147483647)>]", clear, 0},
	{0},
};
