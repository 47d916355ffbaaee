#include <stdio.h>

#include "tests/support/saves.h"
#include "tests/ui/driver.h"
#include "ui/views/map_trails.h"

SCRATCH_SUITE(map);

/* A pig walks `speed` blocks east a frame, and a cow stands still. */
static void write_walk(const char *run, int frames, double speed)
{
	for (int step = 0; step < frames; step++) {
		g_autofree char *dir = g_strdup_printf("%s/%06d", run, step);
		g_autofree char *meta = g_build_filename(dir, "meta.json", NULL);
		g_autofree char *with_step = g_strdup_printf("{\"step\":%d,", step);
		const struct test_entity entities[] = {
			{.number = 1, .type = "minecraft:pig", .pos = {step * speed, 64, 0.5}},
			{.number = 2, .type = "minecraft:cow", .pos = {0, 64, 8.5}}};

		forks_write(dir, entities, G_N_ELEMENTS(entities));
		forks_edit(meta, "{", with_step);
	}
}

static struct trails *trails_of(const char *dir, int64_t step)
{
	g_autoptr(run_folder_t) run = run_open(dir, NULL, NULL);
	struct trails *trails = trails_new(run, NULL, step, "minecraft:overworld");

	cr_assert(trails_work(trails, NULL, NULL));
	return trails;
}

Test(map, a_trail_has_the_latest_moves_up_to_its_step)
{
	struct trails *trails;
	const GArray *moves;

	write_walk("a", TRAIL_FRAMES + 10, 1);
	trails = trails_of("a", TRAIL_FRAMES + 5);
	moves = trails->moves[A];
	cr_assert_eq(moves->len, TRAIL_FRAMES);
	cr_assert_eq(g_array_index(moves, struct trail_move, 0).to[0], TRAIL_FRAMES + 5);
	cr_assert_eq(g_array_index(moves, struct trail_move, moves->len - 1).from[0], 5);
	trails_unref(trails);
}

Test(map, a_trail_ends_at_a_frame_that_cannot_be_read)
{
	struct trails *trails;

	write_walk("a", 6, 1);
	cr_assert_eq(remove("a/000002/entities.jsonl"), 0);
	trails = trails_of("a", 5);
	cr_assert_eq(trails->moves[A]->len, 2);
	trails_unref(trails);
}

/* Counts the cells of braille above the legend. */
static int trail_cells(struct driver *driver)
{
	const char *text = screen(driver), *legend = strstr(text, " trail ");
	int count = -1;

	cr_assert_not_null(legend, "%s", text);
	for (; text < legend; text = g_utf8_next_char(text))
		count += g_utf8_get_char(text) >> 8 == 0x28;
	return count;
}

Test(map, trails_follow_the_step_and_the_filter)
{
	g_autoptr(driver_t) driver = NULL;
	int short_trail;

	write_walk("a", 5, 1);
	driver = driver_open("a", NULL);
	press(driver, "5");
	cr_assert_eq(trail_cells(driver), 0);
	press(driver, "> >");
	short_trail = trail_cells(driver);
	cr_assert_gt(short_trail, 0);
	press(driver, "> >");
	cr_assert_gt(trail_cells(driver), short_trail);
	press(driver, "f");
	type_line(driver, "@e[type=cow]");
	cr_assert_eq(trail_cells(driver), 0);
}

Test(map, a_far_teleport_in_the_second_run_is_drawn_up_to_the_edge)
{
	g_autoptr(driver_t) driver = NULL;

	write_walk("a", 2, 0);
	write_walk("b", 2, 2e7);
	driver = driver_open("a", "b");
	press(driver, "5");
	cr_assert_eq(trail_cells(driver), 39, "%s", screen(driver));
}

Test(map, the_ground_has_a_sign_for_each_kind_and_a_legend)
{
	const struct test_entity corners[] = {{1, "minecraft:pig", .pos = {0, 64, 0}},
					      {2, "minecraft:pig", .pos = {47, 64, 40}}};
	g_autoptr(driver_t) ui = NULL;

	for (int z = 0; z < 4; z++) {
		saves_put_chunk("a/world", 0, z, "['water','water']", "");
		saves_put_chunk("a/world", 1, z, "['oak_leaves','oak_leaves']", "");
		saves_put_chunk("a/world", 2, z, "['bricks','bricks']", "");
	}
	forks_write("a", corners, 2);
	ui = driver_open("a", NULL);
	press(ui, "5");
	assert_shows(ui, "= water \" trees # built");
	assert_shows(ui, "==\"\"");
	assert_shows(ui, "\"\"##");
	assert_hides(ui, "sand");
}

Test(map, it_opens_on_the_bulk_and_shades_a_crowd)
{
	g_autofree struct test_entity *herd = herd_new(40);
	g_autoptr(driver_t) ui = NULL;

	for (size_t i = 0; i < 12; i++)
		herd[i].pos[0] = 0.5;
	for (size_t i = 34; i < 40; i++)
		herd[i].pos[0] = 1e7;
	forks_write("a", herd, 40);
	ui = driver_open("a", NULL);
	press(ui, "5");
	assert_shows(ui, "p p p p");
	assert_shows(ui, "▓ p");
	press(ui, "0");
	assert_hides(ui, "p p");
}
