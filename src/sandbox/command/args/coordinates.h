/* Coordinates in a command: absolute, relative (~) or local (^). */
#pragma once

#include "sandbox/command/call.h"

/* A pair of x and z has a y of ~; a rotation has yaw and pitch in the first two places. */
enum coordinates_shape {
	SHAPE_VEC3,
	SHAPE_VEC2,
	SHAPE_BLOCK,
	SHAPE_COLUMN,
	SHAPE_ROTATION
};

bool coordinates_read(const char **cursor, enum coordinates_shape shape, struct coordinates *where,
		      GError **error);

/* Returns the block that holds a point. Coordinates far outside the world are clamped. */
struct cell_pos coordinates_cell(const struct coordinates *where, const struct source *source);

/* Gives the source's position, raised to eye height after `anchored eyes`. */
void source_anchor(const struct source *source, double pos[3]);

/* Gives the source an entity's dimension, position and rotation. */
void source_move_to(struct source *source, const struct entity *entity);

/* Each resolves ~ and ^ against the source; with no such argument, it gives the source's own. */
void call_position(const struct call *call, const char *name, double pos[3]);
struct cell_pos call_cell(const struct call *call, const char *name);
void call_rotation(const struct call *call, const char *name, float *yaw, float *pitch);

/* Gives the rotation that looks from one point at another. */
void rotation_towards(const double from[3], const double to[3], float *yaw, float *pitch);
/* Gives the position of an entity's feet or eyes. */
void entity_anchor(const struct entity *entity, bool eyes, double pos[3]);

/* Tells whether the game lets an entity be summoned or teleported to a position. */
bool position_is_valid(const double pos[3]);
