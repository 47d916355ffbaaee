/* Large forks are shown before their NBT is compared. */
#include <poll.h>

#include "tests/ui/driver.h"

SCRATCH_SUITE(loading);

/* The first pig of B is hurt, and the `moved` after it have moved. No key has been pressed. */
static struct driver *open_before_nbt(const char *health, int moved)
{
	g_autofree struct test_entity *herd = herd_new(NBT_FOLLOWS_FROM);
	struct driver *ui;

	herd[0].tags = "Health:10.0f";
	forks_write("a", herd, NBT_FOLLOWS_FROM);
	herd[0].tags = health;
	for (int i = 1; i <= moved; i++)
		herd[i].pos[0] += i;
	forks_write("b", herd, NBT_FOLLOWS_FROM);
	ui = driver_start(&(struct explorer_options){.paths = {"a", "b"}, .flags.lab = true});
	while (!session_comparison(ui->app->session)) {
		poll(&(struct pollfd){.fd = jobs_fd(ui->app->jobs), .events = POLLIN}, 1, -1);
		jobs_collect(ui->app->jobs);
	}
	return ui;
}

Test(loading, nothing_is_identical_or_reported_before_the_nbt_is_in)
{
	g_autoptr(driver_t) ui = open_before_nbt("Health:10.0f", 0);

	assert_shows(ui, "NBT unread UNDECIDED");
	assert_shows(ui, "Comparing NBT");
	assert_shows(ui, "pig");
	assert_hides(ui, "IDENTICAL");
	press_at_once(ui, "w");
	assert_shows(ui, "The report needs the NBT");
	settle(ui);
	assert_shows(ui, "IDENTICAL");
}

Test(loading, cancelled_nbt_stays_undecided_until_a_reload)
{
	g_autoptr(driver_t) ui = open_before_nbt("Health:3.0f", 0);

	press(ui, "Esc 3");
	assert_shows(ui, "UNDECIDED");
	assert_shows(ui, "NBT has not been compared");
	press(ui, "R");
	assert_shows(ui, "DIFFERENT");
	assert_cursor(ui, "Health 10 → 3");
}

Test(loading, the_cursor_stays_on_its_finding_when_the_nbt_arrives)
{
	g_autoptr(driver_t) ui = open_before_nbt("Health:3.0f", 2);

	assert_shows(ui, "DIFFERENT (NBT not compared yet)");
	press_at_once(ui, "3 j 1 G");
	settle(ui);
	assert_shows(ui, "3 findings");
	assert_shows(ui, "type 1 of 1");
	press(ui, "3");
	assert_cursor(ui, "00000002");
}

Test(loading, a_filter_by_path_takes_in_the_nbt)
{
	g_autoptr(driver_t) ui = open_before_nbt("Health:3.0f", 2);

	press_at_once(ui, "f p a t h : H e a l t h Enter");
	settle(ui);
	assert_shows(ui, "1 finding");
	assert_cursor(ui, "Health 10 → 3");
}
