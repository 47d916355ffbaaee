/* Eating. */
#pragma once

#include "sandbox/world/player.h"

/* Uses up one item like `stack`, if there is one, and restores the food that it is worth. */
void player_consume(struct player *player, const struct nbt *stack);
