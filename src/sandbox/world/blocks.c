#include "sandbox/world/blocks.h"

#include "sandbox/world/memory.h"
#include "sandbox/world/section.h"

/* Each table is keyed by a struct cell_pos that it owns. */
struct blocks {
	GHashTable *states;   /* section coordinates -> struct section */
	GHashTable *biomes;   /* the same, of ids */
	GHashTable *entities; /* block coordinates -> struct nbt, where anything was stored */
	GHashTable *forced;   /* a set of chunk coordinates, with y 0 */
};

static guint pos_hash(gconstpointer key)
{
	const struct cell_pos *pos = key;

	return ((uint32_t)pos->x * 0x9e3779b1U + (uint32_t)pos->z) * 0x85ebca6bU + (uint32_t)pos->y;
}

static gboolean pos_equal(gconstpointer left, gconstpointer right)
{
	const struct cell_pos *a = left, *b = right;

	return a->x == b->x && a->y == b->y && a->z == b->z && a->dimension == b->dimension;
}

static GHashTable *table_new(GDestroyNotify free_value)
{
	return g_hash_table_new_full(pos_hash, pos_equal, g_free, free_value);
}

struct blocks *blocks_new(void)
{
	struct blocks *blocks = g_new(struct blocks, 1);

	blocks->states = table_new((GDestroyNotify)section_free);
	blocks->biomes = table_new((GDestroyNotify)section_free);
	blocks->entities = table_new((GDestroyNotify)nbt_free);
	blocks->forced = table_new(NULL);
	return blocks;
}

void blocks_free(struct blocks *blocks)
{
	g_hash_table_unref(blocks->states);
	g_hash_table_unref(blocks->biomes);
	g_hash_table_unref(blocks->entities);
	g_hash_table_unref(blocks->forced);
	g_free(blocks);
}

static void add_section_memory(void *key G_GNUC_UNUSED, void *section, void *bytes)
{
	*(size_t *)bytes += MEMORY_PER_ENTRY + section_memory(section);
}

static void add_data_memory(void *key G_GNUC_UNUSED, void *data, void *bytes)
{
	*(size_t *)bytes += MEMORY_PER_ENTRY + memory_of_nbt(data);
}

size_t blocks_memory(const struct blocks *blocks)
{
	size_t bytes = (size_t)g_hash_table_size(blocks->forced) * MEMORY_PER_ENTRY;

	g_hash_table_foreach(blocks->states, add_section_memory, &bytes);
	g_hash_table_foreach(blocks->biomes, add_section_memory, &bytes);
	g_hash_table_foreach(blocks->entities, add_data_memory, &bytes);
	return bytes;
}

static struct cell_pos section_pos(struct cell_pos pos)
{
	return (struct cell_pos){pos.dimension, pos.x >> 4, pos.y >> 4, pos.z >> 4};
}

static const void *sections_get(GHashTable *sections, struct cell_pos pos)
{
	struct cell_pos key = section_pos(pos);
	const struct section *section = g_hash_table_lookup(sections, &key);

	return section ? section_get(section, section_cell(pos.x, pos.y, pos.z)) : NULL;
}

static struct section *sections_add(GHashTable *sections, const struct cell_pos *key)
{
	struct section *section = section_new();

	g_hash_table_insert(sections, g_memdup2(key, sizeof(*key)), section);
	return section;
}

static struct cell_pos cell_of(const struct cell_pos *key, int32_t cell)
{
	return (struct cell_pos){key->dimension, key->x * SECTION_SIDE + (cell & 15),
				 key->y * SECTION_SIDE + (cell >> 8),
				 key->z * SECTION_SIDE + (cell >> 4 & 15)};
}

static void sections_set(GHashTable *sections, struct cell_pos pos, const void *value)
{
	struct cell_pos key = section_pos(pos);
	struct section *section = g_hash_table_lookup(sections, &key);

	if (!section && !value)
		return;
	if (!section)
		section = sections_add(sections, &key);
	section_set(section, section_cell(pos.x, pos.y, pos.z), value);
	if (section_is_empty(section))
		g_hash_table_remove(sections, &key);
}

