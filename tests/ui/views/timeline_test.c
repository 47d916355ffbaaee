#include <glib/gstdio.h>
#include <math.h>
#include <poll.h>

#include "tests/ui/driver.h"
#include "ui/term/plot.h"

SCRATCH_SUITE(timeline);

#define PIGS 4

/* From step `parts_at` pig 2 moves along z, and from two steps later pig 3 is hurt. */
static void write_frame(const char *run, int step, int parts_at, size_t pigs)
{
	g_autofree struct test_entity *herd = herd_new(PIGS);
	g_autofree char *hidden = g_strdup_printf("%s/.new", run);
	g_autofree char *meta = g_strdup_printf("%s/meta.json", hidden);
	g_autofree char *dir = g_strdup_printf("%s/%06d", run, step);
	g_autofree char *keys = g_strdup_printf("{\"step\":%d,\"gameTime\":%d,", step, step);

	if (step >= parts_at)
		herd[1].pos[2] += (step - parts_at + 1) * 0.25;
	herd[2].tags = step - 2 >= parts_at ? "Health:3.0f" : "Health:10.0f";
	forks_write(hidden, herd, pigs);
	forks_edit(meta, "{", keys);
	cr_assert_eq(g_rename(hidden, dir), 0);
}

static void write_run(const char *run, int last, int planned, int parts_at)
{
	g_autofree char *path = g_strdup_printf("%s/run.json", run);
	g_autofree char *plan = g_strdup_printf(
		"{\"protocol\":1,\"ticks\":%d,\"every\":1,\"commands\":[],\"selection\":null}",
		planned);

	scratch_write(path, plan);
	for (int step = 0; step <= last; step++)
		write_frame(run, step, parts_at, PIGS);
}

#define NEVER 1000

static struct driver *parting_runs(void)
{
	write_run("monday", 8, 8, NEVER);
	write_run("tuesday", 8, 8, 3);
	return driver_open("monday", "tuesday");
}

Test(timeline, two_runs_open_where_they_part)
{
	g_autoptr(driver_t) ui = parting_runs();

	assert_shows(ui, "A monday B tuesday step 3 of 8 PARTS AT 3");
	assert_shows(ui, "[8 Timeline]");
	assert_shows(ui, "2 at most");
	assert_cursor(ui, "3 00000002 pig");
	assert_shows(ui, "5 00000003 pig Health 10 → 3 pig, 1.");
	assert_shows(ui, "Pos[2] of 00000002, A and B ─");
	press(ui, "j");
	assert_shows(ui, "Health of 00000003, A and B ─");
	press(ui, "v");
	assert_shows(ui, "Pos[0] of 00000003");
	press(ui, "Enter");
	assert_shows(ui, "step 5 of 8");
	assert_cursor(ui, "Health ≠ 10.0f │ 3.0f");
}

Test(timeline, stepping_keeps_the_cursor_on_its_entity)
{
	g_autoptr(driver_t) ui = parting_runs();

	press(ui, "3 > > >");
	assert_shows(ui, "step 6 of 8");
	assert_shows(ui, "00000003");
	assert_cursor(ui, "00000002");
	press_at_once(ui, "> > > >");
	settle(ui);
	assert_shows(ui, "step 8 of 8");
	assert_shows(ui, "This is the last step");
	press(ui, "@");
	type_line(ui, "1");
	assert_shows(ui, "step 1 of 8");
	press(ui, "} }");
	assert_cursor(ui, "00000002");
}

Test(timeline, playing_ends_at_the_last_step)
{
	g_autoptr(driver_t) ui = parting_runs();

	press(ui, "p");
	assert_shows(ui, "step 8 of 8");
	cr_assert_eq(explorer_update(ui->app), -1);
}

Test(timeline, ignoring_and_the_command_are_about_the_runs)
{
	g_autoptr(driver_t) ui = parting_runs();

	press(ui, "i");
	assert_shows(ui, "step 5 of 8 PARTS AT 5");
	assert_cursor(ui, "Health 10 → 3");
	press(ui, "C");
	cr_assert_str_eq(ui->app->clipboard, "mcfork diff monday tuesday --ignore=Pos");
	press(ui, "i");
	assert_shows(ui, "IDENTICAL");
	press(ui, "I I");
	assert_shows(ui, "PARTS AT 3");
}

