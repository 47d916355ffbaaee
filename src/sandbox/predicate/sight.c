#include "sandbox/predicate/sight.h"

#include <math.h>
#include <string.h>

#include "sandbox/world/blocks.h"
#include "sandbox/world/player.h"

#define SIGHT_RANGE 100

static void eyes_of(const struct entity *entity, double eyes[3])
{
	memcpy(eyes, entity->pos, sizeof(entity->pos));
	eyes[1] += entity_hitbox(entity).eyes;
}

/* Returns how far the ray goes before it enters the hitbox. As in the game, one inside misses. */
static double distance_to_hitbox(const double from[3], const double direction[3],
				 const struct entity *entity)
{
	const struct hitbox box = entity_hitbox(entity);
	double enters = 0, leaves = INFINITY;

	if (box.width <= 0 && box.height <= 0)
		return INFINITY;
	for (int axis = 0; axis < 3; axis++) {
		double low = entity->pos[axis] - (axis == 1 ? 0 : box.width / 2) - from[axis];
		double high = low + (axis == 1 ? box.height : box.width);

		if (fabs(direction[axis]) > 1e-9) {
			enters = fmax(enters, fmin(low / direction[axis], high / direction[axis]));
			leaves = fmin(leaves, fmax(low / direction[axis], high / direction[axis]));
		} else if (low > 1e-7 || high < -1e-7) {
			return INFINITY;
		}
	}
	return enters > 0 && enters <= leaves ? enters : INFINITY;
}

struct entity *sight_target(struct world *world, const struct entity *player)
{
	const double yaw = player->yaw * G_PI / 180, pitch = player->pitch * G_PI / 180;
	const double direction[3] = {-sin(yaw) * cos(pitch), -sin(pitch), cos(yaw) * cos(pitch)};
	const GPtrArray *entities = entities_all(world);
	struct entity *nearest = NULL;
	double eyes[3], shortest = SIGHT_RANGE;

	eyes_of(player, eyes);
	for (guint i = 0; i < entities->len; i++) {
		struct entity *entity = entities->pdata[i];
		double distance;

		if (entity == player || entity->dimension != player->dimension ||
		    (entity->player && entity->player->game_mode == MODE_SPECTATOR))
			continue;
		distance = distance_to_hitbox(eyes, direction, entity);
		if (distance < shortest) {
			shortest = distance;
			nearest = entity;
		}
	}
	return nearest;
}

/* The line is walked one cell at a time, always across the boundary that it meets first. */
const char *sight_obstacle(const struct world *world, const struct entity *from,
			   const struct entity *to)
{
	double start[3], end[3], cell[3];

	eyes_of(from, start);
	eyes_of(to, end);
	for (int axis = 0; axis < 3; axis++)
		cell[axis] = floor(CLAMP(start[axis], INT32_MIN / 2, INT32_MAX / 2));
	for (int step = 0; step < 4 * SIGHT_RANGE; step++) {
		const struct cell_pos pos = {from->dimension, (int32_t)cell[0], (int32_t)cell[1],
					     (int32_t)cell[2]};
		const struct block_state *state = block_get(world, pos);
		double first = 1;
		int across = -1;

		if (!block_state_is_air(state))
			return state->id;
		for (int axis = 0; axis < 3; axis++) {
			double span = end[axis] - start[axis];
			double part = span ? (cell[axis] + (span > 0) - start[axis]) / span : 1;

			if (part < first) {
				first = part;
				across = axis;
			}
		}
		if (across < 0)
			break;
		cell[across] += end[across] > start[across] ? 1 : -1;
	}
	return NULL;
}
