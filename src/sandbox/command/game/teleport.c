/* `teleport`, `tp` and `rotate` move and turn entities. */
#include <math.h>

#include "sandbox/advancement/advancement.h"
#include "sandbox/command/args/angles.h"
#include "sandbox/command/args/coordinates.h"
#include "sandbox/command/reply.h"
#include "sandbox/command/selection.h"

static void set_rotation(struct entity *entity, float yaw, float pitch)
{
	entity->yaw = yaw;
	entity->pitch = CLAMP(pitch, -90, 90);
}

static void face(const struct call *call, struct entity *entity, const struct entity *faced)
{
	double from[3], to[3];
	float yaw, pitch;

	if (faced)
		entity_anchor(faced, g_strcmp0(call_text(call, "anchor"), "eyes") == 0, to);
	else
		call_position(call, "facing", to);
	entity_anchor(entity, call->source->from_eyes, from);
	rotation_towards(from, to, &yaw, &pitch);
	set_rotation(entity, yaw, pitch);
}

struct transfer {
	struct entity *player;
	struct player_event event;
};

static void note_transfers(GArray *transfers, struct entity *entity, const char *to)
{
	const struct transfer transfer = {
		entity, {.type = "changed_dimension", .from = entity->dimension, .to = to}};

	if (entity->player && entity->dimension != to)
		g_array_append_val(transfers, transfer);
	for (guint i = 0; i < entity_rider_count(entity); i++)
		note_transfers(transfers, entity->passengers->pdata[i], to);
}

static void relocate(struct call *call, struct entity *entity, const char *dimension,
		     const double pos[3], GArray *transfers)
{
	note_transfers(transfers, entity, dimension);
	entity_mount(entity, NULL);
	entity_move(call->world, entity, dimension, pos);
}

/* Events are raised after every move, since a reward could remove a target yet to be moved. */
static bool raise_events(struct call *call, const GArray *transfers, GError **error)
{
	for (guint i = 0; i < transfers->len; i++) {
		const struct transfer *transfer = &g_array_index(transfers, struct transfer, i);

		if (!event_notify(call->sandbox, transfer->player, &transfer->event, error))
			return false;
	}
	return true;
}

static bool reply_with_position(struct call *call, const GPtrArray *targets, const double pos[3])
{
	char text[3][G_ASCII_DTOSTR_BUF_SIZE];
	g_autofree char *name = NULL;

	return call_succeed(call, (int32_t)targets->len, "Teleported %s to %s, %s, %s",
			    targets_name(targets, &name),
			    g_ascii_formatd(text[0], sizeof(text[0]), "%f", pos[0]),
			    g_ascii_formatd(text[1], sizeof(text[1]), "%f", pos[1]),
			    g_ascii_formatd(text[2], sizeof(text[2]), "%f", pos[2]));
}

TARGETS_FORM(teleport_to_position, targets)
{
	g_autoptr(GArray) transfers = g_array_new(FALSE, FALSE, sizeof(struct transfer));
	struct entity *faced = NULL;
	double pos[3];
	float yaw, pitch;

	if (call_arg(call, "watched") && !call_entity(call, "watched", &faced, error))
		return false;
	if (call_arg(call, "watched") && !faced)
		return true;
	call_position(call, "location", pos);
	call_rotation(call, "rotation", &yaw, &pitch);
	if (!position_is_valid(pos))
		return call_fail(call, "Invalid position for teleport");
	for (guint i = 0; i < targets->len; i++) {
		struct entity *entity = targets->pdata[i];

		relocate(call, entity, call->source->dimension, pos, transfers);
		if (call_arg(call, "rotation"))
			set_rotation(entity, angle_wrap(yaw), angle_wrap(pitch));
		else if (faced || call_arg(call, "facing"))
			face(call, entity, faced);
	}
	return raise_events(call, transfers, error) && reply_with_position(call, targets, pos);
}

TARGETS_FORM(teleport_to_entity, targets)
{
	g_autoptr(GArray) transfers = g_array_new(FALSE, FALSE, sizeof(struct transfer));
	g_autofree char *name = NULL, *place = NULL;
	struct entity *destination;

	if (!call_entity(call, "destination", &destination, error))
		return false;
	if (!destination)
		return true;
	if (!position_is_valid(destination->pos))
		return call_fail(call, "Invalid position for teleport");

	/* This is a copy, since the destination may ride one of the targets. */
	const struct entity there = *destination;

	for (guint i = 0; i < targets->len; i++) {
		relocate(call, targets->pdata[i], there.dimension, there.pos, transfers);
		set_rotation(targets->pdata[i], angle_wrap(there.yaw), angle_wrap(there.pitch));
	}
	if (!raise_events(call, transfers, error))
		return false;
	return call_succeed(call, (int32_t)targets->len, "Teleported %s to %s",
			    targets_name(targets, &name), target_name(destination, &place));
}

static bool rotate(struct call *call, GError **error)
{
	g_autofree char *name = NULL;
	struct entity *target, *faced = NULL;
	float yaw, pitch;

	if (!call_entity(call, "target", &target, error))
		return false;
	if (!target)
		return true;
	if (call_arg(call, "watched") && !call_entity(call, "watched", &faced, error))
		return false;
	if (call_arg(call, "watched") && !faced)
		return true;
	if (call_arg(call, "rotation")) {
		call_rotation(call, "rotation", &yaw, &pitch);
		set_rotation(target, yaw, fmodf(pitch, 360));
	} else {
		face(call, target, faced);
	}
	return call_succeed(call, 1, "Rotated %s", target_name(target, &name));
}

#define FACING_POSITION "facing <facing:vec3>"
#define FACING_ENTITY "facing entity <watched:entity> [<anchor:eyes|feet>]"

/* clang-format off */
/* Coordinates come first, since a number is also a player's name. */
#define TELEPORT_FORMS(root) \
	{root " <location:vec3>", teleport_to_position, 0}, \
	{root " <destination:entity>", teleport_to_entity, 0}, \
	{root " <targets:entities> <location:vec3> [<rotation:rotation>]", teleport_to_position, 0}, \
	{root " <targets:entities> <location:vec3> " FACING_POSITION, teleport_to_position, 0}, \
	{root " <targets:entities> <location:vec3> " FACING_ENTITY, teleport_to_position, 0}, \
	{root " <targets:entities> <destination:entity>", teleport_to_entity, 0}
/* clang-format on */

const struct form teleport_forms[] = {
	TELEPORT_FORMS("teleport"),
	TELEPORT_FORMS("tp"),
	{"rotate <target:entity> <rotation:rotation>", rotate, 0},
	{"rotate <target:entity> " FACING_POSITION, rotate, 0},
	{"rotate <target:entity> " FACING_ENTITY, rotate, 0},
	{0},
};
