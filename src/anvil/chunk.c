#include "anvil/chunk.h"

#define FIRST_WITH_PALETTES 1451
#define FIRST_WITHOUT_SPANNING 2527
/* No world is taller than 256 sections, and no palette longer than a section has blocks. */
#define SECTION_LIMIT 1024
#define PALETTE_LIMIT (2 * BLOCKS_PER_SECTION)
#define OBJECT_LIMIT 2000000 /* entities, or block entities */

struct decoder {
	struct nbt_reader reader;
	struct chunk *chunk;
	bool has_level, has_content;
};

void chunk_clear(struct chunk *chunk)
{
	g_clear_pointer(&chunk->sections, g_array_unref);
	g_clear_pointer(&chunk->block_entities, g_array_unref);
	g_clear_pointer(&chunk->entities, g_array_unref);
	g_clear_pointer(&chunk->palettes, g_array_unref);
	g_free(chunk->stored.buffer);
	inflater_clear(&chunk->inflater);
}

static GArray *emptied(GArray *array, size_t item_size)
{
	return array ? g_array_set_size(array, 0) : g_array_new(FALSE, FALSE, item_size);
}

void chunk_empty(struct chunk *chunk, struct grid_pos pos)
{
	chunk->pos = pos;
	chunk->data_version = 0;
	chunk->unfinished = false;
	chunk->sections = emptied(chunk->sections, sizeof(struct chunk_section));
	chunk->block_entities = emptied(chunk->block_entities, sizeof(struct block_entity));
	chunk->entities = emptied(chunk->entities, sizeof(struct bytes));
	chunk->palettes = emptied(chunk->palettes, sizeof(struct palette_entry));
}

/* This leaves `palette` unset, since the array of palettes may still move. */
static void read_palette(struct decoder *decoder, enum nbt_type type, struct chunk_section *section)
{
	struct nbt_reader *reader = &decoder->reader;
	GArray *palettes = decoder->chunk->palettes;
	const uint8_t *start = reader->at;
	size_t count = type == NBT_LIST ? nbt_read_list(reader, &type) : 0, first = palettes->len;

	if (!count || count > PALETTE_LIMIT || section->palette_size) {
		nbt_reader_fail(reader, "a section's palette is malformed");
		return;
	}
	g_array_set_size(palettes, first + count);
	for (size_t i = 0; i < count; i++)
		g_array_index(palettes, struct palette_entry, first + i) =
			palette_read(reader, type);
	section->palette_size = count;
	section->palette_bytes = (struct bytes){start, reader->at - start};
}

static void read_block_states(struct decoder *decoder, enum nbt_type type,
			      struct chunk_section *section)
{
	struct nbt_reader *reader = &decoder->reader;
	struct bytes key;

	if (type != NBT_COMPOUND)
		nbt_reader_fail(reader, "a section's block_states are no compound");
	while ((type = nbt_read_member(reader, &key)))
		if (BYTES_ARE(key, "palette"))
			read_palette(decoder, type, section);
		else if (BYTES_ARE(key, "data"))
			section->packed.longs = nbt_read_longs(reader, type);
		else
			nbt_skip(reader, type);
	if (!section->palette_size)
		nbt_reader_fail(reader, "a section has no palette");
}

static void read_section(struct decoder *decoder)
{
	struct nbt_reader *reader = &decoder->reader;
	struct chunk_section section = {0};
	int64_t y = INT64_MAX;
	bool has_numeric_ids = false;
	struct bytes key;

	for (enum nbt_type type; (type = nbt_read_member(reader, &key));)
		if (BYTES_ARE(key, "Y")) {
			y = nbt_read_integer(reader, type);
		} else if (BYTES_ARE(key, "block_states")) {
			read_block_states(decoder, type, &section);
		} else if (BYTES_ARE(key, "Palette")) {
			read_palette(decoder, type, &section);
		} else if (BYTES_ARE(key, "BlockStates")) {
			section.packed.longs = nbt_read_longs(reader, type);
		} else {
			has_numeric_ids |= BYTES_ARE(key, "Blocks");
			nbt_skip(reader, type);
		}
	/* A section that holds only light is air. */
	if (!section.palette_size && !section.packed.longs.length && !has_numeric_ids)
		return;
	if (y < INT16_MIN || y > INT16_MAX)
		nbt_reader_fail(reader, "a section has no Y");
	section.y = (int32_t)y;
	g_array_append_val(decoder->chunk->sections, section);
}

