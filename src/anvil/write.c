#include "anvil/write.h"

#include <string.h>

#include "anvil/chunk.h"
#include "anvil/inflate.h"
#include "nbt/encode.h"

#define DATA_VERSION 4671 /* that of 1.21.11, whose layout later versions also read */
#define SECTOR 4096
#define HEADER_SECTORS 2
#define CHUNK_SECTOR_LIMIT 255
#define LEAST_INDEX_BITS 4

/* The blocks that are still to be written. Each function below takes its own from the front. */
struct pending {
	const struct placed_block *next, *end;
};

static struct grid_pos chunk_of(const struct placed_block *block)
{
	return (struct grid_pos){block->x >> 4, block->z >> 4};
}

static struct grid_pos region_of(const struct placed_block *block)
{
	return (struct grid_pos){block->x >> 9, block->z >> 9};
}

static int by_section(const void *first, const void *second)
{
	const struct placed_block *a = first, *b = second;

	return grid_compare(region_of(a), region_of(b))
		       ?: grid_compare(chunk_of(a), chunk_of(b))
		       ?: (a->y >> 4) - (b->y >> 4);
}

static struct nbt *palette_tag(const GPtrArray *states)
{
	struct nbt *palette = nbt_new(NBT_LIST);

	for (guint i = 0; i < states->len; i++) {
		const struct block_state *state = states->pdata[i];
		struct nbt *entry = nbt_new(NBT_COMPOUND);

		nbt_set_text(entry, "Name", block_state_id(state));
		if (state && state->properties && state->properties->count)
			nbt_set(entry, "Properties", nbt_copy(state->properties));
		nbt_append(palette, entry);
	}
	return palette;
}

static struct nbt *indexes_tag(const uint16_t indexes[BLOCKS_PER_SECTION], guint palette_size)
{
	unsigned bits = MAX(g_bit_storage(palette_size - 1), LEAST_INDEX_BITS);
	unsigned per_long = 64 / bits;
	struct nbt *longs = nbt_new(NBT_LONG_ARRAY);

	for (unsigned first = 0; first < BLOCKS_PER_SECTION; first += per_long) {
		uint64_t word = 0;

		for (unsigned i = 0; i < per_long && first + i < BLOCKS_PER_SECTION; i++)
			word |= (uint64_t)indexes[first + i] << i * bits;
		nbt_append(longs, nbt_new_integer(NBT_LONG, (int64_t)word));
	}
	return longs;
}

static struct nbt *take_section(struct pending *pending)
{
	const struct placed_block *first = pending->next;
	g_autoptr(GPtrArray) palette = g_ptr_array_new();
	uint16_t indexes[BLOCKS_PER_SECTION] = {0};
	struct nbt *section = nbt_new(NBT_COMPOUND);
	struct nbt *states = nbt_set(section, "block_states", nbt_new(NBT_COMPOUND));

	g_ptr_array_add(palette, NULL); /* air */
	while (pending->next < pending->end && by_section(first, pending->next) == 0) {
		const struct placed_block *block = pending->next++;
		guint index;

		if (!g_ptr_array_find(palette, block->state, &index)) {
			index = palette->len;
			g_ptr_array_add(palette, (void *)block->state);
		}
		indexes[(block->y & 15) << 8 | (block->z & 15) << 4 | (block->x & 15)] = index;
	}
	nbt_set(section, "Y", nbt_new_integer(NBT_BYTE, first->y >> 4));
	nbt_set(states, "palette", palette_tag(palette));
	if (palette->len > 1)
		nbt_set(states, "data", indexes_tag(indexes, palette->len));
	return section;
}

static GByteArray *take_chunk(struct pending *pending)
{
	struct grid_pos pos = chunk_of(pending->next);
	g_autoptr(nbt_t) chunk = nbt_new(NBT_COMPOUND);
	struct nbt *sections = nbt_set(chunk, "sections", nbt_new(NBT_LIST));

	nbt_set(chunk, "DataVersion", nbt_new_integer(NBT_INT, DATA_VERSION));
	nbt_set(chunk, "xPos", nbt_new_integer(NBT_INT, pos.x));
	nbt_set(chunk, "zPos", nbt_new_integer(NBT_INT, pos.z));
	nbt_set_text(chunk, "Status", "minecraft:full");
	while (pending->next < pending->end && grid_compare(chunk_of(pending->next), pos) == 0)
		nbt_append(sections, take_section(pending));
	return nbt_encode(chunk);
}

/* Appends zeros, so that the file has this many sectors. */
static void pad(GByteArray *file, guint sectors)
{
	guint length = file->len;

	g_byte_array_set_size(file, sectors * SECTOR);
	memset(file->data + length, 0, file->len - length);
}

static bool write_region(const char *dir, struct pending *pending, GError **error)
{
	struct grid_pos pos = region_of(pending->next);
	g_autofree char *path = g_strdup_printf("%s/r.%d.%d.mca", dir, pos.x, pos.z);
	g_autoptr(GByteArray) file = g_byte_array_new();

	pad(file, HEADER_SECTORS);
	while (pending->next < pending->end && grid_compare(region_of(pending->next), pos) == 0) {
		size_t slot = region_slot_of(chunk_of(pending->next));
		g_autoptr(GByteArray) chunk = take_chunk(pending);
		guint start = file->len / SECTOR, sectors;
		uint32_t location;

		bytes_append_number(file, chunk->len + 1, 4);
		bytes_append_number(file, COMPRESSION_NONE, 1);
		g_byte_array_append(file, chunk->data, chunk->len);
		sectors = (file->len + SECTOR - 1) / SECTOR - start;
		if (sectors > CHUNK_SECTOR_LIMIT)
			return fail(error, ERROR_LIMIT, "%s: a chunk is over the limit of 1 MiB",
				    path);
		pad(file, start + sectors);
		location = GUINT32_TO_BE(start << 8 | sectors);
		memcpy(file->data + slot * sizeof(location), &location, sizeof(location));
	}
	return g_file_set_contents(path, (char *)file->data, file->len, error);
}

bool save_write_blocks(const char *dir, GArray *blocks, GError **error)
{
	g_autofree char *regions = g_build_filename(dir, "region", NULL);
	struct pending pending;

	if (g_mkdir_with_parents(regions, 0777) != 0)
		return fail_errno(error, regions);
	if (blocks->len == 0)
		return true;
	g_array_sort(blocks, by_section);
	pending.next = &g_array_index(blocks, struct placed_block, 0);
	pending.end = pending.next + blocks->len;
	while (pending.next < pending.end)
		if (!write_region(regions, &pending, error))
			return false;
	return true;
}
