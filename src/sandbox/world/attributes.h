/* Attributes and their modifiers. They are kept in an entity's NBT, as its version spells them. */
#pragma once

#include "registry/attributes.h"
#include "sandbox/world/entity.h"

/* Returns the part of `id` after "minecraft:" and any prefix such as "generic.". */
const char *attribute_name(const char *id);

/* Returns the borrowed ids in the entity's NBT, in an array for the caller to unref. */
GPtrArray *attributes_of(const struct entity *entity);
/* Returns false unless a base value was set. */
bool attribute_get_base(const struct entity *entity, const char *id, double *base);
void attribute_set_base(struct world *world, struct entity *entity, const char *id, double base);
void attribute_reset_base(struct world *world, struct entity *entity, const char *id);

/* Gives the base that was set, or else the game's default. Returns false if neither is known. */
bool attribute_base(const struct entity *entity, const char *id, double *base);
/* The same with modifiers and effects applied, though not equipment, and kept in its range. */
bool attribute_value(const struct entity *entity, const char *id, double *value);

struct modifier {
	const char *id;	  /* before 1.21, a uuid */
	const char *name; /* only before 1.21 */
	double amount;
	enum modifier_operation operation;
};

/* Each is false if the modifier is absent, or for `add` present. */
bool modifier_get(const struct entity *entity, const char *attribute, const char *id,
		  double *amount);
bool modifier_add(struct world *world, struct entity *entity, const char *attribute,
		  const struct modifier *modifier);
bool modifier_remove(struct entity *entity, const char *attribute, const char *id);
