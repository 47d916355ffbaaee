/* Keys that arrive while jobs run, and windows of every size. */
#include "tests/ui/driver.h"

SCRATCH_SUITE(busy);

/* In runs/, B has one entity moved by half a block. */
static void write_runs(void)
{
	g_autofree struct test_entity *herd = herd_new(30);

	forks_write("runs/a", herd, 30);
	herd[8].pos[0] += 0.5;
	forks_write("runs/b", herd, 30);
}

static struct driver *start_runs(void)
{
	write_runs();
	return driver_start(
		&(struct explorer_options){.paths = {"runs/a", "runs/b"}, .flags.lab = true});
}

static struct driver *browse_runs(void)
{
	write_runs();
	return driver_new(&(struct explorer_options){.folder = "runs", .flags.lab = true});
}

Test(busy, an_option_can_be_typed_across_the_end_of_a_load)
{
	g_autoptr(driver_t) ui = browse_runs();

	press_at_once(ui, "Space j Enter O j j Enter");
	settle(ui);
	assert_shows(ui, "DIFFERENT");
	press(ui, "1 Enter");
	assert_cursor(ui, "--tolerance 1");
	assert_shows(ui, "IDENTICAL");
}

Test(busy, an_option_changed_during_the_first_load_is_applied)
{
	g_autoptr(driver_t) named = start_runs();
	g_autoptr(driver_t) browsed = browse_runs();

	press_at_once(named, "O j j Enter 1 Enter Esc");
	press_at_once(browsed, "Space j Enter O j j Enter 1 Enter Esc");
	settle(named);
	settle(browsed);
	assert_shows(named, "IDENTICAL");
	assert_shows(browsed, "IDENTICAL");
}

Test(busy, options_say_when_a_cancelled_load_left_them_unapplied)
{
	g_autoptr(driver_t) ui = start_runs();

	settle(ui);
	press_at_once(ui, "O j j Enter 1 Enter Esc Esc");
	press(ui, "O");
	assert_shows(ui, "R applies them");
	press(ui, "R");
	assert_shows(ui, "IDENTICAL");
	assert_hides(ui, "R applies them");
}

Test(busy, the_browser_opens_during_the_first_load)
{
	g_autoptr(driver_t) ui = start_runs();

	press_at_once(ui, "? B");
	assert_shows(ui, "/runs");
	settle(ui);
}

Test(busy, a_search_may_outlive_its_view)
{
	g_autoptr(driver_t) ui = start_runs();

	press_at_once(ui, "? / x Enter q");
	settle(ui);
	press_at_once(ui, "2 g ]");
	explorer_click(ui->app, 60, 1);
	settle(ui);
	assert_shows(ui, "[7 Issues]");
}

Test(busy, a_reload_withdraws_the_question_about_the_old_fork)
{
	g_autoptr(driver_t) ui = start_runs();

	settle(ui);
	press(ui, "4");
	press_at_once(ui, "R a 1");
	settle(ui);
	assert_hides(ui, "Arm the restore");
	press(ui, "y");
	cr_assert_null(app_busy(ui->app));
}

Test(busy, every_view_prompt_and_question_fits_any_window)
{
	static const char *const scenes[] = {"1",	   "2",
					     "Enter",	   "Esc 3",
					     "4",	   "a",
					     "n m",	   "Esc 5",
					     "6",	   "7",
					     "?",	   "O",
					     "j Enter x",  "Esc Esc / 猫 猫",
					     "Enter",	   "f p Enter",
					     ": x Enter",  "Esc B",
					     "Esc 4 a y q"};
	g_autoptr(driver_t) ui = start_runs();

	settle(ui);
	for (size_t i = 0; i < G_N_ELEMENTS(scenes); i++) {
		press(ui, scenes[i]);
		for (ui->width = 1; ui->width <= 24; ui->width++)
			for (ui->height = 1; ui->height <= 13; ui->height++)
				screen(ui);
		ui->width = 80;
		ui->height = 24;
	}
	assert_shows(ui, "Stop and quit?");
}
