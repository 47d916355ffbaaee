/* `fillbiome` sets biomes, and `execute if biome` tests them. */
#include "sandbox/command/args/coordinates.h"
#include "sandbox/command/box.h"

/* The game has one biome for each cube of this side. */
#define BIOME_SIDE 4

/* Reads the test's tag, if it has one, so that `passes` cannot fail. */
static bool allow_test(const struct call *call, const struct arg *test, GError **error)
{
	return !test || !test->is_tag ||
	       packs_tag(call->sandbox->packs, TAGS_BIOME, test->text, error);
}

static bool passes(const struct call *call, struct cell_pos pos, const struct arg *test)
{
	const char *biome;
	bool found;

	if (!test)
		return true;
	biome = biome_get(call->world, pos) ?: id_of("the_void");
	if (!test->is_tag)
		return biome == test->text;
	return call_in_tag(call, TAGS_BIOME, test->text, biome, &found, NULL) && found;
}

static bool if_biome(struct call *call, GError **error)
{
	const struct arg *test = call_arg(call, "biome");
	struct cell_pos pos = call_cell(call, "pos");

	if (!cell_in_world(pos))
		return call_fail(call, OUT_OF_WORLD);
	return allow_test(call, test, error) && call_condition(call, passes(call, pos, test));
}

static struct cell_pos cube_of(struct cell_pos pos)
{
	return (struct cell_pos){pos.dimension, pos.x & -BIOME_SIDE, pos.y & -BIOME_SIDE,
				 pos.z & -BIOME_SIDE};
}

/* Fixtures set biomes by the block, so the filter is asked for each. */
static bool fill_cube(const struct call *call, struct cell_pos corner, const char *id,
		      const struct arg *filter)
{
	static const struct box shape = {
		.high = {NULL, BIOME_SIDE - 1, BIOME_SIDE - 1, BIOME_SIDE - 1},
		.volume = BIOME_SIDE * BIOME_SIDE * BIOME_SIDE};
	struct box cube = box_moved(&shape, corner);
	bool filled = false;

	for (int32_t i = 0; i < cube.volume; i++) {
		if (passes(call, box_cell(&cube, i), filter)) {
			biome_set(call->world, box_cell(&cube, i), id);
			filled = true;
		}
	}
	return filled;
}

static bool fillbiome(struct call *call, GError **error)
{
	const struct arg *filter = call_arg(call, "filter");
	const char *id = call_text(call, "biome");
	struct box box;
	int32_t count = 0;

	if (!box_between(&box, cube_of(call_cell(call, "from")), cube_of(call_cell(call, "to")),
			 error) ||
	    !allow_test(call, filter, error))
		return false;
	if (!box_in_world(&box))
		return call_fail(call, OUT_OF_WORLD);
	for (int32_t i = 0; i < box.volume; i++) {
		struct cell_pos pos = box_cell(&box, i);

		if ((pos.x | pos.y | pos.z) % BIOME_SIDE == 0)
			count += fill_cube(call, pos, id, filter);
	}
	return call_succeed(call, count,
			    "%d biome entry/entries set between %d, %d, %d and %d, %d, %d", count,
			    box.low.x, box.low.y, box.low.z, box.high.x, box.high.y, box.high.z);
}

#define FILLBIOME "fillbiome <from:block_pos> <to:block_pos> <biome:biome>"

const struct form fillbiome_forms[] = {
	{FILLBIOME, fillbiome, 0},
	{FILLBIOME " replace <filter:biome_or_tag>", fillbiome, 0},
	{"execute <sense:if|unless> biome <pos:block_pos> <biome:biome_or_tag> [<next:execute>]",
	 if_biome, 0},
	{0},
};
