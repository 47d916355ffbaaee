/* Formats the names and lists in the game's replies. */
#pragma once

#include "sandbox/world/entity.h"

/* A label is returned by value, so that label_of(id).text can be an argument. */
struct label {
	char text[256];
};

/* With no language file, an id stands for its name: "minecraft:iron_axe" is "Iron Axe". */
struct label label_of(const char *id);
struct label label_of_entity(const struct entity *entity);
/* Names the entity if there is one, and otherwise counts them, as in "3 players". */
struct label label_of_entities(const GPtrArray *entities, const char *plural);

/* These two do the same but never cut a name. The caller frees *text, which they return. */
const char *targets_name(const GPtrArray *targets, char **text);
const char *target_name(const struct entity *entity, char **text);

/* Adds "[name]" to the list in `out`. */
void reply_list_add(GString *out, const char *name);

/* Joins an array of strings as "a, b". The caller frees the result. */
char *reply_list_join(const GPtrArray *names);
