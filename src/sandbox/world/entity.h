/* Entities, players among them, in an insertion-ordered tick list. */
#pragma once

#include "registry/entity_types.h"
#include "sandbox/world/tick_list.h"

#define ENTITY_TAG_LIMIT 1024
#define ENTITY_STACK_LIMIT 256 /* riders on riders: any more would not fit in NBT */

struct entity {
	struct uuid uuid;
	const char *type, *dimension;
	const double pos[3]; /* only entity_set_pos sets it, since it is indexed */
	float yaw, pitch;
	/* What was stored, Tags and Motion too, less id, UUID, Pos, Rotation and Passengers. */
	struct nbt *data;
	char *holder;		/* its name on the scoreboard: a player's name, or the uuid */
	struct entity *vehicle; /* may be NULL */
	GPtrArray *passengers;	/* of struct entity; NULL if it never had one */
	struct player *player;	/* sandbox/world/player.h; NULL unless it is one */
	int64_t spawn_tick;	/* the world's `ticks_run` when it was spawned */
	int64_t cooldown_end;	/* the `ticks_run` from which a hit counts in full again */
	double last_hit;	/* the damage that a hit must exceed until then */
	bool removed;		/* it stays readable until the next sweep */
	guint slot;		/* private: its place in the tick list */
	struct membership among_all, among_type; /* private */
};

/* Removes an entity that is no player, dismounts it and its riders, and drops its scores. */
void entity_remove(struct world *world, struct entity *entity);

/* Removes a player, who keeps any scores and team, as one who logs out does. */
void player_leave(struct world *world, struct entity *player);

/* Removes the entity. A player stays instead, dismounted and with no health. */
void entity_kill(struct world *world, struct entity *entity);

/* Sets the position of this entity alone. */
void entity_set_pos(struct entity *entity, const double pos[3]);

/* The riders move too. In another dimension they all go to the end of the tick list. */
void entity_move(struct world *world, struct entity *entity, const char *dimension,
		 const double pos[3]);

/* No position changes. A NULL vehicle dismounts. A loop or too high a stack returns false. */
bool entity_mount(struct entity *rider, struct entity *vehicle);
/* Whether `other` is the entity itself or rides it, directly or not. */
bool entity_carries(const struct entity *entity, const struct entity *other);

static inline guint entity_rider_count(const struct entity *entity)
{
	return entity->passengers ? entity->passengers->len : 0;
}

/* Returns a player's name, the plain CustomName or the type's name, for the caller to free. */
char *entity_name(const struct entity *entity);

/* A NULL tag stands for any. */
bool entity_has_tag(const struct entity *entity, const char *tag);
/* Returns false if that changes nothing. */
bool entity_set_tag(struct entity *entity, const char *tag, bool present);

/* Returns a number that was stored in the entity's NBT, or the fallback. */
double entity_number(const struct entity *entity, const char *key, double fallback);

/* Returns false if the entity has no health. */
bool entity_health(const struct world *world, const struct entity *entity, double *health);
void entity_set_health(struct entity *entity, double health);

struct hitbox entity_hitbox(const struct entity *entity);
/* Returns how far the hitbox can ever extend from the position, whatever the NBT becomes. */
double entity_size_limit(const struct entity *entity);
/* Returns the values of the fields that were never stored, in a compound that the world owns. */
const struct nbt *entity_defaults(const struct world *world, const char *type);
