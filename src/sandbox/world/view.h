/* An entity as NBT: the view that commands read and edit, and what a snapshot saves. */
#pragma once

#include "sandbox/world/entity.h"

#define PLAYER_IS_READ_ONLY "Unable to modify player data: it is read-only"

/* Returns what commands read, with generated fields and defaults, for the caller to free. */
struct nbt *entity_view(const struct world *world, const struct entity *entity);
/*
 * Stores an edited view, less the defaults that were left alone. Pos, Rotation and Tags take
 * effect; id and UUID do not. On failure nothing changes; a player is ERROR_COMMAND ("read-only").
 */
bool entity_write(struct world *world, struct entity *entity, const struct nbt *view,
		  GError **error);

/* Returns the stored NBT with UUID, Pos, Motion, Rotation and Passengers. The caller frees it. */
struct nbt *entity_save(const struct entity *entity);
/* Appends what entity_save returns, as the mod would write it, without making a copy. */
void entity_print(const struct entity *entity, GString *out);

/* Takes over `data`, and drops from it the fields that struct entity holds by itself. */
void entity_store(struct entity *entity, struct nbt *data);
/* Each leaves its result alone if `data` lacks the field, and refuses a malformed one. */
bool entity_read_pos(const struct nbt *data, double pos[3], GError **error);
bool entity_read_rotation(const struct nbt *data, float *yaw, float *pitch, GError **error);
