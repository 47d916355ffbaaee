#include "anvil/entities.h"

#include <math.h>
#include <xxhash.h>

#include "base/text.h"

static void ensure_uuid(struct nbt *entity, struct uuid *generated)
{
	const struct nbt *most = nbt_get(entity, "UUIDMost"), *least = nbt_get(entity, "UUIDLeast");
	struct uuid uuid;

	if (nbt_to_uuid(nbt_get(entity, "UUID"), &uuid))
		return;
	if (nbt_is(most, NBT_LONG) && nbt_is(least, NBT_LONG)) {
		uuid = (struct uuid){most->integer, least->integer};
		nbt_free(nbt_take(entity, "UUIDMost"));
		nbt_free(nbt_take(entity, "UUIDLeast"));
	} else {
		generated->low++;
		uuid = *generated;
	}
	nbt_set(entity, "UUID", nbt_new_uuid(uuid));
}

/* `vehicle_pos` is where a rider stands that does not say, or NULL. */
static bool normalise(struct nbt *entity, const double *vehicle_pos, struct uuid *generated,
		      GError **error)
{
	const char *id = nbt_get_string(entity, "id");
	const struct nbt *riders = nbt_get(entity, "Passengers");
	double pos[3];

	if (!id || !text_is_resource_id(id, strlen(id)))
		return fail(error, ERROR_DAMAGED, "an entity has no valid id");
	if (vehicle_pos && !nbt_get(entity, "Pos"))
		nbt_set(entity, "Pos", nbt_new_vector(vehicle_pos));
	if (!nbt_to_vector(nbt_get(entity, "Pos"), pos) || !isfinite(pos[0] + pos[1] + pos[2]))
		return fail(error, ERROR_DAMAGED, "a %s has no valid Pos", id);
	if (riders && !nbt_is(riders, NBT_LIST))
		return fail(error, ERROR_DAMAGED, "a %s has Passengers that are no list", id);
	ensure_uuid(entity, generated);
	for (size_t i = 0; riders && i < riders->count; i++)
		if (!normalise(riders->items[i], pos, generated, error))
			return false;
	return true;
}

struct nbt *chunk_entity(const struct chunk *chunk, size_t index, GError **error)
{
	return chunk_entity_numbered(chunk, index, index, error);
}

struct nbt *chunk_entity_numbered(const struct chunk *chunk, size_t index, size_t serial,
				  GError **error)
{
	struct bytes payload = g_array_index(chunk->entities, struct bytes, index);
	g_autoptr(nbt_t) entity = nbt_from_bytes(payload, error);
	uint64_t place = (uint64_t)chunk->pos.x << 32 | (uint32_t)chunk->pos.z;
	struct uuid generated = {XXH3_64bits_withSeed(payload.data, payload.length, place),
				 (uint64_t)serial << 32};

	return entity && normalise(entity, NULL, &generated, error) ? g_steal_pointer(&entity)
								    : NULL;
}
