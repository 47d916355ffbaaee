/* The filter asks for a kind of change or a changed path, and the search and ] follow it. */
#include "tests/ui/driver.h"

SCRATCH_SUITE(filter);

/* Entity 2 is gone, 3 is hurt, 4 has moved, 5 lost an item, 9 ticks first and 11 is new. */
static struct driver *open_farm(void)
{
	g_autofree struct test_entity *herd = herd_new(11);
	struct test_entity later[10];

	herd[2].tags = "Air:1s,Health:10.0f,HealthBonus:1";
	herd[4].tags = "HealthBonus:1,Items:[{Slot:0b,count:2,id:\"minecraft:egg\"}]";
	herd[5].tags = "CustomName:\"Quiet one\"";
	forks_write("a", herd, 10);
	herd[2].tags = "Air:2s,Health:3.0f,HealthBonus:1";
	herd[3].pos[1] += 2;
	herd[4].tags = "HealthBonus:2,Items:[{Slot:0b,count:1,id:\"minecraft:egg\"}]";
	for (size_t i = 0; i < G_N_ELEMENTS(later); i++)
		later[i] = herd[(size_t[]){8, 0, 2, 3, 4, 5, 6, 7, 9, 10}[i]];
	forks_write("b", later, G_N_ELEMENTS(later));
	return driver_open("a", "b");
}

static void filter_by(struct driver *ui, const char *text)
{
	press(ui, "f C-u");
	type_line(ui, text);
}

Test(filter, each_word_keeps_only_its_entities)
{
	static const char *const cases[][2] = {
		{"is:gone", "2"},
		{"is:new", "b"},
		{"is:changed", "345"},
		{"is:moved", "4"},
		{"is:reordered", "9"},
		{"is:gone is:new", "2b"},
		{"path:Health", "3"},
		{"path:health path:Pos", "34"},
		{"path:Items", "5"},
		{"path:Items[].count", "5"},
		{"path:Items[].id", ""},
		{"egg is:changed", "5"},
		{"pig is:gone", "2"},
		{"is:changed @e[type=pig, nbt={Health:3.0f}]", "3"},
		{"is:gone @e[type=cow]", ""},
	};
	g_autoptr(driver_t) ui = open_farm();

	press(ui, "2");
	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
		g_autoptr(GString) shown = g_string_new(NULL);

		filter_by(ui, cases[i][0]);
		for (unsigned number = 1; number <= 11; number++) {
			g_autofree char *start = g_strdup_printf("%08x", number);

			if (strstr(screen(ui), start))
				g_string_append_printf(shown, "%x", number);
		}
		cr_assert_str_eq(shown->str, cases[i][1], "%s shows %s", cases[i][0], shown->str);
	}
}

Test(filter, a_bad_word_or_a_single_fork_is_explained)
{
	g_autoptr(driver_t) ui = open_farm();
	g_autoptr(driver_t) alone = driver_open("a", NULL);

	filter_by(ui, "is:dead");
	assert_shows(ui, "is:dead is not one of is:gone, is:new");
	filter_by(ui, "path:");
	assert_shows(ui, "path: needs an NBT path");
	filter_by(alone, "is:gone");
	assert_shows(alone, "needs two sides");
	assert_shows(alone, "(not applied)");
}

Test(filter, the_next_difference_of_an_entity_is_at_the_wanted_path)
{
	g_autoptr(driver_t) ui = open_farm();

	press(ui, "2");
	filter_by(ui, "path:Air");
	press(ui, "Enter G [");
	assert_cursor(ui, "Air");
	press(ui, "]");
	assert_shows(ui, "No more differences.");
}

Test(filter, a_search_from_the_overview_finds_an_unchanged_entity)
{
	g_autoptr(driver_t) ui = open_farm();

	press(ui, "/");
	type_line(ui, "nobody");
	assert_shows(ui, "No match for 'nobody'.");
	assert_shows(ui, "[1 Overview]");
	press(ui, "/");
	type_line(ui, "quiet one");
	assert_cursor(ui, "00000006");
}

Test(filter, the_browser_has_a_filter_of_its_own)
{
	g_autoptr(driver_t) ui = open_farm();

	forks_write_herd("monday", 2);
	filter_by(ui, "egg");
	press(ui, "B");
	assert_shows(ui, "row 1 of 3");
	filter_by(ui, "monday");
	assert_shows(ui, "row 1 of 1");
	press(ui, "q");
	assert_shows(ui, "filter egg");
}
