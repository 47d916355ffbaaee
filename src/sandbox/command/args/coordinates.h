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

void coordinates_resolve(const struct coordinates *where, const struct source *source,
			 double pos[3]);
/* The block that holds a point. Far outside the world, the nearest that can be counted. */
struct cell_pos coordinates_cell(const struct coordinates *where, const struct source *source);

/* The source's position, or its eyes' if it is anchored there. */
void source_anchor(const struct source *source, double pos[3]);

/* Gives the source an entity's dimension, position and rotation. */
void source_move_to(struct source *source, const struct entity *entity);
