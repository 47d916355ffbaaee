/* `gamemode` and `defaultgamemode` set game modes. The choices follow enum game_mode. */
#include "sandbox/command/selection.h"
#include "sandbox/world/player.h"

static void tell_mode(struct call *call, const struct entity *entity)
{
	const char *mode = game_mode_names[entity->player->game_mode];
	bool own = entity == call->source->self;

	if (call_wants_reply(call))
		call_reply(call, "Set %s%s game mode to %c%s Mode", own ? "own" : entity->holder,
			   own ? "" : "'s", g_ascii_toupper(mode[0]), mode + 1);
}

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

		if (player->game_mode == mode)
			continue;
		player->previous_game_mode = player->game_mode;
		player->has_previous_game_mode = true;
		player->game_mode = mode;
		if (mode == MODE_SPECTATOR)
			entity_mount(entity, NULL);
		tell_mode(call, entity);
		changed++;
	}
	call_end(call, true, changed);
	return true;
}

static bool default_mode_set(struct call *call, GError **error G_GNUC_UNUSED)
{
	static const char *const words[] = {"Survival", "Creative", "Adventure", "Spectator"};
	enum game_mode mode = call_integer(call, "mode", 0);

	call->world->default_game_mode = mode;
	return call_succeed(call, 0, "The default game mode is now %s Mode", words[mode]);
}

const struct form gamemode_forms[] = {
	{"gamemode <mode:survival|creative|adventure|spectator> [<targets:players>]", gamemode, 0},
	{"defaultgamemode <mode:survival|creative|adventure|spectator>", default_mode_set, 0},
	{0},
};
