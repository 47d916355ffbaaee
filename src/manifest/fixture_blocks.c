#include <string.h>

#include "command/game/box.h"
#include "manifest/fixture.h"

static bool is_property_word(const char *text)
{
	return *text && !text[strspn(text, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_.+-")];
}

static const struct block_state *read_state(struct fields *block, const char *id)
{
	struct fields given = fields_object(block, "properties");
	g_autoptr(nbt_ptr) properties = nbt_new(NBT_COMPOUND);

	for (struct member each = {0}; fields_next(&given, &each);) {
		const char *value = fields_text(&each.value, NULL, "");

		if (!is_property_word(each.key) || !is_property_word(value))
			fields_fail(&given, NULL, "'%s=%s' is not a block property", each.key,
				    value);
		nbt_set(properties, each.key, nbt_new_string(value));
	}
	return fields_ok(block) ? block_state_of(id, properties) : NULL;
}

static struct cell_pos read_cell(struct fields *fields, const char *key, const int32_t *origin)
{
	struct cell_pos pos = {.dimension = fields_id(fields, "dimension", id_overworld())};
	int32_t at[3] = {0};

	fields_ints(fields, key, 3, at);
	for (int axis = 0; origin && axis < 3; axis++)
		at[axis] = (int32_t)CLAMP((int64_t)at[axis] + origin[axis], -INT32_MAX, INT32_MAX);
	pos.x = at[0];
	pos.y = at[1];
	pos.z = at[2];
	if (!cell_in_world(pos))
		fields_fail(fields, key, "%d %d %d is outside %s", pos.x, pos.y, pos.z,
			    pos.dimension);
	return pos;
}

static struct placement read_placement(const struct world *world, struct fields *fields,
				       struct cell_pos pos)
{
	const char *id = fields_id(fields, "id*", NULL);
	struct placement placement = {.pos = pos, .state = read_state(fields, id)};

	placement.data = fixture_read_nbt(world, fields, id ? schema_of_block(id) : NULL);
	/* Snapshots give every block an `nbt`, so an empty one must suit any block. */
	if (placement.data && !placement.data->count)
		g_clear_pointer(&placement.data, nbt_free);
	fields_close(fields);
	return placement;
}

struct placement fixture_read_block(const struct world *world, struct fields *block,
				    const int32_t *origin)
{
	return read_placement(world, block,
			      read_cell(block, origin ? "offset|pos*" : "pos*", origin));
}

static bool place(struct world *world, struct fields *fields, const struct placement *placement)
{
	GError *error = NULL;

	if (fields_ok(fields))
		block_set(world, placement->pos, placement->state, placement->data, &error);
	return fields_adopt(fields, NULL, error);
}

void fixture_blocks(struct world *world, struct fields *owner, const int32_t *origin)
{
	struct fields blocks = fields_array(owner, "blocks");

	if (origin && fields_count(&blocks) > BLOCKS_EDIT_LIMIT)
		fields_fail(&blocks, NULL, "more than %d blocks, the limit of a structure",
			    BLOCKS_EDIT_LIMIT);
	for (size_t i = 0; i < fields_count(&blocks); i++) {
		struct fields block = fields_item(&blocks, i);
		struct placement placement = fixture_read_block(world, &block, origin);

		place(world, &block, &placement);
		nbt_free(placement.data);
	}
}

static void apply_region(struct world *world, struct fields *region)
{
	struct cell_pos a = read_cell(region, "from*", NULL), b = read_cell(region, "to*", NULL);
	struct placement placement = read_placement(world, region, a);
	int64_t width = ABS((int64_t)a.x - b.x) + 1, height = ABS((int64_t)a.y - b.y) + 1;
	int64_t depth = ABS((int64_t)a.z - b.z) + 1;

	if ((double)width * (double)height * (double)depth > BLOCKS_EDIT_LIMIT)
		fields_fail(region, NULL, "more than %d cells, the limit of a region",
			    BLOCKS_EDIT_LIMIT);
	for (int32_t i = 0; fields_ok(region) && i < width * height * depth; i++) {
		placement.pos.x = MIN(a.x, b.x) + (int32_t)(i % width);
		placement.pos.z = MIN(a.z, b.z) + (int32_t)(i / width % depth);
		placement.pos.y = MIN(a.y, b.y) + (int32_t)(i / width / depth);
		place(world, region, &placement);
	}
	nbt_free(placement.data);
}

void fixture_regions(struct world *world, struct fields *fixture)
{
	fixture_each(world, fixture, "regions", apply_region);
}
