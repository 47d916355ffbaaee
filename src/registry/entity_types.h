/* The hitbox, default fields and English name of each type of entity, by its full id. */
#pragma once

#include "registry/version.h"

struct hitbox {
	float width, height, eyes;
};

/* The hitbox is that of a standing adult. A type that is not listed has a player's. */
struct hitbox entity_type_hitbox(const char *type);
/* Returns a compound of the fields that the type has in this version, for the caller to free. */
struct nbt *entity_type_defaults(const char *type, const struct version *version);
/* Returns a name such as "Armor Stand", for the caller to free. */
char *entity_type_name(const char *type);
