#include "anvil/block_at.h"

#include <math.h>

#include "anvil/walk.h"
#include "registry/block_state.h"

/* NULL where the chunk has no section at that height. */
static const struct palette_entry *find_state(const struct chunk *chunk, const int32_t pos[3])
{
	int place = ((pos[1] & 15) * CHUNK_SIDE + (pos[2] & 15)) * CHUNK_SIDE + (pos[0] & 15);
	uint16_t indexes[BLOCKS_PER_SECTION];

	for (guint i = 0; i < chunk->sections->len; i++) {
		const struct chunk_section *section =
			&g_array_index(chunk->sections, struct chunk_section, i);

		if (section->y != pos[1] >> 4)
			continue;
		if (section->palette_size == 1)
			return section->palette;
		block_indexes_unpack(&section->packed, indexes);
		return &section->palette[indexes[place]];
	}
	return NULL;
}

static void set_state(struct block_at *block, const struct palette_entry *entry)
{
	g_autoptr(GString) text = g_string_new(NULL);

	palette_id(entry, text);
	block->id = g_strdup(text->str);
	palette_text(entry, text);
	block->state = g_strdup(text->str);
	block->properties = palette_properties(entry);
}

static bool read_from_chunk(const struct chunk *chunk, void **result, void *data, GError **error)
{
	struct block_at *block = data;
	const struct palette_entry *state = find_state(chunk, block->pos);
	struct block_entity wanted = {.x = block->pos[0], .y = block->pos[1], .z = block->pos[2]};

	(void)result;
	block->generated = true;
	block->unfinished = chunk->unfinished;
	if (state)
		set_state(block, state);
	for (guint i = 0; i < chunk->block_entities->len; i++) {
		const struct block_entity *entity =
			&g_array_index(chunk->block_entities, struct block_entity, i);

		if (block_entity_compare(entity, &wanted) == 0) {
			block->nbt = nbt_from_bytes(entity->nbt, error);
			return block->nbt != NULL;
		}
	}
	return true;
}

struct block_at *block_at_read(const struct save *save, const char *dimension, const int32_t pos[3],
			       GError **error)
{
	const struct save_dimension *folders = save_dimension(save, dimension);
	g_autoptr(block_at_t) block = g_new0(struct block_at, 1);
	struct walk walk = {
		.range = chunk_range_of_blocks(pos, pos), .visit = read_from_chunk, .data = block};
	g_autoptr(GArray) regions = NULL;

	if (!folders) {
		save_fail_empty(save, dimension ? dimension : save->home, error);
		return NULL;
	}
	memcpy(block->pos, pos, sizeof(block->pos));
	block->dimension = folders->id;
	regions = regions_list(folders->dirs[SAVE_BLOCKS], &walk.range, error);
	if (!regions || !walk_regions(&walk, regions, error))
		return NULL;
	if (!block->id) {
		block->id = g_strdup(BLOCK_AIR);
		block->state = g_strdup(BLOCK_AIR);
	}
	return g_steal_pointer(&block);
}

void block_at_free(struct block_at *block)
{
	if (!block)
		return;
	g_free(block->id);
	g_free(block->state);
	nbt_free(block->properties);
	nbt_free(block->nbt);
	g_free(block);
}

bool block_at_parse_pos(const char *text, int32_t pos[3])
{
	g_autofree char *stripped = g_strstrip(g_strdup(text));
	g_auto(GStrv) parts = g_regex_split_simple(" *, *| +", stripped, G_REGEX_RAW, 0);

	if (g_strv_length(parts) != 3)
		return false;
	for (int axis = 0; axis < 3; axis++) {
		double value = floor(g_ascii_strtod(parts[axis], NULL));

		if (!g_regex_match_simple("^[-+]?[0-9]+(\\.[0-9]+)?$", parts[axis], G_REGEX_RAW,
					  0) ||
		    value < INT32_MIN || value > INT32_MAX)
			return false;
		pos[axis] = (int32_t)value;
	}
	return true;
}
