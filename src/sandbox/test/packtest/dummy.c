#include "sandbox/test/packtest/dummy.h"

#include "sandbox/advancement/action.h"
#include "sandbox/advancement/event.h"
#include "sandbox/command/args/coordinates.h"
#include "sandbox/command/selection.h"
#include "sandbox/world/slots.h"
#include "sandbox/world/spawn.h"

#define PICKUP_DELAY 40
#define DROP_BELOW_EYES 0.3

struct entity *dummy_spawn(struct world *world, const char *name, const struct source *source,
			   GError **error)
{
	struct entity *dummy = player_join(world, name, error);

	if (!dummy)
		return NULL;
	entity_move(world, dummy, source->dimension, source->pos);
	dummy->yaw = source->yaw;
	dummy->pitch = source->pitch;
	nbt_set(dummy->data, "OnGround", nbt_new_integer(NBT_BYTE, 1));
	return dummy;
}

static bool spawn(struct call *call, GError **error)
{
	const char *name = call_arg(call, "targets")->selector->player;

	if (!name || entity_find_player(call->world, name))
		return call_fail(call, "A new dummy needs a name that no player has");
	return dummy_spawn(call->world, name, call->source, error) &&
	       call_succeed(call, 1, "Spawned %s", name);
}

TARGETS_FORM(leave, dummies)
{
	action_leave(call->sandbox, dummies->pdata[0]);
	player_leave(call->world, dummies->pdata[0]);
	return call_succeed(call, 1, "The dummy has left");
}

static bool set_slot(struct call *call, struct entity *dummy, int slot, const struct nbt *stack)
{
	return entity_stack_set(call->world->policy.version, dummy, slot, stack);
}

TARGETS_FORM(swap, dummies)
{
	struct entity *dummy = dummies->pdata[0];
	g_autoptr(nbt_t) main_hand = NULL;
	g_autoptr(nbt_t) off_hand = NULL;

	entity_stack_get(dummy, SLOT_MAINHAND, &main_hand);
	entity_stack_get(dummy, SLOT_OFFHAND, &off_hand);
	set_slot(call, dummy, SLOT_MAINHAND, off_hand);
	set_slot(call, dummy, SLOT_OFFHAND, main_hand);
	return call_succeed(call, 1, "The dummy has swapped hands");
}

TARGETS_FORM(select_slot, dummies)
{
	struct entity *dummy = dummies->pdata[0];

	dummy->player->selected_slot = (int32_t)call_integer(call, "slot", 1) - 1;
	return call_succeed(call, 1, "The dummy has selected a slot");
}

enum click {
	USE,
	ATTACK
};

TARGETS_FORM(click, dummies)
{
	struct entity *target;

	if (!call_entity(call, "entity", &target, error))
		return false;
	if (!target)
		return true;
	call_end(call, true, 1);
	if (call->variant == USE)
		return action_use_entity(call->sandbox, dummies->pdata[0], target, error);
	return action_attack(call->sandbox, dummies->pdata[0], target, error);
}

TARGETS_FORM(use_item, dummies)
{
	call_end(call, true, 1);
	return action_use_item(call->sandbox, dummies->pdata[0], error);
}

TARGETS_FORM(use_block, dummies)
{
	call_end(call, true, 1);
	return action_use_block(call->sandbox, dummies->pdata[0], call_cell(call, "pos"), error);
}

TARGETS_FORM(mine, dummies)
{
	call_end(call, true, 1);
	return action_mine(call->sandbox, dummies->pdata[0], call_cell(call, "pos"), error);
}

TARGETS_FORM(jump, dummies)
{
	if (call->sandbox->engine->packtest)
		call->sandbox->engine->packtest->jumped = true;
	action_jump(call->sandbox, dummies->pdata[0]);
	return call_succeed(call, 1, "The dummy has jumped");
}

/* The item leaves the hand just below the eyes, and in the game would fly on from there. */
TARGETS_FORM(drop, dummies)
{
	struct entity *dummy = dummies->pdata[0];
	g_autoptr(nbt_t) held = NULL;
	g_autoptr(nbt_t) dropped = NULL;
	g_autoptr(nbt_t) kept = NULL;
	g_autoptr(nbt_t) data = nbt_new(NBT_COMPOUND);
	struct player_event event = {.type = "item_dropped"};
	double eyes[3];

	entity_stack_get(dummy, SLOT_MAINHAND, &held);
	if (!held)
		return call_fail(call, "The dummy holds nothing");
	event.stack = dropped = stack_resized(held, call_arg(call, "all") ? stack_count(held) : 1);
	kept = stack_resized(held, stack_count(held) - stack_count(dropped));
	set_slot(call, dummy, SLOT_MAINHAND, kept);
	nbt_set(data, "Item", stack_save(call->world->policy.version, dropped));
	nbt_set(data, "Thrower", nbt_new_uuid(dummy->uuid));
	nbt_set(data, "PickupDelay", nbt_new_integer(NBT_SHORT, PICKUP_DELAY));
	entity_anchor(dummy, true, eyes);
	eyes[1] -= DROP_BELOW_EYES;
	return entity_spawn(call->world, id_of("item"), dummy->dimension, eyes, data, error) &&
	       event_raise(call->sandbox, dummy, &event, error) &&
	       call_succeed(call, 1, "The dummy has dropped an item");
}

enum gait {
	SNEAK,
	SPRINT
};

TARGETS_FORM(set_gait, dummies)
{
	struct player *player = ((struct entity *)dummies->pdata[0])->player;
	bool *flag = call->variant == SNEAK ? &player->sneaking : &player->sprinting;
	bool on = call_integer(call, "on", true);

	if (*flag == on)
		return call_fail(call, "Nothing changed");
	*flag = on;
	return call_succeed(call, 1, "The dummy has changed its gait");
}

#define DUMMY(action) "dummy <targets:player> " action

const struct form packtest_dummy_forms[] = {
	{DUMMY("spawn"), spawn, 0},
	{DUMMY("leave"), leave, 0},
	{DUMMY("jump"), jump, 0},
	{DUMMY("sneak [<on:bool>]"), set_gait, SNEAK},
	{DUMMY("sprint [<on:bool>]"), set_gait, SPRINT},
	{DUMMY("swap"), swap, 0},
	{DUMMY("selectslot <slot:int(1..9)>"), select_slot, 0},
	{DUMMY("use item"), use_item, 0},
	{DUMMY("use block <pos:vec3> [<side:down|up|north|south|west|east>]"), use_block, 0},
	{DUMMY("use entity <entity:entity> [<pos:vec3>]"), click, USE},
	{DUMMY("attack <entity:entity>"), click, ATTACK},
	{DUMMY("mine <pos:block_pos>"), mine, 0},
	{DUMMY("respawn"), call_unsupported, 0},
	{DUMMY("drop [<all:all>]"), drop, 0},
	{0},
};
