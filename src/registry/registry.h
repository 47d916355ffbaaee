/*
 * The game's ids and tags in each version. An id may lack its "minecraft:", and a tag is named
 * without its #. Everything here is constant, so any thread may call it.
 */
#pragma once

#include "registry/version.h"

/* Those up to REGISTRY_ENCHANTMENT have tags. */
enum registry {
	REGISTRY_BLOCK,
	REGISTRY_ITEM,
	REGISTRY_ENTITY_TYPE,
	REGISTRY_FLUID,
	REGISTRY_BIOME,
	REGISTRY_DAMAGE_TYPE,
	REGISTRY_ENCHANTMENT,
	REGISTRY_EFFECT,
	REGISTRY_ATTRIBUTE,
	REGISTRY_COMPONENT,
	REGISTRY_PARTICLE,
};

/* A NULL version stands for any that a sandbox can be. */
bool registry_has(enum registry registry, const struct version *version, const char *id);
/* Whether any version has the id, including the older and newer ones that the NBT schema knows. */
bool registry_has_somewhere(enum registry registry, const char *id);
bool registry_has_tag(enum registry registry, const struct version *version, const char *tag);
/*
 * Refuses a minecraft: id that the version lacks, with ERROR_INPUT and the nearest id. An id of
 * another namespace passes.
 */
bool registry_check(enum registry registry, const struct version *version, const char *id,
		    GError **error);
/* The same for a tag, which the caller has not found in any pack. */
bool registry_check_tag(enum registry registry, const struct version *version, const char *tag,
			GError **error);

/* Whether the game's own tag holds the id. It knows nothing of what packs add. */
bool registry_in_tag(enum registry registry, const struct version *version, const char *tag,
		     const char *id);
/*
 * Returns what the game's tag lists, such as "minecraft:stone" and "#minecraft:logs", for
 * g_strfreev. It returns NULL if the game has no such tag.
 */
char **registry_tag_values(enum registry registry, const struct version *version, const char *tag);
