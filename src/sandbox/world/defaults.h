/* What an entity's view shows for the fields that were never stored. */
#pragma once

#include "sandbox/world/world.h"

/* A compound, with only fields that the type has in the world's version. The world owns it. */
const struct nbt *defaults_of(const struct world *world, const char *type);
