/*
 * The parts of a world as compounds, under the names that manifests use for them. Assertions and
 * snapshots both read these. Each result is for the caller to free.
 */
#pragma once

#include "sandbox/world/blocks.h"
#include "sandbox/world/entity.h"
#include "sandbox/world/output.h"
#include "sandbox/world/scoreboard.h"

/* These are the keys of an entity's `equipment`, followed by NULL. */
extern const char *const equipment_slots[];

/* The globals are the clocks, weather, seed, spawn, border, game rules and random sequences. */
struct nbt *nbt_of_globals(const struct world *world);
/* Returns NULL where there is no block. The `nbt` member is the data as it was stored. */
struct nbt *nbt_of_block(const struct world *world, struct cell_pos pos);
/* Returns a list, sorted by due tick and then by id. */
struct nbt *nbt_of_schedule(const struct world *world);
struct nbt *nbt_of_objective(const struct objective *objective);
struct nbt *nbt_of_team(const struct world *world, const struct team *team);
struct nbt *nbt_of_bossbar(const struct bossbar *bossbar);
struct nbt *nbt_of_output(const struct output *output);

/* `details` adds the members nbt, equipment, effects and attributes. */
struct nbt *nbt_of_entity(const struct world *world, const struct entity *entity, bool details);
struct nbt *nbt_of_player(const struct world *world, const struct entity *entity);
/* Lists the stacks that are not NULL, each with its index as `slot`. */
struct nbt *nbt_of_stacks(struct nbt *const *stacks, size_t count);

/* Each of these sets a member. A flag becomes a byte. */
void put_integer(struct nbt *nbt, const char *key, int64_t value);
void put_real(struct nbt *nbt, const char *key, double value);
void put_flag(struct nbt *nbt, const char *key, bool value);
/* Sets a compound from a table with string keys. */
void put_table(struct nbt *nbt, const char *key, GHashTable *table,
	       struct nbt *(*convert)(const void *value));
