/* The tick list and its indexes. Private to the files that implement sandbox/world/entity.h. */
#pragma once

#include "sandbox/world/entity.h"

struct entities {
	GPtrArray *list; /* in tick order, with NULL where one has left */
	guint holes;
	GPtrArray *players, *removed;
	GHashTable *by_uuid, *by_name;
	GHashTable *defaults; /* type -> struct nbt, filled as types are first viewed */
	uint64_t draws;	      /* how many UUIDs the seed has given */
};

/* Takes over an entity whose uuid is free, and puts it last. */
void tick_list_add(struct entities *entities, struct entity *entity);
void tick_list_move_last(struct entities *entities, struct entity *entity);
/* Marks it as removed. The next sweep frees it. */
void tick_list_remove(struct entities *entities, struct entity *entity);

/* For one that was never added. */
void entity_free(struct entity *entity);

/* Takes over `data`, and drops from it the fields that struct entity holds by itself. */
void entity_store(struct entity *entity, struct nbt *data);
/* Each leaves its result alone if `data` lacks the field, and refuses a malformed one. */
bool entity_read_pos(const struct nbt *data, double pos[3], GError **error);
bool entity_read_rotation(const struct nbt *data, float *yaw, float *pitch, GError **error);
