/* How entities and players come into the world. */
#pragma once

#include "sandbox/world/entity.h"

/*
 * As the game's summon does: `data` (which may be NULL, and is copied) gives the UUID, or else the
 * seed does; the vehicle and then its Passengers join the tick list. A rider keeps its own Pos. On
 * failure nothing changes: a uuid that is taken, anywhere in the tree, is ERROR_REFUSED.
 */
struct entity *entity_spawn(struct world *world, const char *type, const char *dimension,
			    const double pos[3], const struct nbt *data, GError **error);

/* The player of this name; if there is none, a new one at 0 0 0 in the default game mode. */
struct entity *player_join(struct world *world, const char *name, GError **error);
