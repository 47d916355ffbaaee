/* `summon` creates an entity. */
#include <math.h>

#include "registry/id_families.h"
#include "sandbox/command/args/coordinates.h"
#include "sandbox/command/reply.h"
#include "sandbox/command/resolve_text.h"
#include "sandbox/world/spawn.h"

#define FRAME_FROM_CENTER 0.46875

/* An item frame hangs on the side of its block that it faces away from, unless NBT places it. */
static void hang_frame(struct entity *frame)
{
	/* By Facing: down, up, north, south, west and east. */
	static const struct {
		int axis, sign;
		float yaw, pitch;
	} facings[] = {{1, -1, 0, 90}, {1, 1, 0, -90}, {2, -1, 180, 0},
		       {2, 1, 0, 0},   {0, -1, 90, 0}, {0, 1, 270, 0}};
	double facing = entity_number(frame, "Facing", 0);
	size_t index = facing >= 0 && facing < 6 ? (size_t)facing : 0;
	double pos[3];

	if (nbt_get(frame->data, "block_pos") || nbt_get(frame->data, "TileX"))
		return;
	for (int axis = 0; axis < 3; axis++)
		pos[axis] = floor(frame->pos[axis]) + 0.5;
	pos[facings[index].axis] -= facings[index].sign * FRAME_FROM_CENTER;
	entity_set_pos(frame, pos);
	frame->yaw = facings[index].yaw;
	frame->pitch = facings[index].pitch;
}

static bool summon(struct call *call, GError **error)
{
	const struct arg *data = call_arg(call, "nbt");
	g_autoptr(GError) cause = NULL;
	g_autofree char *name = NULL;
	struct entity *entity;
	double pos[3];

	call_position(call, "pos", pos);
	if (!position_is_valid(pos))
		return call_fail(call, "Invalid position for summon");
	entity = entity_spawn(call->world, call_text(call, "type"), call->source->dimension, pos,
			      data ? data->nbt : NULL, &cause);
	if (entity && names_include("item_frame glow_item_frame", entity->type))
		hang_frame(entity);
	if (entity)
		return resolve_entity_text(call, entity, error) &&
		       call_succeed(call, 1, "Summoned new %s", target_name(entity, &name));
	if (error_is(cause, ERROR_REFUSED))
		return call_fail(call, "Unable to summon entity due to duplicate UUIDs");
	g_propagate_error(error, g_steal_pointer(&cause));
	return false;
}

const struct form summon_forms[] = {
	{"summon <type:entity_type> [<pos:vec3>] [<nbt:compound>]", summon, 0},
	{0},
};
