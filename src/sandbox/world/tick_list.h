/* The entities of a world in the order in which they tick, and the indexes of them. */
#pragma once

#include "sandbox/world/group.h"
#include "sandbox/world/world.h"

struct entity;

struct entities *entities_new(void);
void entities_free(struct entities *entities);

/* Both arrays are in tick order, and are borrowed until the next spawn or removal. */
const GPtrArray *entities_all(struct world *world);
const GPtrArray *entities_players(struct world *world);
/* Both look in an index, and return NULL if there is no such entity. */
struct entity *entity_find(const struct world *world, struct uuid uuid);
struct entity *entity_find_player(const struct world *world, const char *name);
/* Returns the group of a type, or NULL if it never had an entity. A NULL type means all. */
struct group *entities_group(struct world *world, const char *type);

/* Frees the removed entities. Call it only while nothing points at one. */
void entities_sweep(struct world *world);

/* The rest is for this folder alone. */

/* Takes over an entity whose uuid is free, and puts it last. */
void tick_list_add(struct entities *entities, struct entity *entity);
void tick_list_move_last(struct entities *entities, struct entity *entity);
/* Marks it as removed. The next sweep frees it. */
void tick_list_remove(struct entities *entities, struct entity *entity);

/* The tick list as it is stored, with NULL where an entity has left, and those not yet swept. */
const GPtrArray *tick_list_slots(const struct entities *entities);
const GPtrArray *tick_list_removed(const struct entities *entities);

/* Frees an entity that was never added. */
void entity_free(struct entity *entity);
