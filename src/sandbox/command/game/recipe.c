/* `recipe` unlocks recipes for players and locks them again. */
#include "sandbox/advancement/advancement.h"
#include "sandbox/command/reply.h"
#include "sandbox/command/selection.h"
#include "sandbox/world/player.h"

enum {
	TAKE,
	GIVE
};

TARGETS_FORM(recipe, players)
{
	const char *id = call_text(call, "recipe");
	struct player_event event = {.type = "recipe_unlocked", .recipe = id};
	int32_t count = 0;

	for (size_t i = 0; i < players->len; i++) {
		struct entity *player = players->pdata[i];
		GHashTable *known = player->player->recipes;

		if (!id) {
			count += (int32_t)g_hash_table_size(known);
			g_hash_table_remove_all(known);
		} else if (call->variant == TAKE) {
			count += g_hash_table_remove(known, id);
		} else if (g_hash_table_add(known, (char *)id)) {
			count++;
			if (!event_notify(call->sandbox, player, &event, error))
				return false;
		}
	}
	if (count == 0)
		return call_fail(call, call->variant == GIVE ? "No new recipes were learned"
							     : "No recipes could be forgotten");
	return call_succeed(call, count,
			    call->variant == GIVE ? "Unlocked %d recipe(s) for %s"
						  : "Took %d recipe(s) from %s",
			    id ? 1 : count, label_of_entities(players, "players").text);
}

const struct form recipe_forms[] = {
	{"recipe give <targets:players> *", call_unsupported, 0},
	{"recipe give <targets:players> <recipe:id>", recipe, GIVE},
	{"recipe take <targets:players> *", recipe, TAKE},
	{"recipe take <targets:players> <recipe:id>", recipe, TAKE},
	{0},
};
