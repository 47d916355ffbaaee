#include "sandbox/world/body.h"

#include "registry/id_families.h"

static const struct {
	const char *types;
	struct body body;
} known[] = {
	{"marker *_display", {0, 0, 0}},
	{"armor_stand", {0.5F, 1.975F, 1.7775F}},
	{"zombie husk drowned zombie_villager", {0.6F, 1.95F, 1.74F}},
	{"villager wandering_trader witch", {0.6F, 1.95F, 1.62F}},
	{"skeleton stray bogged", {0.6F, 1.99F, 1.74F}},
	{"creeper", {0.6F, 1.7F, 1.445F}},
	{"enderman", {0.6F, 2.9F, 2.55F}},
	{"spider", {1.4F, 0.9F, 0.65F}},
	{"iron_golem", {1.4F, 2.7F, 2.295F}},
	{"cow mooshroom", {0.9F, 1.4F, 1.3F}},
	{"sheep", {0.9F, 1.3F, 1.235F}},
	{"pig", {0.9F, 0.9F, 0.765F}},
	{"chicken", {0.4F, 0.7F, 0.644F}},
	{"wolf", {0.6F, 0.85F, 0.68F}},
	{"item", {0.25F, 0.25F, 0.2125F}},
	{"snowball egg ender_pearl", {0.25F, 0.25F, 0.2125F}},
	{"arrow spectral_arrow trident", {0.5F, 0.5F, 0.13F}},
	{"experience_orb", {0.5F, 0.5F, 0.425F}},
	{"falling_block", {0.98F, 0.98F, 0.833F}},
	{"tnt", {0.98F, 0.98F, 0.15F}},
	{"*minecart", {0.98F, 0.7F, 0.595F}},
	{"*boat *raft", {1.375F, 0.5625F, 0.5625F}},
};

static float stored(const struct entity *entity, const char *key, float fallback)
{
	const struct nbt *tag = nbt_get(entity->data, key);

	return nbt_is_number(tag) ? (float)nbt_number(tag) : fallback;
}

struct body entity_body(const struct entity *entity)
{
	const struct body player = {0.6F, 1.8F, 1.62F};

	if (entity->player)
		return player;
	if (names_include("interaction", entity->type)) {
		float height = stored(entity, "height", 1);

		return (struct body){stored(entity, "width", 1), height, height * 0.85F};
	}
	if (stored(entity, "Marker", 0) != 0)
		return (struct body){0};
	for (size_t i = 0; i < G_N_ELEMENTS(known); i++)
		if (names_include(known[i].types, entity->type))
			return known[i].body;
	return player;
}
