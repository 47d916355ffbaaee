/* The defaults and ranges of attributes. A name has no namespace and no prefix like "generic.". */
#pragma once

#include <stdbool.h>

enum modifier_operation {
	MODIFIER_ADD,
	MODIFIER_MULTIPLY_BASE,
	MODIFIER_MULTIPLY_TOTAL
};

/* How a status effect changes an attribute. A row with no name ends the table. */
struct effect_modifier {
	const char *name, *effect;
	double per_level;
	enum modifier_operation operation;
};

extern const struct effect_modifier effect_modifiers[];

/* Returns false if the default is not known for this type of entity. */
bool attribute_default(const char *type, const char *name, double *base);
double attribute_clamp(const char *name, double value);
