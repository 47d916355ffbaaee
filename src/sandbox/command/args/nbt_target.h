/* What holds NBT that commands read and write: a block entity, an entity or a storage. */
#pragma once

#include "sandbox/command/call.h"

enum holder_type {
	HOLDER_BLOCK,
	HOLDER_ENTITY,
	HOLDER_STORAGE
};

struct holder {
	enum holder_type type;
	struct cell_pos cell;
	struct entity *entity;
	const char *storage;
	struct nbt *root; /* a view, or the storage itself; NULL where there is nothing to open */
	bool owns_root;
};

/* Resolves an argument of the kind `nbt_target`. With no entity, the call has failed softly. */
bool holder_find(struct call *call, const char *name, struct holder *holder, GError **error);

/* Sets `root`. It is a hard error if the block has no block entity, or to change a player. */
bool holder_open(struct world *world, struct holder *holder, bool to_change, GError **error);

/* Stores the edited root. */
bool holder_commit(struct world *world, struct holder *holder, GError **error);

/* For replies, and for the caller to free: "entity data of Pig". */
char *holder_describe(const struct holder *holder);
/* The same for the start of the reply to `data get`: "Pig has the following entity data". */
char *holder_introduce(const struct holder *holder);

void holder_clear(struct holder *holder);

typedef struct holder holder_t;
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(holder_t, holder_clear)
