/* `summon` creates an entity. */
#include "sandbox/command/args/coordinates.h"
#include "sandbox/command/reply.h"
#include "sandbox/command/resolve_text.h"
#include "sandbox/world/spawn.h"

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
