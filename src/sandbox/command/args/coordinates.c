#include "sandbox/command/args/coordinates.h"

#include <math.h>
#include <string.h>

#include "registry/bounds.h"
#include "sandbox/command/args/angles.h"

#define COORDINATE_LIMIT 1e9

static bool read_one(const char **cursor, enum coordinates_shape shape, int axis,
		     struct coordinates *where, GError **error)
{
	bool whole = shape == SHAPE_BLOCK || shape == SHAPE_COLUMN;
	const char *start = *cursor;

	if (axis == 0)
		where->local = *start == '^' && (shape == SHAPE_VEC3 || shape == SHAPE_BLOCK);
	if (where->local != (*start == '^'))
		return fail(error, ERROR_INPUT,
			    "local coordinates (^) go in threes, with no others");
	where->relative[axis] = *start == '~' || *start == '^';
	*cursor += where->relative[axis];
	if (where->relative[axis] && (!**cursor || **cursor == ' '))
		return true;
	if (!range_read_number(cursor, whole && !where->relative[axis] ? RANGE_INTEGER : RANGE_REAL,
			       &where->value[axis], error))
		return false;
	if ((shape == SHAPE_VEC3 || shape == SHAPE_VEC2) && axis != 1 && !where->relative[axis] &&
	    !memchr(start, '.', *cursor - start))
		where->value[axis] += 0.5;
	return true;
}

bool coordinates_read(const char **cursor, enum coordinates_shape shape, struct coordinates *where,
		      GError **error)
{
	int unused = shape == SHAPE_VEC2 || shape == SHAPE_COLUMN ? 1 : -1;

	if (shape == SHAPE_ROTATION)
		unused = 2;
	*where = (struct coordinates){.relative = {true, true, true}};
	for (int axis = 0; axis < 3; axis++) {
		if (axis == unused)
			continue;
		if (axis > 0 && **cursor != ' ')
			return fail(error, ERROR_INPUT, "expected %d coordinates",
				    unused < 0 ? 3 : 2);
		*cursor += axis > 0;
		if (!read_one(cursor, shape, axis, where, error))
			return false;
	}
	return true;
}

void entity_anchor(const struct entity *entity, bool eyes, double pos[3])
{
	memcpy(pos, entity->pos, sizeof(entity->pos));
	pos[1] += eyes ? entity_hitbox(entity).eyes : 0;
}

void source_anchor(const struct source *source, double pos[3])
{
	memcpy(pos, source->pos, sizeof(source->pos));
	pos[1] += source->from_eyes && source->self ? entity_hitbox(source->self).eyes : 0;
}

/* Gives the direction at a yaw and an angle above the horizon. The game multiplies in floats. */
static void direction_of(float yaw, float elevation, double direction[3])
{
	float level = angle_cosine(elevation);

	direction[0] = angle_cosine(yaw + 90) * level;
	direction[1] = angle_sine(elevation);
	direction[2] = angle_sine(yaw + 90) * level;
}

static void resolve_local(const double by[3], const struct source *source, double pos[3])
{
	double ahead[3], up[3];

	direction_of(source->yaw, -source->pitch, ahead);
	direction_of(source->yaw, 90 - source->pitch, up);
	source_anchor(source, pos);
	for (int axis = 0; axis < 3; axis++) {
		int next = (axis + 1) % 3, last = (axis + 2) % 3;
		double left = up[next] * ahead[last] - up[last] * ahead[next];

		pos[axis] += ahead[axis] * by[2] + up[axis] * by[1] + left * by[0];
	}
}

static void coordinates_resolve(const struct coordinates *where, const struct source *source,
				double pos[3])
{
	if (where && where->local) {
		resolve_local(where->value, source, pos);
		return;
	}
	for (int axis = 0; axis < 3; axis++)
		if (!where)
			pos[axis] = source->pos[axis];
		else
			pos[axis] = where->relative[axis] ? source->pos[axis] + where->value[axis]
							  : where->value[axis];
}

static int32_t block_of(double value)
{
	return (int32_t)floor(fmin(fmax(value, -COORDINATE_LIMIT), COORDINATE_LIMIT));
}

struct cell_pos coordinates_cell(const struct coordinates *where, const struct source *source)
{
	double pos[3];

	coordinates_resolve(where, source, pos);
	return (struct cell_pos){.dimension = source->dimension,
				 .x = block_of(pos[0]),
				 .y = block_of(pos[1]),
				 .z = block_of(pos[2])};
}

void rotation_towards(const double from[3], const double to[3], float *yaw, float *pitch)
{
	double x = to[0] - from[0], y = to[1] - from[1], z = to[2] - from[2];

	*yaw = angle_wrap(angle_towards(z, x) - 90);
	*pitch = angle_wrap(0 - angle_towards(y, sqrt(x * x + z * z)));
}

void call_position(const struct call *call, const char *name, double pos[3])
{
	const struct arg *arg = call_arg(call, name);

	coordinates_resolve(arg ? arg->where : NULL, call->source, pos);
}

struct cell_pos call_cell(const struct call *call, const char *name)
{
	const struct arg *arg = call_arg(call, name);

	return coordinates_cell(arg ? arg->where : NULL, call->source);
}

void call_rotation(const struct call *call, const char *name, float *yaw, float *pitch)
{
	const struct arg *arg = call_arg(call, name);
	const struct source angles = {.pos = {call->source->yaw, call->source->pitch}};
	double resolved[3];

	coordinates_resolve(arg ? arg->where : NULL, &angles, resolved);
	*yaw = (float)resolved[0];
	*pitch = (float)resolved[1];
}

void source_move_to(struct source *source, const struct entity *entity)
{
	source->dimension = entity->dimension;
	memcpy(source->pos, entity->pos, sizeof(source->pos));
	source->yaw = entity->yaw;
	source->pitch = entity->pitch;
}

static bool within(double value, double bound)
{
	return value >= -bound && value < bound;
}

bool position_is_valid(const double pos[3])
{
	return within(pos[0], WORLD_HORIZONTAL_LIMIT) && within(pos[1], WORLD_VERTICAL_LIMIT) &&
	       within(pos[2], WORLD_HORIZONTAL_LIMIT);
}
