/* What only a player has. */
#pragma once

#include "sandbox/world/entity.h"

#define PLAYER_SLOTS 36
#define PLAYER_ENDER_SLOTS 27

struct player {
	enum game_mode game_mode, previous_game_mode;
	bool has_previous_game_mode;
	int32_t xp, xp_levels; /* `xp` is the total of points, XpTotal */
	float xp_bar;	       /* how full the bar is, XpP */
	int32_t food, selected_slot;
	bool sneaking, sprinting;
	struct nbt *inventory[PLAYER_SLOTS], *ender_items[PLAYER_ENDER_SLOTS]; /* stacks, or NULL */
	GHashTable *recipes;						       /* a set of ids */
	GHashTable *stats;	  /* name -> GINT_TO_POINTER; it owns the names */
	GHashTable *advancements; /* id -> a set, which owns them, of the criteria that are done */
	struct spawn_point spawn;
	char *input_device, *input_code, *input_action; /* of the last input event, or NULL */
};

/* An entity owns its player. */
struct player *player_new(enum game_mode game_mode);
void player_free(struct player *player);

/* Returns the points that lead from this level to the next. */
int64_t player_level_cost(int32_t level);
/* Returns the points that the bar stands for at the player's level, rounded down. */
int32_t player_bar_points(const struct player *player);
/* Fills the bar so that player_bar_points returns `points`, where a float can hold that. */
void player_fill_bar(struct player *player, int32_t points);
/* Leaves the bar as it is, unless the level is negative: that takes all experience away. */
void player_set_level(struct player *player, int64_t level);
/* Gives points, which roll over into levels as in the game. */
void player_give_xp(struct player *player, int32_t points);

bool player_has_criterion(const struct player *player, const char *advancement,
			  const char *criterion);
/* Returns false if that changes nothing. */
bool player_set_criterion(struct player *player, const char *advancement, const char *criterion,
			  bool done);

/* Adds to a view the fields that only a player has. */
void player_describe(const struct entity *entity, const struct version *version, struct nbt *view);
