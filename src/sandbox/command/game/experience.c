/* `experience` and `xp` read and change a player's points and levels. */
#include "sandbox/command/reply.h"
#include "sandbox/command/selection.h"
#include "sandbox/world/player.h"

static bool in_levels(const struct call *call)
{
	return call_integer(call, "unit", 0) == 1;
}

/* Adds the amount if the variant is true, and otherwise sets it. */
TARGETS_FORM(experience_change, players)
{
	int32_t amount = (int32_t)call_integer(call, "amount", 0);
	bool adds = call->variant, any = false;

	for (size_t i = 0; i < players->len; i++) {
		struct player *player = ((struct entity *)players->pdata[i])->player;

		if (in_levels(call))
			player_set_level(player, (int64_t)amount + (adds ? player->xp_levels : 0));
		else if (adds)
			player_give_xp(player, amount);
		else if (amount < player_level_cost(player->xp_levels))
			player->xp_bar =
				(float)amount / (float)player_level_cost(player->xp_levels);
		else
			continue;
		any = true;
	}
	if (!any)
		return call_fail(call, "Cannot set experience points above the maximum points for "
				       "the player's current level");
	return call_succeed(call, players->len, "%s %d experience %s %s %s", adds ? "Gave" : "Set",
			    amount, in_levels(call) ? "levels" : "points", adds ? "to" : "on",
			    label_of_entities(players, "players").text);
}

static bool experience_query(struct call *call, GError **error)
{
	struct entity *entity;

	if (!call_entity(call, "target", &entity, error))
		return false;
	if (!entity)
		return true;

	int32_t amount =
		in_levels(call) ? entity->player->xp_levels : player_bar_points(entity->player);

	return call_succeed(call, amount, "%s has %d experience %s", entity->holder, amount,
			    in_levels(call) ? "levels" : "points");
}

#define ADD " add <targets:players> <amount:int> [<unit:points|levels>]"
#define SET " set <targets:players> <amount:int(0..2147483647)> [<unit:points|levels>]"
#define QUERY " query <target:player> <unit:points|levels>"

const struct form experience_forms[] = {
	{"experience" ADD, experience_change, true},
	{"experience" SET, experience_change, false},
	{"experience" QUERY, experience_query, 0},
	{"xp" ADD, experience_change, true},
	{"xp" SET, experience_change, false},
	{"xp" QUERY, experience_query, 0},
	{0},
};