const struct block_state *block_get(const struct world *world, struct cell_pos pos)
{
	return sections_get(world->blocks->states, pos);
}

const struct nbt *block_data(const struct world *world, struct cell_pos pos)
{
	return g_hash_table_lookup(world->blocks->entities, &pos);
}

/* Copies `data` without the fields that the view generates. Returns NULL if none is left. */
static struct nbt *stored_part(const struct world *world, const struct block_state *state,
			       const struct nbt *data)
{
	g_autoptr(nbt_t) stored = state && data ? nbt_copy(data) : NULL;
	const struct nbt *items;

	if (!stored || (world->policy.lenient && !schema_of_block(state->id)))
		return NULL;
	schema_drop_unknown(&world->policy, schema_of_block(state->id), stored);
	items = nbt_get(stored, "Items");
	nbt_free(nbt_take(stored, "x"));
	nbt_free(nbt_take(stored, "y"));
	nbt_free(nbt_take(stored, "z"));
	if (schema_of_block(state->id))
		nbt_free(nbt_take(stored, "id"));
	if (nbt_is(items, NBT_LIST) && items->count == 0)
		nbt_free(nbt_take(stored, "Items"));
	return stored->count ? g_steal_pointer(&stored) : NULL;
}

bool block_put(struct world *world, struct cell_pos pos, const struct block_state *state,
	       const struct nbt *data)
{
	struct nbt *stored = stored_part(world, state, data);
	const struct nbt *old = block_data(world, pos);
	bool changed = old && stored ? !nbt_equal(old, stored) : old != stored;

	memory_note(world, MEMORY_PER_ENTRY + memory_of_nbt(stored));
	if (stored)
		g_hash_table_insert(world->blocks->entities, g_memdup2(&pos, sizeof(pos)), stored);
	else if (old)
		g_hash_table_remove(world->blocks->entities, &pos);
	if (block_get(world, pos) == state)
		return changed;
	sections_set(world->blocks->states, pos, state);
	return true;
}

void blocks_put_section(struct world *world, struct cell_pos corner,
			const struct block_state *const *palette, const uint16_t *indexes)
{
	struct cell_pos key = section_pos(corner);
	struct section *section = g_hash_table_lookup(world->blocks->states, &key);
	bool had_blocks = section;

	for (int32_t cell = 0; cell < SECTION_CELLS; cell++) {
		struct cell_pos pos = cell_of(&key, cell);

		if (!palette[indexes[cell]])
			continue;
		if (!section)
			section = sections_add(world->blocks->states, &key);
		if (had_blocks)
			g_hash_table_remove(world->blocks->entities, &pos);
		section_set(section, cell, palette[indexes[cell]]);
	}
}

bool block_check(const struct world *world, const struct block_state *state, const struct nbt *data,
		 GError **error)
{
	return !data || data->count == 0 ||
	       schema_check_block(&world->policy, block_state_id(state), data, error);
}

bool block_set(struct world *world, struct cell_pos pos, const struct block_state *state,
	       const struct nbt *data, GError **error)
{
	if (!block_check(world, state, data, error) ||
	    !memory_reserve(world, 1, memory_of_nbt(data), error))
		return false;
	block_put(world, pos, state, data);
	return true;
}

struct nbt *block_view(const struct world *world, struct cell_pos pos)
{
	const struct block_state *state = block_get(world, pos);
	const struct schema *schema = state ? schema_of_block(state->id) : NULL;
	const struct nbt *data = block_data(world, pos);
	struct nbt *view;

