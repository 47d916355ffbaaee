/* `gamemode` and `defaultgamemode` set game modes. The choices follow enum game_mode. */
#include "sandbox/command/reply.h"
#include "sandbox/command/selection.h"
#include "sandbox/world/player.h"

static bool gamemode(struct call *call, GError **error)
{
	g_autoptr(GPtrArray) targets = call_players(call, "targets", error);
	enum game_mode mode = (enum game_mode)call_integer(call, "mode", 0);
	int32_t changed = 0;

	if (!targets || targets->len == 0)
		return targets != NULL;
	for (guint i = 0; i < targets->len; i++) {
		struct entity *entity = targets->pdata[i];
		struct player *player = entity->player;
		bool own = entity == call->source->self;

		if (player->game_mode == mode)
			continue;
		player->previous_game_mode = player->game_mode;
		player->has_previous_game_mode = true;
		player->game_mode = mode;
		if (mode == MODE_SPECTATOR)
			entity_mount(entity, NULL);
		if (call_wants_reply(call))
			call_reply(call, "Set %s%s game mode to %s Mode",
				   own ? "own" : entity->holder, own ? "" : "'s",
				   label_of(game_mode_names[mode]).text);
		changed++;
	}
	call_end(call, true, changed);
	return true;
}

static bool default_mode_set(struct call *call, GError **error G_GNUC_UNUSED)
{
	enum game_mode mode = call_integer(call, "mode", 0);

	call->world->default_game_mode = mode;
	return call_succeed(call, 0, "The default game mode is now %s Mode",
			    label_of(game_mode_names[mode]).text);
}

const struct form gamemode_forms[] = {
	{"gamemode <mode:survival|creative|adventure|spectator> [<targets:players>]", gamemode, 0},
	{"defaultgamemode <mode:survival|creative|adventure|spectator>", default_mode_set, 0},
	{0},
};
