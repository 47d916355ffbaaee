/*
 * `execute` changes who runs a command and where. Most conditions are in other files.
 * Among 200 entities, `if entity` takes half the instructions by stopping at the first match.
 */
#include <math.h>
#include <string.h>

#include "sandbox/command/args/coordinates.h"
#include "sandbox/command/engine.h"
#include "sandbox/command/selection.h"
#include "sandbox/predicate/condition.h"
#include "sandbox/world/spawn.h"

enum entity_subcommand {
	AS,
	AT,
	POSITIONED_AS,
	ROTATED_AS,
	FACING_ENTITY
};
enum relation {
	VEHICLE,
	PASSENGERS,
	CONTROLLER,
	OWNER,
	ORIGIN,
	LEASHER,
	TARGET,
	ATTACKER
};

static bool run(struct call *call, G_GNUC_UNUSED GError **error)
{
	return call_continue(call, call->source);
}

static void face(struct source *source, const double target[3])
{
	double from[3];

	source_anchor(source, from);
	rotation_towards(from, target, &source->yaw, &source->pitch);
}

static void apply_entity(const struct call *call, struct entity *entity, struct source *source)
{
	double target[3];

	switch (call->variant) {
	case AS:
		source->self = entity;
		break;
	case AT:
		source_move_to(source, entity);
		break;
	case POSITIONED_AS:
		memcpy(source->pos, entity->pos, sizeof(source->pos));
		break;
	case ROTATED_AS:
		source->yaw = entity->yaw;
		source->pitch = entity->pitch;
		break;
	default:
		entity_anchor(entity, call_integer(call, "anchor", 0), target);
		face(source, target);
	}
}

static bool for_each(struct call *call, GError **error)
{
	g_autoptr(GPtrArray) entities = call_entities(call, "targets", error);

	for (guint i = 0; entities && i < entities->len; i++) {
		struct source source = *call->source;

		apply_entity(call, entities->pdata[i], &source);
		call_continue(call, &source);
	}
	return entities != NULL;
}

static bool positioned(struct call *call, G_GNUC_UNUSED GError **error)
{
	struct source source = *call->source;

	call_position(call, "pos", source.pos);
	source.from_eyes = false;
	return call_continue(call, &source);
}

static bool rotated(struct call *call, G_GNUC_UNUSED GError **error)
{
	struct source source = *call->source;

	call_rotation(call, "rotation", &source.yaw, &source.pitch);
	return call_continue(call, &source);
}

static bool facing(struct call *call, G_GNUC_UNUSED GError **error)
{
	struct source source = *call->source;
	double target[3];

	call_position(call, "pos", target);
	face(&source, target);
	return call_continue(call, &source);
}

static bool align(struct call *call, GError **error)
{
	struct source source = *call->source;
	const char *axes = call_text(call, "axes");

	for (const char *axis = axes; *axis; axis++) {
		if (*axis < 'x' || *axis > 'z' || strchr(axis + 1, *axis))
			return fail(error, ERROR_INPUT, "'%s' is not a combination of x, y and z",
				    axes);
		source.pos[*axis - 'x'] = floor(source.pos[*axis - 'x']);
	}
	return call_continue(call, &source);
}

static bool anchored(struct call *call, G_GNUC_UNUSED GError **error)
{
	struct source source = *call->source;

	source.from_eyes = call_integer(call, "anchor", 0);
	return call_continue(call, &source);
}

static double coordinate_scale(const char *dimension)
{
	return g_str_equal(dimension, "minecraft:the_nether") ? 8 : 1;
}

static bool in(struct call *call, G_GNUC_UNUSED GError **error)
{
	struct source source = *call->source;
	double scale =
		coordinate_scale(source.dimension) / coordinate_scale(call_text(call, "dimension"));

	source.dimension = call_text(call, "dimension");
	source.pos[0] *= scale;
	source.pos[2] *= scale;
	return call_continue(call, &source);
}

static bool continue_as(struct call *call, struct entity *entity)
{
	struct source source = *call->source;

	source.self = entity;
	return !entity || entity->removed || call_continue(call, &source);
}

static bool summon(struct call *call, GError **error)
{
	const struct source *source = call->source;
	const char *type = call_text(call, "type");
	struct entity *entity;

	if (type == id_player())
		return fail(error, ERROR_COMMAND, "a player cannot be summoned");
	entity = entity_spawn(call->world, type, source->dimension, source->pos, NULL, error);
	return entity && continue_as(call, entity);
}

