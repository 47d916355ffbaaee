/* What the game says of attributes, as far as the sandbox knows it. Names are attribute_name's. */
#pragma once

#include "sandbox/world/attributes.h"

/* False if it is not known for this type of entity. */
bool attribute_default(const char *type, const char *name, double *base);
double attribute_clamp(const char *name, double value);
/* Adds to `modifiers`, of struct modifier, those that the entity's effects bring. */
void attribute_effect_modifiers(const struct entity *entity, const char *name, GArray *modifiers);
