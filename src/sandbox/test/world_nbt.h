/*
 * The parts of a world as compounds, under the names that manifests use for them. Assertions and
 * snapshots both read these. Each result is for the caller to free.
 */
#pragma once

#include "sandbox/world/blocks.h"
#include "sandbox/world/entity.h"
#include "sandbox/world/output.h"
#include "sandbox/world/scoreboard.h"

/* The keys of an entity's `equipment`. It ends with NULL. */
extern const char *const equipment_slots[];

/* The clocks, weather, seed, spawn, border, game rules and random sequences. */
struct nbt *facts_of_globals(const struct world *world);
/* NULL for an empty cell. Its `nbt` is what was stored. */
struct nbt *facts_of_block(const struct world *world, struct cell_pos pos);
/* A list, by due tick and then id. */
struct nbt *facts_of_schedule(const struct world *world);
struct nbt *facts_of_objective(const struct objective *objective);
struct nbt *facts_of_team(const struct world *world, const struct team *team);
struct nbt *facts_of_bossbar(const struct bossbar *bossbar);
struct nbt *facts_of_output(const struct output *output);
struct nbt *facts_of_spawn(const struct spawn_point *spawn);

/* `details` are the costly ones: nbt, equipment, effects and attributes. */
struct nbt *facts_of_entity(const struct world *world, const struct entity *entity, bool details);
struct nbt *facts_of_player(const struct world *world, const struct entity *entity);
/* A list of those that are not NULL, each with its index as `slot`. */
struct nbt *facts_of_stacks(struct nbt *const *stacks, size_t count);

/* Each sets a member. NULL text sets none, and a flag is a byte. */
void fact_text(struct nbt *facts, const char *key, const char *text);
void fact_integer(struct nbt *facts, const char *key, int64_t value);
void fact_real(struct nbt *facts, const char *key, double value);
void fact_flag(struct nbt *facts, const char *key, bool value);
/* As a sorted list, from an array of strings. */
void fact_names(struct nbt *facts, const char *key, const GPtrArray *names);
/* As a compound, from a table with string keys. */
void fact_table(struct nbt *facts, const char *key, GHashTable *table,
		struct nbt *(*convert)(const void *value));
