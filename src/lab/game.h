/*
 * Just enough of a game to restore into: summon, forceload, tick, and execute with `in` and
 * `if loaded`. Nothing moves, a forced chunk loads at once, and passengers are not spawned.
 */
#pragma once

#include "fork/fork.h"

#define GAME_OVERWORLD "minecraft:overworld"
#define GAME_TICK 20

/* It turns down any summon of `refused_uuid`, which may be NULL. */
struct game *game_new(const char *refused_uuid);
void game_free(struct game *game);

/* The game's reply, for the caller to free; NULL where it says nothing. */
char *game_run(struct game *game, const char *command);

/* How many summon commands it has been given. */
size_t game_summons(const struct game *game);

/* Writes the entities in a dimension's loaded chunks as a fork, and loads that. */
struct fork *game_snapshot(const struct game *game, const char *dimension, const char *dir,
			   GError **error);
