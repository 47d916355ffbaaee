/* A player's statistics, and the objectives that follow them or mirror the player's state. */
#pragma once

#include "sandbox/world/entity.h"

/* A statistic has a `kind` such as "used" or "custom", and an `id`. Neither needs "minecraft:". */
void statistic_add(struct world *world, struct entity *player, const char *kind, const char *id,
		   int32_t amount);
/* Returns false if the sandbox does not keep that statistic. */
bool statistic_get(const struct entity *player, const char *kind, const char *id, int32_t *value);

void statistics_count_death(struct world *world, struct entity *player);
/* `type` is the victim's, or NULL if it is not known. */
void statistics_count_kill(struct world *world, struct entity *player, const char *type);
/* Statistics count damage in tenths of a point of health. */
int32_t damage_tenths(double amount);

/* Ends a player's tick: the objectives of time advance, and those such as `health` are set. */
void statistics_tick(struct world *world, const struct entity *player);

/* Whether the scores of an objective with this criterion move as they do in the game. */
bool criterion_is_modelled(const char *criterion);
