/* A save's players: their files, the one in level.dat, and their names. */
#pragma once

#include "anvil/save.h"
#include "base/task.h"
#include "nbt/nbt.h"

/* Where a player is kept. The NBT stays in the file, since a server may have many thousands. */
struct player_file {
	struct uuid uuid;      /* from the file's name, by which the game finds it */
	const char *dimension; /* interned, with its namespace */
	char *path;
	bool in_level; /* `path` is level.dat */
};

/*
 * Lists the players by uuid, as struct player_file; the caller unrefs the array. Each file or
 * folder that cannot be read adds a line to `unread`, which frees them with g_free. It fails only
 * if it is cancelled.
 */
GArray *players_list(const struct save *save, GPtrArray *unread, struct task *task, GError **error);

/* A listed player's NBT as it is stored, for the caller to free. It has a finite `Pos`. */
struct nbt *player_read(const struct player_file *player, GError **error);

/*
 * The names in the server's usercache.json, keyed by struct uuid; the caller unrefs the table.
 * Names are only labels, so a malformed cache sets `problem` and gives an empty table.
 */
GHashTable *players_read_names(const struct save *save, GError **problem);