static void read_block_entity(struct decoder *decoder)
{
	struct nbt_reader *reader = &decoder->reader;
	struct grid_pos pos = decoder->chunk->pos;
	struct block_entity found = {.nbt.data = reader->at};
	int32_t at[3] = {0};
	unsigned axes = 0;
	struct bytes key;

	for (enum nbt_type type; (type = nbt_read_member(reader, &key));)
		if (key.length == 1 && *key.data >= 'x' && *key.data <= 'z') {
			at[*key.data - 'x'] = (int32_t)nbt_read_integer(reader, type);
			axes |= 1U << (*key.data - 'x');
		} else if (BYTES_ARE(key, "id")) {
			found.id = nbt_read_string(reader, type);
		} else {
			nbt_skip(reader, type);
		}
	if (axes != 7)
		nbt_reader_fail(reader, "a block entity has no position");
	found.x = pos.x * CHUNK_SIDE + (at[0] & (CHUNK_SIDE - 1));
	found.y = at[1];
	found.z = pos.z * CHUNK_SIDE + (at[2] & (CHUNK_SIDE - 1));
	found.nbt.length = reader->at - found.nbt.data;
	g_array_append_val(decoder->chunk->block_entities, found);
}

static void read_entity(struct decoder *decoder)
{
	struct bytes payload = nbt_skip(&decoder->reader, NBT_COMPOUND);

	g_array_append_val(decoder->chunk->entities, payload);
}

static void read_compounds(struct decoder *decoder, enum nbt_type type, const GArray *into,
			   size_t most, void (*read_item)(struct decoder *decoder))
{
	struct nbt_reader *reader = &decoder->reader;
	size_t count = 0;

	decoder->has_content = true;
	if (type != NBT_LIST || ((count = nbt_read_list(reader, &type)) && type != NBT_COMPOUND))
		nbt_reader_fail(reader, "a list of compounds is something else");
	if (into->len + count > most)
		nbt_reader_fail(reader, "a list is longer than any that the game writes");
	while (count-- > 0 && !reader->fault)
		read_item(decoder);
}

/* 1.13 had two words for a finished chunk, and the namespace came with 1.20. */
static bool is_finished(struct bytes status)
{
	return BYTES_ARE(status, "minecraft:full") || BYTES_ARE(status, "full") ||
	       BYTES_ARE(status, "postprocessed") || BYTES_ARE(status, "fullchunk");
}

/* Up to 1.17 all but the DataVersion lies inside Level. */
static void read_members(struct decoder *decoder)
{
	struct nbt_reader *reader = &decoder->reader;
	struct chunk *chunk = decoder->chunk;
	struct bytes key;

	for (enum nbt_type type; (type = nbt_read_member(reader, &key));)
		if (BYTES_ARE(key, "DataVersion")) {
			chunk->data_version = (int)nbt_read_integer(reader, type);
		} else if (BYTES_ARE(key, "Level") && type == NBT_COMPOUND && !decoder->has_level) {
			decoder->has_level = true;
			read_members(decoder);
		} else if (BYTES_ARE(key, "sections") || BYTES_ARE(key, "Sections")) {
			read_compounds(decoder, type, chunk->sections, SECTION_LIMIT, read_section);
		} else if (BYTES_ARE(key, "block_entities") || BYTES_ARE(key, "TileEntities")) {
			read_compounds(decoder, type, chunk->block_entities, OBJECT_LIMIT,
				       read_block_entity);
		} else if (BYTES_ARE(key, "entities") || BYTES_ARE(key, "Entities")) {
			read_compounds(decoder, type, chunk->entities, OBJECT_LIMIT, read_entity);
		} else if (BYTES_ARE(key, "Status") && type == NBT_STRING) {
			decoder->has_content = true;
			chunk->unfinished = !is_finished(nbt_read_string(reader, type));
		} else {
			nbt_skip(reader, type);
		}
}