/* The sandbox has no AI, so an entity is related only to those that its NBT names. */
static const struct nbt *related_uuid(const struct nbt *data, enum relation relation)
{
	const struct nbt *owner = nbt_get(data, "Owner"), *leash = nbt_get(data, "leash");

	switch (relation) {
	case OWNER:
		return owner;
	case ORIGIN:
		return nbt_get(data, "Thrower") ? nbt_get(data, "Thrower") : owner;
	case LEASHER:
		return nbt_get(leash ? leash : nbt_get(data, "Leash"), "UUID");
	default:
		return nbt_get(nbt_get(data, relation == TARGET ? "interaction" : "attack"),
			       "player");
	}
}

static bool on(struct call *call, G_GNUC_UNUSED GError **error)
{
	const struct entity *self = call->source->self;
	enum relation relation = call_integer(call, "relation", 0);
	guint riders = self && self->passengers ? self->passengers->len : 0;
	const struct nbt *named;
	struct uuid uuid;

	if (!self || relation == VEHICLE)
		return continue_as(call, self ? self->vehicle : NULL);
	if (relation == PASSENGERS || relation == CONTROLLER) {
		for (guint i = 0; i < (relation == CONTROLLER ? MIN(riders, 1) : riders); i++)
			continue_as(call, self->passengers->pdata[i]);
		return true;
	}
	named = related_uuid(self->data, relation);
	return !named || !nbt_to_uuid(named, &uuid) ||
	       continue_as(call, entity_find(call->world, uuid));
}

static bool if_entity(struct call *call, GError **error)
{
	struct selector selector = *call_arg(call, "targets")->selector;
	g_autoptr(GPtrArray) entities = NULL;

	/* Only the last part of a command needs the count, so others stop at one match. */
	if (call->chain) {
		selector.limit = 1;
		selector.sort = SORT_ARBITRARY;
	}
	entities = call_select(call, &selector, error);
	return entities && call_condition(call, (int32_t)entities->len);
}

/* If the result cannot be told, neither `if` nor `unless` holds. */
static bool if_predicate(struct call *call, GError **error)
{
	const struct arg *arg = call_arg(call, "predicate");
	const struct source *source = call->source;
	const struct predicate_input origin = {
		.dimension = source->dimension,
		.has_pos = true,
		.pos = {source->pos[0], source->pos[1], source->pos[2]}};
	const struct predicate_input input = predicate_input_about(&origin, source->self);
	enum truth truth;

	if (!predicate_test(call->sandbox, &input, arg->text, arg->custom, &truth, error))
		return false;
	if (truth != TRUTH_UNKNOWN)
		return call_condition(call, truth == TRUTH_YES);
	return call->chain ||
	       call_fail(call, "The sandbox cannot tell whether the predicate holds");
}

const struct form execute_forms[] = {
	{"execute run <next:command>", run, 0},
	{"execute as <targets:entities> <next:execute>", for_each, AS},
	{"execute at <targets:entities> <next:execute>", for_each, AT},
	{"execute positioned as <targets:entities> <next:execute>", for_each, POSITIONED_AS},
	{"execute positioned over <heightmap:word> <next:execute>", call_unsupported, 0},
	{"execute positioned <pos:vec3> <next:execute>", positioned, 0},
	{"execute rotated as <targets:entities> <next:execute>", for_each, ROTATED_AS},
	{"execute rotated <rotation:rotation> <next:execute>", rotated, 0},
	{"execute facing entity <targets:entities> <anchor:feet|eyes> <next:execute>", for_each,
	 FACING_ENTITY},
	{"execute facing <pos:vec3> <next:execute>", facing, 0},
	{"execute align <axes:word> <next:execute>", align, 0},
	{"execute anchored <anchor:feet|eyes> <next:execute>", anchored, 0},
	{"execute in <dimension:id> <next:execute>", in, 0},
	{"execute summon <type:entity_type> <next:execute>", summon, 0},
	{"execute on <relation:vehicle|passengers|controller|owner|origin|leasher|target|attacker> "
	 "<next:execute>",
	 on, 0},
	{"execute <sense:if|unless> entity <targets:entities> [<next:execute>]", if_entity, 0},
	{"execute <sense:if|unless> predicate <predicate:resource> [<next:execute>]", if_predicate,
	 0},
	{"execute <sense:if|unless> stopwatch <id:id> <seconds:token> [<next:execute>]",
	 call_unsupported, 0},
	{0},
};
