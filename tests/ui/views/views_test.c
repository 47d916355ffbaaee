#include "tests/ui/driver.h"

SCRATCH_SUITE(views);

/* B has entities 71 and 72 swapped, 42 and 9 moved, 5 faster, and a cow for a pig at the end. */
static struct driver *two_runs(void)
{
	g_autofree struct test_entity *herd = herd_new(100);

	herd[90].tags = "CustomName:\"Zoë 猫\"";
	forks_write("a", herd, 100);
	herd[41].pos[1] += 12.25;
	herd[8].pos[0] -= 0.5;
	herd[4].vel[2] = 0.125;
	herd[99].number = 500;
	herd[99].type = "minecraft:cow";
	herd_swap(herd, 70, 71);
	forks_write("b", herd, 100);
	return driver_open("a", "b");
}

Test(views, overview_gives_the_verdict_and_the_histograms)
{
	g_autoptr(driver_t) ui = two_runs();

	assert_shows(ui,
		     "mcfork A a 100 @77 B b 100 @77 orderHash MISMATCH DIFFERENT\n[1 Overview]");
	assert_shows(ui, "The order diverges at index 70: A ticks pig 00000047, B pig 00000048.");
	assert_shows(ui, "~ pig moved 12.2");
	assert_cursor(ui, "− pig gone");
	press(ui, "s");
	assert_cursor(ui, "minecraft:pig 100 █");
	assert_shows(ui, "minecraft:cow 0 1 ▏ +1\n");
}

Test(views, the_header_calls_only_identical_runs_identical)
{
	g_autofree struct test_entity *herd = herd_new(3);
	g_autoptr(driver_t) ui = NULL;

	forks_write("a", herd, 3);
	forks_write("b", herd, 3);
	ui = driver_open("a", "b");
	assert_shows(ui, "IDENTICAL");
	herd[1].pos[0]++;
	forks_write("b", herd, 3);
	press(ui, "R");
	assert_shows(ui, "same order, but DIFFERENT");
	forks_write_herd("b", 3);
	forks_edit("b/meta.json", "\"protocol\":1", "\"protocol\":2");
	press(ui, "R");
	assert_shows(ui, "INVALID");
}

Test(views, order_opens_on_the_first_divergence)
{
	g_autoptr(driver_t) ui = two_runs();

	press(ui, "2");
	assert_cursor(ui, "↕│");
	assert_shows(ui, "first divergence");
	assert_shows(ui, "1 reordered · 3 changed · 1 only in A · 1 only in B");
	press(ui, "[");
	assert_cursor(ui, "41 0000002a pig");
	press(ui, "g ] ]");
	assert_cursor(ui, "8 00000009 pig");
	press(ui, "G");
	assert_cursor(ui, "only in");
	press(ui, "]");
	assert_shows(ui, "No more differences.");
}

Test(views, deltas_sort_by_the_largest_change)
{
	g_autoptr(driver_t) ui = two_runs();

	press(ui, "3 s");
	assert_cursor(ui, "41 0000002a pig 12.25 █");
	assert_shows(ui, "position 42.5 64 -20.5 → 42.5 76.25 -20.5");
	press(ui, "j");
	assert_cursor(ui, "8 00000009 pig 0.5 ▏");
	press(ui, "s");
	assert_cursor(ui, "4 00000005 pig 0.125 █");
}

Test(views, an_issue_leads_to_its_record)
{
	g_autoptr(driver_t) ui = NULL;

	forks_write_herd("a", 50);
	forks_edit("a/entities.jsonl", "\"pos\":[31.5", "\"pos\":[null");
	ui = driver_open("a", NULL);
	press(ui, "7");
	assert_cursor(ui, "A 31 ✗ bad_field");
	press(ui, "Enter");
	assert_shows(ui, "0000001f");
}

Test(views, search_finds_uuids_nbt_and_indexes)
{
	g_autoptr(driver_t) ui = two_runs();

	press(ui, "2 /");
	type_line(ui, "zoë 猫");
	assert_cursor(ui, "90 0000005b");
	press(ui, "/");
	type_line(ui, "#3");
	assert_cursor(ui, "3 00000004");
	press(ui, "/");
	type_line(ui, "0000001");
	press(ui, "n n N");
	assert_cursor(ui, "16 00000011");
	press(ui, "/");
	type_line(ui, "PIG");
	assert_shows(ui, "No match for 'PIG'.");
}

Test(views, a_changed_file_is_said_and_a_reload_keeps_the_entity)
{
	g_autofree struct test_entity *herd = herd_new(40);
	g_autoptr(driver_t) ui = NULL;

	forks_write("a", herd, 40);
	ui = driver_open("a", NULL);
	press(ui, "2 j j");
	herd_swap(herd, 2, 30);
	forks_write("a", herd, 39);
	press(ui, "C-l");
	assert_shows(ui, "A has changed on disk");
	press(ui, "R");
	assert_cursor(ui, "30 00000003");
}

/* With enough rows that the filter takes several turns of the loop. */
Test(views, a_filter_of_many_rows_keeps_them_all_and_the_cursor)
{
	g_autoptr(driver_t) driver = NULL;

	forks_write_herd("a", 300000);
	driver = driver_open("a", NULL);
	press(driver, "2 G k f");
	type_line(driver, "@e[x=1000,y=0,z=-30,dx=1000000,dy=99,dz=20]");
	assert_shows(driver, "row 299000 of 299001");
}

Test(views, help_lists_every_binding_in_full)
{
	g_autoptr(driver_t) ui = two_runs();

	ui->height = 200;
	press(ui, "?");
	for (const struct binding *each = keymap; each->action; each++) {
		g_autofree char *line = g_strdup_printf("%s %s\n", each->keys, each->help);

		assert_shows(ui, line);
	}
	press(ui, "q");
	cr_assert_not(ui->app->quit);
	press(ui, "q");
	cr_assert(ui->app->quit);
}
