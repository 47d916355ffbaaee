/* Names for the game's replies. They come by value, so that label_of(id).text can be an argument.
 */
#pragma once

#include "sandbox/world/entity.h"

struct label {
	char text[256];
};

/* With no language file, an id stands for its name: "minecraft:iron_axe" is "Iron Axe". */
struct label label_of(const char *id);
struct label label_of_entity(const struct entity *entity);
/* The name of the only one, or else "3 players" for that `plural`. */
struct label label_of_entities(const GPtrArray *entities, const char *plural);

/* For a reply: the only one's name, or "3 entities". It lasts as long as *text, which owns it. */
const char *targets_name(const GPtrArray *targets, char **text);
/* The same for one entity. */
const char *target_name(const struct entity *entity, char **text);

/* Adds "[name]" to the list in `out`. */
void reply_list_add(GString *out, const char *name);

/* An array of strings as "a, b", for the caller to free. */
char *reply_list_join(const GPtrArray *names);
