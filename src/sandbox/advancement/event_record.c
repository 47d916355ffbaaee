#include "sandbox/advancement/event_record.h"

#include "registry/id_families.h"
#include "sandbox/world/stack.h"
#include "sandbox/world/statistics.h"

/* Returns false if the target is no interaction entity. */
static bool record_click(const struct world *world, const struct entity *player,
			 struct entity *target, const char *key)
{
	struct nbt *click;

	if (!target || !names_include("interaction", target->type))
		return false;
	click = nbt_set(target->data, key, nbt_new(NBT_COMPOUND));
	nbt_set(click, "player", nbt_new_uuid(player->uuid));
	nbt_set(click, "timestamp", nbt_new_integer(NBT_LONG, world->game_time));
	return true;
}

static void count(struct world *world, struct entity *player, const char *kind, const char *id,
		  int32_t amount)
{
	if (id && amount > 0)
		statistic_add(world, player, kind, id, amount);
}

void event_record(struct world *world, enum event_note note, struct entity *player,
		  const struct player_event *event, struct entity *target)
{
	const char *item = event->stack ? stack_id(event->stack) : NULL;
	const char *type = target ? target->type : event->entity;
	int32_t items = event->stack ? stack_count(event->stack) : 0;
	int32_t tenths = event->has_amount ? damage_tenths(event->amount) : 0;

	switch (note) {
	case NOTE_NOTHING:
		break;
	case NOTE_USED:
		count(world, player, "used", item, 1);
		break;
	case NOTE_PLACED:
		count(world, player, "used", item ? item : event->block, 1);
		break;
	case NOTE_MINED:
		count(world, player, "mined", event->block,
		      player->player->game_mode != MODE_CREATIVE);
		break;
	case NOTE_CRAFTED:
		count(world, player, "crafted", item, items);
		break;
	case NOTE_PICKED_UP:
		count(world, player, "picked_up", item, items);
		break;
	case NOTE_DROPPED:
		count(world, player, "dropped", item, items);
		count(world, player, "custom", "drop", 1);
		break;
	case NOTE_JUMP:
		count(world, player, "custom", "jump", 1);
		break;
	case NOTE_INTERACTION:
		record_click(world, player, target, "interaction");
		break;
	case NOTE_ATTACK:
		if (!record_click(world, player, target, "attack"))
			count(world, player, "custom", "damage_dealt", tenths);
		break;
	case NOTE_HURT:
		count(world, player, "custom", "damage_taken", tenths);
		break;
	case NOTE_KILL:
		statistics_count_kill(world, player, type);
		break;
	case NOTE_KILLED:
		count(world, player, "killed_by", type, 1);
		break;
	}
}
