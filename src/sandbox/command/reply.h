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
