/* `ride` mounts and dismounts entities. */
#include "sandbox/command/reply.h"
#include "sandbox/command/selection.h"

static bool ride_mount(struct call *call, GError **error)
{
	g_autofree char *name = NULL, *other = NULL;
	struct entity *rider, *vehicle = NULL;

	if (!call_entity(call, "target", &rider, error) ||
	    (rider && !call_entity(call, "vehicle", &vehicle, error)))
		return false;
	if (!vehicle)
		return true;
	if (rider->vehicle)
		return call_fail(call, "%s is already riding %s", target_name(rider, &name),
				 target_name(rider->vehicle, &other));
	if (vehicle->player)
		return call_fail(call, "Players can't be ridden");
	if (entity_carries(rider, vehicle))
		return call_fail(call, "Can't mount entity on itself or any of its passengers");
	if (rider->dimension != vehicle->dimension)
		return call_fail(call, "Can't ride entity in different dimension");
	if (vehicle->type == id_of("marker") || !entity_mount(rider, vehicle))
		return call_fail(call, "%s couldn't start riding %s", target_name(rider, &name),
				 target_name(vehicle, &other));
	return call_succeed(call, 1, "%s started riding %s", target_name(rider, &name),
			    target_name(vehicle, &other));
}

static bool ride_dismount(struct call *call, GError **error)
{
	g_autofree char *name = NULL, *other = NULL;
	struct entity *rider, *vehicle;

	if (!call_entity(call, "target", &rider, error))
		return false;
	if (!rider)
		return true;
	vehicle = rider->vehicle;
	if (!vehicle)
		return call_fail(call, "%s is not riding any vehicle", target_name(rider, &name));
	entity_mount(rider, NULL);
	return call_succeed(call, 1, "%s stopped riding %s", target_name(rider, &name),
			    target_name(vehicle, &other));
}

const struct form ride_forms[] = {
	{"ride <target:entity> mount <vehicle:entity>", ride_mount, 0},
	{"ride <target:entity> dismount", ride_dismount, 0},
	{0},
};
