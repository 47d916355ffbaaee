/* Entities, players among them, in an insertion-ordered tick list. */
#pragma once

#include "sandbox/world/world.h"

#define ENTITY_TAG_LIMIT 1024
#define ENTITY_STACK_LIMIT 256 /* riders on riders: any more would not fit in NBT */

struct entity {
	struct uuid uuid;
	const char *type, *dimension;
	double pos[3];
	float yaw, pitch;
	/* What was stored, Tags and Motion too, less id, UUID, Pos, Rotation and Passengers. */
	struct nbt *data;
	char *holder;		/* its name on the scoreboard: a player's name, or the uuid */
	struct entity *vehicle; /* may be NULL */
	GPtrArray *passengers;	/* of struct entity; NULL if it never had one */
	struct player *player;	/* sandbox/world/player.h; NULL unless it is one */
	bool removed;		/* it stays readable until the next sweep */
	guint slot;		/* private: its place in the tick list */
};

struct entities *entities_new(void);
void entities_free(struct entities *entities);

/* In tick order, with no removed ones. Borrowed until the next spawn or removal. */
const GPtrArray *entities_all(struct world *world);
const GPtrArray *entities_players(struct world *world);
/* Neither scans. */
struct entity *entity_find(const struct world *world, struct uuid uuid);
struct entity *entity_find_player(const struct world *world, const char *name);

/* Frees the removed entities. Call it only while nothing points at one. */
void entities_sweep(struct world *world);

/*
 * As the game's summon does: `data` (which may be NULL, and is copied) gives the UUID, or else the
 * seed does; the vehicle and then its Passengers join the tick list. A rider keeps its own Pos. On
 * failure nothing changes: a uuid that is taken, anywhere in the tree, is ERROR_REFUSED.
 */
struct entity *entity_spawn(struct world *world, const char *type, const char *dimension,
			    const double pos[3], const struct nbt *data, GError **error);

/* Also dismounts it and its riders, and drops its scores. Not for players. */
void entity_remove(struct world *world, struct entity *entity);

/* Removes it; a player instead stays, dismounted and with no health. */
void entity_kill(struct world *world, struct entity *entity);

/* Its riders move along. In another dimension they all go to the end of the tick list. */
void entity_move(struct world *world, struct entity *entity, const char *dimension,
		 const double pos[3]);

/* Moves nothing. A NULL vehicle dismounts. False if that makes a loop, or too high a stack. */
bool entity_mount(struct entity *rider, struct entity *vehicle);
/* Whether `other` is the entity itself or rides it, directly or not. */
bool entity_carries(const struct entity *entity, const struct entity *other);

static inline guint entity_rider_count(const struct entity *entity)
{
	return entity->passengers ? entity->passengers->len : 0;
}

/* For the caller to free: what commands and assertions read, with generated fields and defaults. */
struct nbt *entity_view(const struct world *world, const struct entity *entity);
/*
 * Stores an edited view, less the defaults that were left alone. Pos, Rotation and Tags take
 * effect; id and UUID do not. On failure nothing changes; a player is ERROR_COMMAND ("read-only").
 */
bool entity_write(struct world *world, struct entity *entity, const struct nbt *view,
		  GError **error);

/* For the caller to free: what was stored, with UUID, Pos, Motion, Rotation and Passengers. */
struct nbt *entity_save(const struct entity *entity);
/* Appends the same as the mod would write it, with no copy made. */
void entity_print(const struct entity *entity, GString *out);

/* For the caller to free: a player's name, the CustomName as plain text, or "Armor Stand". */
char *entity_name(const struct entity *entity);

/* A NULL tag stands for any. */
bool entity_has_tag(const struct entity *entity, const char *tag);
/* False if that changes nothing. */
bool entity_set_tag(struct entity *entity, const char *tag, bool present);

/* False if it has no health. */
bool entity_health(const struct world *world, const struct entity *entity, double *health);
void entity_set_health(struct entity *entity, double health);
