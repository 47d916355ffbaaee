/* A player's own settings: gamemode and spawnpoint. */
#include <math.h>

#include "base/number.h"
#include "sandbox/command/targets.h"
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
	g_autoptr(GPtrArray) targets = targets_players(call, "targets", error);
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

static bool spawnpoint(struct call *call, GError **error)
{
	g_autoptr(GPtrArray) targets = targets_players(call, "targets", error);
	struct cell_pos cell = call_cell(call, "pos");
	g_autoptr(GString) angle = g_string_new(NULL);
	g_autofree char *who = NULL;
	float yaw = (float)call_real(call, "angle", 0), pitch;

	if (!targets || targets->len == 0)
		return targets != NULL;
	if (call_arg(call, "rotation"))
		call_rotation(call, "rotation", &yaw, &pitch);
	yaw = remainderf(yaw, 360);
	for (guint i = 0; i < targets->len; i++)
		((struct entity *)targets->pdata[i])->player->spawn = (struct spawn_point){
			.set = true,
			.forced = true,
			.dimension = cell.dimension,
			.pos = {cell.x, cell.y, cell.z},
			.angle = yaw,
		};
	number_append_java(angle, yaw, true);
	who = targets->len == 1 ? entity_name(targets->pdata[0])
				: g_strdup_printf("%u players", targets->len);
	return call_succeed(call, (int32_t)targets->len,
			    "Set spawn point to %d, %d, %d [%s] in %s for %s", cell.x, cell.y,
			    cell.z, angle->str, cell.dimension, who);
}

const struct form gamemode_forms[] = {
	{"gamemode <mode:survival|creative|adventure|spectator> [<targets:players>]", gamemode, 0},
	{"spawnpoint [<targets:players>] [<pos:block_pos>] [<rotation:rotation>]", spawnpoint, 0},
	{"spawnpoint <targets:players> <pos:block_pos> <angle:real>", spawnpoint, 0},
	{0},
};