static bool write_parting_step(const char *path, const struct explorer_report *report,
			       struct task *task G_GNUC_UNUSED, GError **error)
{
	g_autofree char *text = g_strdup_printf("%s %d", report->runs[B]->name,
						(int)report->divergence->first_step);

	return g_file_set_contents(path, text, -1, error);
}

Test(timeline, the_report_is_about_the_runs)
{
	g_autoptr(driver_t) ui = parting_runs();
	g_autofree char *text = NULL;

	ui->app->options.write_report = write_parting_step;
	press(ui, "< w");
	type_line(ui, "report.txt");
	text = scratch_read("report.txt");
	cr_assert_str_eq(text, "tuesday 3");
}

Test(timeline, one_run_shows_births_and_deaths)
{
	g_autoptr(driver_t) ui = NULL;

	write_run("a", 1, 3, NEVER);
	write_frame("a", 2, NEVER, PIGS - 1);
	write_frame("a", 3, NEVER, PIGS);
	ui = driver_open("a", NULL);
	assert_shows(ui, "step 0 of 3 VALID");
	assert_shows(ui, "3 to 4");
	assert_cursor(ui, "2 00000004 pig died or left at 4.5 64 -20.5");
	press(ui, "j >");
	assert_cursor(ui, "3 00000004 pig born");
	press(ui, "k Enter");
	assert_shows(ui, "[Entity]");
	assert_shows(ui, "step 1 of 3");
}

Test(timeline, a_growing_run_is_not_identical_until_it_ends)
{
	g_autoptr(driver_t) ui = NULL;
	struct pollfd watch = {.events = POLLIN};

	write_run("a", 4, 4, NEVER);
	write_run("b", 2, 4, NEVER);
	ui = driver_open("a", "b");
	assert_shows(ui, "step 0 of 2 so far SAME SO FAR");
	press(ui, "> >");
	watch.fd = timeline_fd(session_timeline(ui->app->session));
	cr_assert_eq(poll(&watch, 1, 0), 0);
	write_frame("b", 3, NEVER, PIGS);
	write_frame("b", 4, NEVER, PIGS);
	cr_assert_eq(poll(&watch, 1, 0), 1);
	settle(ui);
	assert_shows(ui, "step 4 of 4 IDENTICAL");
}

Test(timeline, a_shorter_or_broken_run_is_not_identical)
{
	g_autoptr(driver_t) shorter = NULL, broken = NULL;

	write_run("a", 4, 4, NEVER);
	write_run("b", 2, 2, NEVER);
	write_run("c", 4, 4, NEVER);
	scratch_write("c/000001/meta.json", "{\"step\":1}");
	cr_assert_eq(g_remove("c/000001/entities.jsonl"), 0);
	shorter = driver_open("a", "b");
	assert_shows(shorter, "step 0 of 2 INCOMPLETE");
	broken = driver_open("a", "c");
	assert_shows(broken, "step 0 of 4 INVALID");
	press(broken, "> >");
	assert_shows(broken, "step 2 of 4");
}

Test(timeline, forks_have_no_timeline)
{
	g_autoptr(driver_t) ui = parting_runs();

	app_load(ui->app, "monday/000004", "tuesday/000004");
	settle(ui);
	assert_shows(ui, "[1 Overview]");
	assert_hides(ui, "Timeline");
	press(ui, ">");
	assert_shows(ui, "Only a run has steps");
}

Test(timeline, a_curve_joins_its_points_and_leaves_gaps)
{
	const struct plot_point points[] = {{0, 0}, {0.45, 3}, {0.6, NAN}, {1, 3}};
	struct canvas canvas = {0};

	plot_curves(canvas_reset(&canvas, 4, 1), &(struct plot_curve){points, 4, SIDE_A, false}, 1,
		    (struct plot_range){0, 3});
	cr_assert_eq(canvas.cells[0].c, g_utf8_get_char("⡠"));
	cr_assert_eq(canvas.cells[1].c, g_utf8_get_char("⠊"));
	cr_assert_eq(canvas.cells[2].c, ' ');
	cr_assert_eq(canvas.cells[3].c, g_utf8_get_char("⠈"));
	canvas_clear(&canvas);
}