static bool check_layout(const struct decoder *decoder, GError **error)
{
	int version = decoder->chunk->data_version;

	if (!version && decoder->has_level)
		return fail(error, ERROR_TOO_OLD, "it is from before 1.13, and has no DataVersion");
	if (!version)
		return fail(error, ERROR_DAMAGED, "it has no DataVersion");
	if (version < FIRST_WITH_PALETTES)
		return fail(error, ERROR_TOO_OLD, "it is from before 1.13 (DataVersion %d)",
			    version);
	if (decoder->chunk->stored.of_entities &&
	    (decoder->chunk->sections->len || decoder->chunk->block_entities->len))
		return fail(error, ERROR_DAMAGED, "it holds blocks, but lies among the entities");
	return decoder->has_content ||
	       fail(error, ERROR_DAMAGED, "its layout is not known (DataVersion %d)", version);
}

static int by_height(const void *a, const void *b)
{
	return ((const struct chunk_section *)a)->y - ((const struct chunk_section *)b)->y;
}

static bool check_section(struct chunk_section *section, GError **error)
{
	if (!section->palette_size)
		return fail(error, ERROR_DAMAGED, "section %d has no palette", section->y);
	if (!block_indexes_fit(&section->packed, section->palette_size))
		return fail(error, ERROR_DAMAGED, "section %d has %zu longs for a palette of %zu",
			    section->y, section->packed.longs.length / sizeof(uint64_t),
			    section->palette_size);
	return block_indexes_are_below(&section->packed, section->palette_size) ||
	       fail(error, ERROR_DAMAGED, "section %d has a cell past the end of its palette",
		    section->y);
}

static bool finish_sections(struct chunk *chunk, GError **error)
{
	struct chunk_section *sections = (void *)chunk->sections->data;
	size_t first = 0;
	bool in_order = true;

	for (guint i = 0; i < chunk->sections->len; i++) {
		sections[i].packed.spanning = chunk->data_version < FIRST_WITHOUT_SPANNING;
		if (!check_section(&sections[i], error))
			return false;
		sections[i].palette = &g_array_index(chunk->palettes, struct palette_entry, first);
		first += sections[i].palette_size;
		in_order &= !i || sections[i - 1].y < sections[i].y;
	}
	if (in_order)
		return true;
	g_array_sort(chunk->sections, by_height);
	for (guint i = 1; i < chunk->sections->len; i++)
		if (sections[i - 1].y == sections[i].y)
			return fail(error, ERROR_DAMAGED, "it has section %d twice", sections[i].y);
	return true;
}

int block_entity_compare(const struct block_entity *a, const struct block_entity *b)
{
	if (a->y != b->y)
		return a->y < b->y ? -1 : 1;
	return grid_compare((struct grid_pos){a->x, a->z}, (struct grid_pos){b->x, b->z});
}

bool chunk_decode(struct chunk *chunk, struct grid_pos pos, GError **error)
{
	struct decoder decoder = {.chunk = chunk};
	struct bytes plain;

	chunk_empty(chunk, pos);
	if (!inflate_bytes(&chunk->inflater, chunk->stored.compression, chunk->stored.bytes, &plain,
			   error))
		return false;
	decoder.reader = nbt_reader_new(plain);
	nbt_read_root(&decoder.reader);
	read_members(&decoder);
	g_array_sort(chunk->block_entities, (GCompareFunc)block_entity_compare);
	return nbt_reader_ok(&decoder.reader, error) && check_layout(&decoder, error) &&
	       finish_sections(chunk, error);
}

size_t chunk_count_blocks(const struct chunk *chunk)
{
	size_t count = 0;

	for (guint i = 0; i < chunk->sections->len; i++) {
		const struct chunk_section *section =
			&g_array_index(chunk->sections, struct chunk_section, i);

		count += BLOCKS_PER_SECTION;
		for (size_t k = 0; k < section->palette_size; k++)
			if (section->palette[k].is_air)
				count -= block_indexes_count(&section->packed, k);
	}
	return count;
}
