/* `spawnpoint` and `setworldspawn` set where players respawn. */
#include <math.h>

#include "base/number.h"
#include "sandbox/command/args/coordinates.h"
#include "sandbox/command/box.h"
#include "sandbox/command/selection.h"
#include "sandbox/world/player.h"

static bool spawnpoint(struct call *call, GError **error)
{
	g_autoptr(GPtrArray) targets = call_players(call, "targets", error);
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

static bool spawn_set(struct call *call, GError **error G_GNUC_UNUSED)
{
	struct cell_pos pos = call_cell(call, "pos");
	float yaw = call_real(call, "angle", 0), pitch;

	if (pos.dimension != id_overworld() &&
	    !version_at_least(call->world->policy.version, "1.21.9"))
		return call_fail(call, "Can only set the world spawn for overworld");
	if (!cell_in_world((struct cell_pos){pos.dimension, pos.x, 0, pos.z}))
		return call_fail(call, OUT_OF_WORLD);
	if (call_arg(call, "rotation"))
		call_rotation(call, "rotation", &yaw, &pitch);
	call->world->spawn = (struct spawn_point){.set = true,
						  .dimension = pos.dimension,
						  .pos = {pos.x, pos.y, pos.z},
						  .angle = yaw};
	return call_succeed(call, 1, "Set the world spawn point to %d, %d, %d [%.1f]", pos.x, pos.y,
			    pos.z, yaw);
}

const struct form spawnpoint_forms[] = {
	{"spawnpoint [<targets:players>] [<pos:block_pos>] [<rotation:rotation>]", spawnpoint, 0},
	{"spawnpoint <targets:players> <pos:block_pos> <angle:real>", spawnpoint, 0},
	{"setworldspawn [<pos:block_pos>] [<rotation:rotation>]", spawn_set, 0},
	{"setworldspawn <pos:block_pos> <angle:real>", spawn_set, 0},
	{0},
};
