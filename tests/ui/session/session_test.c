/* Swapping in the forks of another frame keeps the rest of the explorer as it is. */
#include "tests/ui/driver.h"

SCRATCH_SUITE(session);

static void write_frame(const char *name, struct test_entity *herd, size_t count, double moved)
{
	g_autofree char *a = g_strconcat(name, "/a", NULL), *b = g_strconcat(name, "/b", NULL);

	forks_write(a, herd, count);
	for (size_t i = 0; i < count; i++)
		herd[i].pos[1] += moved * herd[i].number;
	forks_write(b, herd, count);
	for (size_t i = 0; i < count; i++)
		herd[i].pos[1] -= moved * herd[i].number;
}

/*
 * Entity 3 has index 2 in the frames "first" and "same", is further east at index 30 in "later",
 * and is not in "gone". The two sides of "same" do not differ.
 */
static struct driver *open_frames(void)
{
	g_autofree struct test_entity *herd = herd_new(40);

	herd[2].tags = "Pocket:{Coins:1},Saddle:{Worn:1b}";
	write_frame("first", herd, 40, 1);
	write_frame("same", herd, 40, 0);
	write_frame("gone", herd + 3, 37, 1);
	herd[2].tags = "Apple:1b,Pocket:{Coins:2},Saddle:{Worn:1b}";
	herd[2].pos[0] = 20.25;
	herd[39].pos[0] = 5000;
	herd_swap(herd, 2, 30);
	write_frame("later", herd, 40, 1);
	return driver_new(
		&(struct explorer_options){.paths = {"first/a", "first/b"}, .flags.lab = true});
}

static bool swap(struct driver *ui, const char *name)
{
	g_autofree char *in_a = g_strconcat(name, "/a", NULL),
			*in_b = g_strconcat(name, "/b", NULL);
	g_autoptr(fork_t) a = fork_load(in_a, NULL, NULL);
	g_autoptr(fork_t) b = fork_load(in_b, NULL, NULL);
	g_autoptr(comparison_t) comparison = compare_forks(a, b, NULL, NULL, NULL);
	bool accepted = session_swap(ui->app->session, a, comparison, KEEP_PLACES);

	settle(ui);
	return accepted;
}

Test(session, a_swap_keeps_each_cursor_on_its_entity)
{
	g_autoptr(driver_t) ui = open_frames();

	press(ui, "2 j j 3 G k k");
	swap(ui, "same");
	assert_shows(ui, "IDENTICAL");
	swap(ui, "gone");
	swap(ui, "later");
	assert_cursor(ui, "30 00000003");
	press(ui, "2");
	assert_cursor(ui, "30 00000003");
}

Test(session, a_cursor_that_was_moved_forgets_the_missing_entity)
{
	g_autoptr(driver_t) ui = open_frames();

	press(ui, "2 j j");
	swap(ui, "gone");
	press(ui, "g");
	swap(ui, "later");
	assert_cursor(ui, "3 00000004");
}

Test(session, a_swap_keeps_the_filter)
{
	g_autoptr(driver_t) ui = open_frames();

	press(ui, "2 j j f");
	type_line(ui, "0000000");
	assert_cursor(ui, "2 00000003");
	swap(ui, "later");
	assert_shows(ui, "filter 0000000");
	assert_cursor(ui, "30 00000003");
}

Test(session, a_swap_keeps_overlays_and_folds)
{
	g_autoptr(driver_t) ui = open_frames();

	press(ui, "2 j j Enter /");
	type_line(ui, "Pocket");
	press(ui, "l j");
	assert_cursor(ui, "Coins 1");
	swap(ui, "gone");
	assert_shows(ui, "no longer in the fork");
	press(ui, "?");
	swap(ui, "later");
	assert_shows(ui, "[Help]");
	press(ui, "q");
	assert_cursor(ui, "Coins 2");
	assert_shows(ui, "▸ Saddle");
}

Test(session, a_swap_keeps_the_viewport_and_the_map_follows_the_entity)
{
	g_autoptr(driver_t) ui = open_frames();

	press(ui, "5 /");
	type_line(ui, "#2");
	assert_shows(ui, "every 16 blocks");
	swap(ui, "gone");
	swap(ui, "later");
	assert_shows(ui, "every 16 blocks");
	assert_shows(ui, "A 30 00000003");
	assert_shows(ui, "x 20.2");
	press(ui, "0");
	assert_hides(ui, "every 16 blocks");
}

Test(session, the_map_cursor_stays_on_open_ground)
{
	g_autoptr(driver_t) ui = open_frames();
	g_autofree char *place = NULL;

	press(ui, "5 /");
	type_line(ui, "#2");
	press(ui, "k k k");
	place = g_strdup(strstr(screen(ui), "\nx "));
	swap(ui, "later");
	assert_shows(ui, place);
}

Test(session, a_restore_under_way_refuses_a_swap)
{
	g_autoptr(driver_t) ui = open_frames();

	press(ui, "4 a y");
	cr_assert_not(swap(ui, "same"));
	assert_shows(ui, "A restore is under way");
	assert_hides(ui, "IDENTICAL");
}