	if (!schema && !data)
		return NULL;
	view = data ? nbt_copy(data) : nbt_new(NBT_COMPOUND);
	if (schema) {
		schema_normalize(schema, world->policy.version, view);
		nbt_set(view, "id", nbt_new_string(schema_id(schema)));
	}
	if (schema && !nbt_get(view, "Items") && schema_has(schema, "Items", NULL))
		nbt_set(view, "Items", nbt_new(NBT_LIST));
	nbt_set(view, "x", nbt_new_integer(NBT_INT, pos.x));
	nbt_set(view, "y", nbt_new_integer(NBT_INT, pos.y));
	nbt_set(view, "z", nbt_new_integer(NBT_INT, pos.z));
	return view;
}

bool block_write(struct world *world, struct cell_pos pos, const struct nbt *view, GError **error)
{
	return block_set(world, pos, block_get(world, pos), view, error);
}

bool chunk_force(struct world *world, const char *dimension, int32_t x, int32_t z, bool forced)
{
	struct cell_pos key = {dimension, x, 0, z};

	if (forced)
		return g_hash_table_add(world->blocks->forced, g_memdup2(&key, sizeof(key)));
	return g_hash_table_remove(world->blocks->forced, &key);
}

bool chunk_is_forced(const struct world *world, const char *dimension, int32_t x, int32_t z)
{
	return g_hash_table_contains(world->blocks->forced, &(struct cell_pos){dimension, x, 0, z});
}

static int chunk_compare(gconstpointer left, gconstpointer right)
{
	const struct cell_pos *a = left, *b = right;

	if (a->dimension != b->dimension)
		return g_strcmp0(a->dimension, b->dimension);
	if (a->x != b->x)
		return a->x < b->x ? -1 : 1;
	return (a->z > b->z) - (a->z < b->z);
}

GArray *chunks_forced(const struct world *world, const char *dimension)
{
	GArray *chunks = g_array_new(FALSE, FALSE, sizeof(struct cell_pos));
	GHashTableIter iter;
	gpointer key;

	g_hash_table_iter_init(&iter, world->blocks->forced);
	while (g_hash_table_iter_next(&iter, &key, NULL))
		if (!dimension || ((const struct cell_pos *)key)->dimension == dimension)
			g_array_append_vals(chunks, key, 1);
	g_array_sort(chunks, chunk_compare);
	return chunks;
}

void biome_set(struct world *world, struct cell_pos pos, const char *id)
{
	memory_note(world, MEMORY_PER_ENTRY);
	sections_set(world->blocks->biomes, pos, id);
}

const char *biome_get(const struct world *world, struct cell_pos pos)
{
	return sections_get(world->blocks->biomes, pos);
}

static void list_section(GArray *cells, const struct cell_pos *key, const struct section *section)
{
	for (int32_t cell = 0; cell < SECTION_CELLS; cell++) {
		struct cell_pos pos = cell_of(key, cell);

		if (section_get(section, cell))
			g_array_append_val(cells, pos);
	}
}

static int cell_compare(gconstpointer left, gconstpointer right)
{
	const struct cell_pos *a = left, *b = right;

	if (a->dimension != b->dimension)
		return g_strcmp0(a->dimension, b->dimension);
	if (a->y != b->y)
		return a->y < b->y ? -1 : 1;
	if (a->z != b->z)
		return a->z < b->z ? -1 : 1;
	return (a->x > b->x) - (a->x < b->x);
}

static GArray *sections_list(GHashTable *sections)
{
	GArray *cells = g_array_new(FALSE, FALSE, sizeof(struct cell_pos));
	GHashTableIter iter;
	gpointer key, section;

	g_hash_table_iter_init(&iter, sections);
	while (g_hash_table_iter_next(&iter, &key, &section))
		list_section(cells, key, section);
	g_array_sort(cells, cell_compare);
	return cells;
}

GArray *blocks_placed(const struct world *world)
{
	return sections_list(world->blocks->states);
}

GArray *biomes_placed(const struct world *world)
{
	return sections_list(world->blocks->biomes);
}
