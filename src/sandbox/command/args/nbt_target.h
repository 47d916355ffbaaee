/* What holds NBT that commands read and write: a block entity, an entity or a storage. */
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

/* Resolves an argument of the kind `nbt_target`. With no entity, the call has failed softly. */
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

/* For replies, and for the caller to free: "entity data of Pig". */
char *nbt_target_describe(const struct nbt_target *target);
/* The same for the start of the reply to `data get`: "Pig has the following entity data". */
char *nbt_target_heading(const struct nbt_target *target);

void nbt_target_clear(struct nbt_target *target);

typedef struct nbt_target nbt_target_t;
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(nbt_target_t, nbt_target_clear)
