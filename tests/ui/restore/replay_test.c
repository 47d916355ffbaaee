#include "tests/support/program.h"
#include "tests/support/standin.h"
#include "tests/ui/driver.h"

SCRATCH_SUITE(replay_view);

/* Three pigs, in frames at steps 0 to 3. They move after step 1. */
static struct driver *open_run(void)
{
	g_autoptr(standin_t) game = standin_new(&(struct standin_options){.dir = "game"}, NULL);
	struct driver *ui;

	forks_write_herd("herd", 3);
	run_free(program_run(0, "restore herd --apply --api-port %u", standin_port(game)));
	run_free(program_run(0, "record --out a --ticks 3 --at '1:tp @e 9 64 9' --api-port %u",
			     standin_port(game)));
	ui = driver_new(&(struct explorer_options){.paths = {"a"}, .flags.lab = true});
	press(ui, "4");
	return ui;
}

Test(replay_view, it_is_armed_by_a_question_and_stepped_with_the_live_frame_as_b)
{
	g_autoptr(driver_t) ui = open_run();

	press(ui, "A");
	assert_shows(ui, "Arm the replay");
	assert_shows(ui, "at step 1: tp @e 9 64 9");
	press(ui, "y r");
	assert_cursor(ui, "▸ next step 0");
	press(ui, "Space Space");
	assert_cursor(ui, "▸ next step 2");
	cr_assert_str_eq(session_fork(ui->app->session, A)->name, "000001");
	cr_assert_str_eq(session_fork(ui->app->session, B)->name, "live-000001");
	press(ui, "2 4 r");
	assert_shows(ui, "result: REPRODUCED");
}

Test(replay_view, a_stopped_replay_is_no_yes)
{
	g_autoptr(driver_t) ui = open_run();

	press(ui, "A y r Space s");
	assert_shows(ui, "can leave nothing out");
	press(ui, "x");
	assert_shows(ui, "result: INTERRUPTED");
}

Test(replay_view, it_stops_on_the_frame_that_differs)
{
	g_autoptr(driver_t) ui = open_run();

	forks_edit("a/run.json", "9 64 9", "8 64 9");
	press(ui, "A y r r");
	assert_shows(ui, "result: PARTS AT 2");
	assert_cursor(ui, "✗ differs step 2");
	assert_shows(ui, "00000001 pig: ");
	cr_assert_eq(session_comparison(ui->app->session)->finding_count, 3);
}

Test(replay_view, a_fork_that_is_no_frame_is_explained)
{
	g_autoptr(driver_t) ui = NULL;

	forks_write_herd("herd", 3);
	ui = driver_new(&(struct explorer_options){.paths = {"herd"}, .flags.lab = true});
	press(ui, "4 A");
	assert_shows(ui, "herd has no step");
}
