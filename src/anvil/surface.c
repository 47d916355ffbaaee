#include "anvil/surface.h"

#include "anvil/chunk.h"

#define NETHER_ROOF 127

/* The places from `first` up to `end` in one of the grid's lists, which share a chunk. */
struct stretch {
	int first, end;
};

struct surface_reader {
	const struct surface_grid *grid;
	bool roofed;
	struct chunk chunk;
	GArray *unpacked; /* of struct unpacked_section, one for each section of the chunk */
	GString *id;
};

struct unpacked_section {
	bool ready;
	uint16_t indexes[BLOCKS_PER_SECTION];
};

static struct stretch next_stretch(const int32_t *list, int count, int first)
{
	int end = first;

	while (end < count && list[end] >> 4 == list[first] >> 4)
		end++;
	return (struct stretch){first, end};
}

static const struct palette_entry *block_at(struct surface_reader *reader, guint number, int x,
					    int y, int z)
{
	const struct chunk_section *section =
		&g_array_index(reader->chunk.sections, struct chunk_section, number);
	struct unpacked_section *unpacked =
		&g_array_index(reader->unpacked, struct unpacked_section, number);

	if (section->palette_size == 1)
		return section->palette;
	if (!unpacked->ready)
		block_indexes_unpack(&section->packed, unpacked->indexes);
	unpacked->ready = true;
	return &section->palette[unpacked->indexes[(y * CHUNK_SIDE + z) * CHUNK_SIDE + x]];
}

/* Under a roof, the ground is the first block below the first gap. */
static enum ground top_of_column(struct surface_reader *reader, int x, int z, int32_t *height)
{
	bool under_sky = !reader->roofed;

	for (guint number = reader->chunk.sections->len; number-- > 0;) {
		int bottom = g_array_index(reader->chunk.sections, struct chunk_section, number).y *
			     CHUNK_SIDE;

		for (int y = CHUNK_SIDE; y-- > 0 && !(reader->roofed && bottom > NETHER_ROOF);) {
			const struct palette_entry *block = block_at(reader, number, x, y, z);
			enum ground ground;

			under_sky |= block->is_air;
			if (block->is_air || !under_sky)
				continue;
			palette_id(block, reader->id);
			*height = bottom + y;
			if ((ground = ground_of_block(reader->id->str)))
				return ground;
		}
	}
	return under_sky ? GROUND_NONE : GROUND_ROCK;
}

static bool decode(struct surface_reader *reader, const struct region *region, struct grid_pos pos)
{
	unsigned slot = region_slot_of(pos);

	if (!region_has(region, slot) || !region_read(region, slot, &reader->chunk.stored, NULL) ||
	    !chunk_decode(&reader->chunk, pos, NULL))
		return false;
	g_array_set_size(reader->unpacked, reader->chunk.sections->len);
	for (guint i = 0; i < reader->unpacked->len; i++)
		g_array_index(reader->unpacked, struct unpacked_section, i).ready = false;
	return reader->chunk.sections->len > 0;
}

static void read_chunk(struct surface_reader *reader, const struct region *region,
		       struct stretch across, struct stretch down)
{
	const struct surface_grid *grid = reader->grid;
	struct grid_pos pos = {grid->xs[across.first] >> 4, grid->zs[down.first] >> 4};
	bool decoded = false;

	for (int line = down.first; line < down.end; line++)
		for (int column = across.first; column < across.end; column++) {
			int cell = line * grid->width + column;
			uint8_t *ground = &grid->ground[cell];
			int32_t height = NETHER_ROOF;

			if (*ground)
				continue;
			if (!decoded && !decode(reader, region, pos))
				return;
			decoded = true;
			*ground = top_of_column(reader, grid->xs[column] & 15, grid->zs[line] & 15,
						&height);
			if (*ground && grid->heights)
				grid->heights[cell] = height;
		}
}

static void read_region(struct surface_reader *reader, const struct region_entry *entry,
			struct task *task)
{
	const struct surface_grid *grid = reader->grid;
	g_autoptr(region_t) region = region_open(entry, &EVERY_CHUNK, NULL);
	struct stretch across, down;

	for (int line = 0; line < grid->height && !task_cancelled(task); line = down.end) {
		down = next_stretch(grid->zs, grid->height, line);
		if (grid->zs[line] >> 9 != entry->pos.z)
			continue;
		for (int column = 0; column < grid->width; column = across.end) {
			across = next_stretch(grid->xs, grid->width, column);
			if (grid->xs[column] >> 9 == entry->pos.x)
				read_chunk(reader, region, across, down);
		}
	}
}

bool surface_read(const struct save_dimension *dimension, const struct surface_grid *grid,
		  struct task *task, GError **error)
{
	struct chunk_range range = chunk_range_of_blocks(
		(const int32_t[]){grid->xs[0], 0, grid->zs[0]},
		(const int32_t[]){grid->xs[grid->width - 1], 0, grid->zs[grid->height - 1]});
	g_autoptr(GArray) regions = regions_list(dimension->dirs[SAVE_BLOCKS], &range, NULL);
	g_autoptr(GArray) unpacked = g_array_new(FALSE, FALSE, sizeof(struct unpacked_section));
	g_autoptr(GString) id = g_string_new(NULL);
	struct surface_reader reader = {.grid = grid,
					.roofed =
						g_str_equal(dimension->id, "minecraft:the_nether"),
					.unpacked = unpacked,
					.id = id};

	for (guint i = 0; regions && i < regions->len && !task_cancelled(task); i++)
		read_region(&reader, &g_array_index(regions, struct region_entry, i), task);
	chunk_clear(&reader.chunk);
	return task_continues(task, error);
}
