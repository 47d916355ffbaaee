#include "sandbox/advancement/action.h"

#include "registry/id_families.h"
#include "sandbox/advancement/event.h"
#include "sandbox/world/slots.h"
#include "sandbox/world/statistics.h"

static struct nbt *held_stack(const struct entity *player)
{
	struct nbt *stack = NULL;

	entity_stack_get(player, SLOT_MAINHAND, &stack);
	return stack;
}

static bool click(struct sandbox *sandbox, struct entity *player, struct entity *target,
		  struct player_event event, const char *unmodelled, GError **error)
{
	g_autoptr(nbt_t) held = held_stack(player);

	event.stack = held;
	event.entity = target->type;
	event.target = target->holder;
	return (names_include("interaction", target->type) ||
		sandbox_unsupported(sandbox, unmodelled, error)) &&
	       event_raise(sandbox, player, &event, error);
}

bool action_attack(struct sandbox *sandbox, struct entity *player, struct entity *target,
		   GError **error)
{
	const struct player_event event = {
		.type = "player_hurt_entity", .has_amount = true, .amount = 1};

	return click(sandbox, player, target, event, "the harm of a player's attack", error);
}

bool action_use_entity(struct sandbox *sandbox, struct entity *player, struct entity *target,
		       GError **error)
{
	const struct player_event event = {.type = "player_interacted_with_entity"};

	return click(sandbox, player, target, event, "what an entity does when it is used", error);
}

bool action_use_item(struct sandbox *sandbox, struct entity *player, GError **error)
{
	g_autoptr(nbt_t) held = held_stack(player);
	const struct player_event event = {.type = "using_item", .stack = held};

	if (!held)
		return true;
	/* These do nothing else while the player rides nothing, which is why packs hand them out.
	 */
	if (names_include("*_on_a_stick", stack_id(held))) {
		statistic_add(sandbox->world, player, "used", stack_id(held), 1);
		return true;
	}
	return sandbox_unsupported(sandbox, "what an item does when it is used", error) &&
	       event_raise(sandbox, player, &event, error);
}

static bool raise_at(struct sandbox *sandbox, struct entity *player, const char *type,
		     struct cell_pos pos, GError **error)
{
	g_autoptr(nbt_t) held = held_stack(player);
	const struct player_event event = {.type = type,
					   .stack = held,
					   .block = block_state_id(block_get(sandbox->world, pos)),
					   .has_pos = true,
					   .pos = {pos.x, pos.y, pos.z}};

	return event_raise(sandbox, player, &event, error);
}

bool action_use_block(struct sandbox *sandbox, struct entity *player, struct cell_pos pos,
		      GError **error)
{
	return sandbox_unsupported(sandbox, "what a block does when it is used", error) &&
	       raise_at(sandbox, player, "item_used_on_block", pos, error);
}

bool action_mine(struct sandbox *sandbox, struct entity *player, struct cell_pos pos,
		 GError **error)
{
	if (block_state_is_air(block_get(sandbox->world, pos)))
		return true;
	return (player->player->game_mode == MODE_CREATIVE ||
		sandbox_unsupported(sandbox, "the drops of a mined block", error)) &&
	       raise_at(sandbox, player, "block_broken", pos, error);
}

void action_jump(struct sandbox *sandbox, struct entity *player)
{
	statistic_add(sandbox->world, player, "custom", "jump", 1);
}

void action_leave(struct sandbox *sandbox, struct entity *player)
{
	statistic_add(sandbox->world, player, "custom", "leave_game", 1);
}
