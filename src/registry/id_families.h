/* Matches an id against a list of names and suffixes, which keeps the game's tables short. */
#pragma once

#include <stdbool.h>

/*
 * Whether an id is among `names`, which are separated by spaces and have no "minecraft:". One that
 * starts with * stands for every id of the game's that ends with the rest.
 */
bool names_include(const char *names, const char *id);
