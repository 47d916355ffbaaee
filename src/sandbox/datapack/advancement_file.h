/* An advancement as its file defines it. */
#pragma once

#include "sandbox/datapack/resources.h"

struct criterion {
	const char *name;
	const char *trigger;		/* an id */
	struct json_object *conditions; /* may be NULL */
};

struct advancement {
	const char *id, *parent; /* the parent may be NULL */
	char *path;
	GArray *criteria;	 /* of struct criterion */
	GPtrArray *requirements; /* of arrays of names: one of each must be done */
	struct {
		const char *function; /* may be NULL */
		int32_t experience;
		GPtrArray *recipes, *loot; /* of ids */
	} rewards;
	struct json_object *json; /* which the names and conditions are borrowed from */
};

struct advancement *definition_read(const struct resource *file, const char *id, GError **error);
void definition_free(struct advancement *advancement);

bool definition_has_criterion(const struct advancement *advancement, const char *name);
