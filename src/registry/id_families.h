/* Rules about families of ids, which stand in for the registry that the sandbox lacks. */
#pragma once

#include <stdbool.h>

/*
 * Whether an id is among `names`, which are separated by spaces and have no "minecraft:". One that
 * starts with * stands for every id of the game's that ends with the rest.
 */
bool names_include(const char *names, const char *id);
