#include "compare/blocks.h"
#include "tests/support/program.h"
#include "tests/support/saves.h"

#define WHEAT(age) AIR_AND("{Name:'minecraft:wheat',Properties:{age:'" age "'}}")

SCRATCH_SUITE(sites);

static struct block_comparison *compare_saves(void)
{
	g_autoptr(input_t) a = input_new("a");
	g_autoptr(input_t) b = input_new("b");
	struct block_comparison *blocks =
		compare_blocks(a, b, &(struct block_options){0}, NULL, NULL);

	cr_assert_not_null(blocks);
	return blocks;
}

/* Entry 0 of the palette is air, and entry N is "test:N". */
static void put_cells(const char *dir, int x, int size, const uint16_t *cells)
{
	g_autoptr(GString) palette = g_string_new("{Name:'minecraft:air'}");
	g_autofree char *longs = saves_pack(cells, MAX(4, g_bit_storage(size - 1)), false);
	g_autofree char *snbt = NULL;

	for (int i = 1; i < size; i++)
		g_string_append_printf(palette, ",{Name:'test:%d'}", i);
	snbt = g_strdup_printf(
		"{DataVersion:3953,sections:[{Y:0b,block_states:{palette:[%s],data:%s}}]}",
		palette->str, longs);
	saves_put(dir, x, 0, 2, snbt);
}

Test(sites, blocks_join_at_eight_apart_and_not_at_nine)
{
	for (int gap = 8; gap <= 9; gap++) {
		uint16_t none[BLOCKS_PER_SECTION] = {0}, west[BLOCKS_PER_SECTION] = {[12] = 1};
		uint16_t east[BLOCKS_PER_SECTION] = {0};
		g_autoptr(block_comparison_t) blocks = NULL;

		east[12 + gap - CHUNK_SIDE] = 1;
		put_cells("a/region", 0, 2, none);
		put_cells("a/region", 1, 2, none);
		put_cells("b/region", 0, 2, west);
		put_cells("b/region", 1, 2, east);
		blocks = compare_saves();
		cr_assert_eq(blocks->sites->len, gap == 8 ? 1 : 2);
	}
}

static void check_random_section(GRand *chance, int size)
{
	uint16_t cells[2][BLOCKS_PER_SECTION];
	struct site_box want = {{99, 99, 99}, {-1, -1, -1}}, got = want;
	g_autoptr(block_comparison_t) blocks = NULL;
	uint64_t changed = 0, placed = 0, in_b = 0, found = 0;

	for (int cell = 0; cell < BLOCKS_PER_SECTION; cell++)
		cells[0][cell] = cells[1][cell] = g_rand_int_range(chance, 0, size);
	for (int left = 1 << g_rand_int_range(chance, 0, 12); left; left--)
		cells[1][g_rand_int_range(chance, 0, BLOCKS_PER_SECTION)] =
			g_rand_int_range(chance, 0, size);
	cells[0][1000] = 0;
	cells[1][1000] = 1;
	for (int cell = 0; cell < BLOCKS_PER_SECTION; cell++) {
		int x = cell & 15, y = cell >> 8, z = cell >> 4 & 15;

		in_b += cells[1][cell] != 0;
		if (cells[0][cell] == cells[1][cell])
			continue;
		changed++;
		placed += cells[1][cell] != 0;
		site_box_extend(&want, &(struct site_box){{x, y, z}, {x, y, z}});
	}
	put_cells("a/region", 0, size, cells[0]);
	put_cells("b/region", 0, size, cells[1]);
	blocks = compare_saves();
	for (guint i = 0; i < blocks->sites->len; i++) {
		const struct site *site = &g_array_index(blocks->sites, struct site, i);

		site_box_extend(&got, &site->box);
		found += site->blocks;
		for (guint k = 0; k < site->counts->len; k++)
			placed -= g_array_index(site->counts, struct site_count, k).placed;
	}
	for (size_t i = 0; i < blocks->count_rows; i++)
		in_b -= blocks->counts[i].b;
	cr_assert(blocks->blocks == changed && found == changed && !placed && !in_b, "%d", size);
	cr_assert_arr_eq(&got, &want, sizeof(got));
}

Test(sites, agree_with_a_look_at_each_cell)
{
	static const int sizes[] = {2, 16, 17, 33, 64, 65, 300};
	g_autoptr(GRand) chance = g_rand_new_with_seed(14);

	for (size_t i = 0; i < 6 * G_N_ELEMENTS(sizes); i++)
		check_random_section(chance, sizes[i % G_N_ELEMENTS(sizes)]);
}

Test(sites, an_unfinished_chunk_differs_but_has_no_changes)
{
	g_autoptr(run_t) run = NULL;

	saves_put_chunk("a", 0, 0, AIR_AND("'dirt'"), "Status:'minecraft:carvers'");
	saves_put_chunk("b", 0, 0, AIR_AND("'stone'"), "Status:'minecraft:full'");
	saves_put_chunk("b", 1, 0, AIR_AND("'stone'"), "Status:'minecraft:carvers'");
	run = program_run(1, "diff a b");
	assert_contains(run->out, "generated: 2 chunks");
	cr_assert(!strstr(run->out, "stone") && !strstr(run->out, "only in B"), "%s", run->out);
}

Test(sites, blocks_and_properties_can_be_ignored)
{
	static const char *const hiding[] = {"block:wheat", "block:wheat.age", "block:*.age",
					     "block:wh*", "minecraft:wheat"};
	g_autoptr(run_t) other = NULL;
	g_autoptr(run_t) replaced = NULL;

	saves_put_chunk("a", 0, 0, WHEAT("1"), "");
	saves_put_chunk("b", 0, 0, WHEAT("7"), "");
	saves_put_chunk("c", 0, 0, AIR_AND("'tnt'"), "");
	for (size_t i = 0; i < G_N_ELEMENTS(hiding); i++)
		run_free(program_run(0, "diff a b --ignore '%s'", hiding[i]));
	other = program_run(1, "diff a b --ignore block:carrots.age");
	assert_contains(other->out, "altered 1 wheat");
	replaced = program_run(1, "diff a c --ignore block:wheat");
	assert_contains(replaced->out, "placed 1 tnt");
}

Test(sites, another_game_version_is_said_before_the_renames)
{
	g_autofree char *chunk = saves_chunk(AIR_AND("'grass'"), "");
	g_autoptr(GString) older = g_string_new(chunk);
	g_autoptr(run_t) run = NULL;
	const char *note;

	cr_assert(g_string_replace(older, "DataVersion:3953", "DataVersion:3465", 1));
	saves_put("a/region", 0, 0, 2, older->str);
	saves_put_chunk("b", 0, 0, AIR_AND("'short_grass'"), "");
	run = program_run(1, "diff a b");
	note = strstr(run->out, "different game versions");
	cr_assert(note && note < strstr(run->out, "short_grass"), "%s", run->out);
}
