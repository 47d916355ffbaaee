/* What is true of an item, by its full id, where no component says otherwise. */
#pragma once

#include <stdint.h>

int32_t item_stack_size(const char *id);
/* Returns the default max_damage, or 0 if the item does not wear out. */
int32_t item_durability(const char *id);
/* Returns the food points that eating the item restores, or 0 if it is no food. */
int32_t item_nutrition(const char *id);
