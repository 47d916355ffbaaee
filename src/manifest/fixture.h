/* A manifest's `world`, and the pieces of it that steps use too. Private to this folder. */
#pragma once

#include "manifest/fields.h"
#include "world/blocks.h"
#include "world/player.h"

/* Each leaves any error with the reader. `dir` is as for document_path. */
void fixture_apply(struct world *world, struct fields *fixture, const char *dir);

/* Each applies its own keys of a `world`. */
void fixture_globals(struct world *world, struct fields *fixture);
void fixture_scoreboard(struct world *world, struct fields *fixture);
void fixture_blocks(struct world *world, struct fields *owner, const int32_t *origin);
void fixture_saves(struct world *world, struct fields *fixture, const char *dir);
void fixture_regions(struct world *world, struct fields *fixture);
void fixture_players(struct world *world, struct fields *fixture);

/* Runs `apply` on each item of the array under `key`. */
void fixture_each(struct world *world, struct fields *owner, const char *key,
		  void (*apply)(struct world *world, struct fields *item));

/* A ride may name an entity that comes later, so it waits here until all of them are in. */
struct ride {
	struct uuid rider, vehicle;
};

/* `origin` is a structure's, or NULL. `rides` is of struct ride. */
void fixture_entities(struct world *world, struct fields *owner, const int32_t *origin,
		      GArray *rides);
void fixture_rides(struct world *world, struct fields *fixture, const GArray *rides);

struct placement {
	struct cell_pos pos;
	const struct block_state *state;
	struct nbt *data; /* the caller's to free; may be NULL */
};

/* Reads a block and closes its reader. */
struct placement fixture_read_block(const struct world *world, struct fields *block,
				    const int32_t *origin);

/* For the caller to free: the `nbt` key, typed by the schema if it came as JSON. */
struct nbt *fixture_read_nbt(const struct world *world, struct fields *owner,
			     const struct schema *schema);
/* For the caller to free; NULL for air. It leaves the reader open. */
struct nbt *fixture_read_stack(const struct world *world, struct fields *owner, const char *id_key);
/* The same for an item that stands alone: an object, which it closes, or just an id. */
struct nbt *fixture_read_item(const struct world *world, struct fields *item);
void fixture_read_effects(struct world *world, struct fields *owner, struct entity *entity);
void fixture_read_spawn(struct fields *owner, const char *key, struct spawn_point *spawn);

/* The `player` step: it changes only what is given, and adds to the inventory. */
void fixture_update_player(struct world *world, struct fields *fields);
