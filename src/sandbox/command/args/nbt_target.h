/* The argument type `nbt_target`: a block entity, entity or storage whose NBT a command uses. */
#pragma once

#include "sandbox/command/call.h"

enum nbt_target_type {
	TARGET_BLOCK,
	TARGET_ENTITY,
	TARGET_STORAGE
};

struct nbt_target {
	enum nbt_target_type type;
	struct cell_pos cell;
	struct entity *entity;
	const char *storage;
	struct nbt *root; /* a view, or the storage itself; NULL where there is nothing to open */
	bool owns_root;
};

/* Resolves an argument of this type. If it selects no entity, the call fails softly. */
bool nbt_target_find(struct call *call, const char *name, struct nbt_target *target,
		     GError **error);

/* Sets `root`. It is a hard error if the block has no block entity, or to change a player. */
bool nbt_target_open(struct world *world, struct nbt_target *target, bool to_change,
		     GError **error);

/* Finds the target and then opens it. */
bool nbt_target_load(struct call *call, const char *name, bool to_change, struct nbt_target *target,
		     GError **error);
/* Stores the edited root. */
bool nbt_target_commit(struct world *world, struct nbt_target *target, GError **error);

/* Returns words for a reply, such as "entity data of Pig". The caller frees them. */
char *nbt_target_describe(const struct nbt_target *target);
/* Likewise returns the start of the reply to `data get`: "Pig has the following entity data". */
char *nbt_target_heading(const struct nbt_target *target);

void nbt_target_clear(struct nbt_target *target);
DEFINE_AUTO(nbt_target, nbt_target_clear)
