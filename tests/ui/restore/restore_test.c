#include "tests/support/program.h"
#include "tests/support/standin.h"
#include "tests/ui/driver.h"

SCRATCH_SUITE(restore_view);

struct fixture {
	struct standin *bridge;
	struct driver *ui;
};

static void bench_clear(struct fixture *fixture)
{
	driver_free(fixture->ui);
	standin_free(fixture->bridge);
}

typedef struct fixture bench_t;
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(bench_t, bench_clear)

/* Side A has nine entities, and B five. */
static struct fixture bench_open(struct standin_options faults)
{
	struct explorer_options options = {.paths = {"a", "b"}};
	g_autofree char *dir = g_canonicalize_filename("bridge", NULL);
	struct fixture fixture;

	forks_write_herd("a", 9);
	forks_write_herd("b", 5);
	faults.dir = dir;
	fixture.bridge = standin_new(&faults, NULL);
	options.flags.api_port = standin_port(fixture.bridge);
	fixture.ui = driver_new(&options);
	press(fixture.ui, "4");
	return fixture;
}

static void assert_sent(const struct fixture *fixture, const char *word, unsigned count)
{
	g_autofree char *log = standin_take_log(fixture->bridge);
	unsigned seen = 0;

	for (const char *at = log; (at = strstr(at, word)); at++)
		seen++;
	cr_assert_eq(seen, count, "%u times %s, not %u, in:\n%s", seen, word, count, log);
}

Test(restore_view, nothing_is_sent_until_the_user_agrees)
{
	g_auto(bench_t) fixture = bench_open((struct standin_options){0});
	g_autofree char *port = g_strdup_printf("port %u", standin_port(fixture.bridge));

	assert_shows(fixture.ui, "/summon minecraft:pig 1.5 64.0 -20.5 {");
	press(fixture.ui, "Space r s a");
	assert_shows(fixture.ui, "Summon 9 entities of A (a)");
	assert_shows(fixture.ui, port);
	press(fixture.ui, "Enter Space");
	assert_shows(fixture.ui, "DRY RUN");
	assert_sent(&fixture, "command", 0);
}

Test(restore_view, step_break_run_and_open_the_live_world)
{
	g_auto(bench_t) fixture = bench_open((struct standin_options){0});

	press(fixture.ui, "j j j j b a y Space");
	assert_shows(fixture.ui, "1/9");
	assert_sent(&fixture, "summon ", 1);
	press(fixture.ui, "r");
	assert_cursor(fixture.ui, "●4 ▸ next");
	assert_sent(&fixture, "summon ", 3);
	press(fixture.ui, "r");
	assert_shows(fixture.ui, "result: MATCH");
	assert_shows(fixture.ui, "9/9");
	press(fixture.ui, "o");
	assert_shows(fixture.ui, "B forkverify-");
	assert_shows(fixture.ui, "same order");
}

Test(restore_view, either_side_can_be_restored)
{
	g_auto(bench_t) fixture = bench_open((struct standin_options){0});

	press(fixture.ui, "S a y r");
	assert_shows(fixture.ui, "result: MATCH B b");
	assert_sent(&fixture, "summon ", 5);
}

Test(restore_view, a_refusal_pauses_and_a_skip_never_matches)
{
	g_auto(bench_t) fixture = bench_open((struct standin_options){.refuse_uuid = TEST_UUID(3)});

	press(fixture.ui, "a y r");
	assert_cursor(fixture.ui, "2 ✗ failed");
	assert_shows(fixture.ui, "t retry s skip x stop");
	press(fixture.ui, "r t");
	assert_sent(&fixture, "summon ", 4);
	press(fixture.ui, "s r");
	assert_shows(fixture.ui, "FAILED check result: MISMATCH");
}

Test(restore_view, a_lost_reply_is_not_sent_again_blindly)
{
	g_auto(bench_t) fixture = bench_open((struct standin_options){.drop_summon = 2});

	press(fixture.ui, "a y r");
	assert_cursor(fixture.ui, "1 ? no reply");
	press(fixture.ui, "t r");
	assert_shows(fixture.ui, "result: MATCH");
	assert_sent(&fixture, "summon ", 9);
}

Test(restore_view, quitting_half_way_asks_first)
{
	g_auto(bench_t) fixture = bench_open((struct standin_options){0});

	press(fixture.ui, "a y Space q");
	assert_shows(fixture.ui, "Stop and quit?");
	press(fixture.ui, "n");
	cr_assert_not(fixture.ui->app->quit);
	press(fixture.ui, "x");
	assert_shows(fixture.ui, "INTERRUPTED");
}

Test(restore_view, a_window_is_never_called_a_match)
{
	g_auto(bench_t) fixture = bench_open((struct standin_options){0});

	press(fixture.ui, "O /");
	type_line(fixture.ui, "--limit");
	press(fixture.ui, "Enter");
	type_line(fixture.ui, "3");
	press(fixture.ui, "Esc a y r");
	assert_shows(fixture.ui, "RESTORED IN PART");
	assert_sent(&fixture, "summon ", 3);
}

Test(restore_view, the_browser_takes_and_opens_a_snapshot)
{
	g_auto(bench_t) fixture = bench_open((struct standin_options){0});

	press(fixture.ui, "a y r B s");
	type_line(fixture.ui, "fresh");
	assert_shows(fixture.ui, "The bridge's snapshots");
	assert_cursor(fixture.ui, "fresh");
	press(fixture.ui, "Enter");
	assert_shows(fixture.ui, "A fresh 9");
}

Test(restore_view, the_console_asks_before_it_touches_a_real_world)
{
	g_auto(bench_t) fixture = bench_open((struct standin_options){0});

	press(fixture.ui, ":");
	type_line(fixture.ui, "summon cow");
	assert_shows(fixture.ui, "Arm the console");
	press(fixture.ui, "n");
	assert_sent(&fixture, "summon", 0);
	press(fixture.ui, ": Up Enter y");
	assert_sent(&fixture, "summon", 1);
}

Test(restore_view, another_world_than_expected_cannot_be_armed)
{
	g_auto(bench_t) fixture = bench_open((struct standin_options){0});

	fixture.ui->app->options.flags.expect_world_dir = "/srv/other";
	press(fixture.ui, "a");
	assert_shows(fixture.ui, "Not armed");
	press(fixture.ui, "y r");
	assert_shows(fixture.ui, "✗ world");
	assert_sent(&fixture, "command", 0);
}

Test(restore_view, the_console_keeps_to_the_expected_world)
{
	g_auto(bench_t) fixture = bench_open((struct standin_options){0});
	const char **expected = &fixture.ui->app->options.flags.expect_world_dir;

	*expected = "/srv/other";
	press(fixture.ui, ":");
	type_line(fixture.ui, "kill @e");
	assert_shows(fixture.ui, "Not sent: the world is");
	assert_sent(&fixture, "kill", 0);
	*expected = NULL;
	press(fixture.ui, "Up Enter y");
	assert_sent(&fixture, "kill", 1);
	*expected = "/srv/other";
	press(fixture.ui, "Up Enter");
	assert_sent(&fixture, "kill", 0);
}

Test(restore_view, arming_does_not_carry_over_to_another_world_on_the_port)
{
	g_auto(bench_t) fixture = bench_open((struct standin_options){0});
	g_autoptr(standin_t) other = standin_new(&(struct standin_options){.dir = "other"}, NULL);
	g_autofree char *log = NULL;

	press(fixture.ui, "a y r :");
	type_line(fixture.ui, "kill @e");
	assert_sent(&fixture, "kill", 1);
	fixture.ui->app->options.flags.api_port = standin_port(other);
	press(fixture.ui, "Up Enter");
	assert_shows(fixture.ui, "now leads to");
	press(fixture.ui, "Up Enter");
	assert_shows(fixture.ui, "Arm the console");
	log = standin_take_log(other);
	assert_lacks(log, "kill");
}

static struct driver *open_in_lab(void)
{
	struct driver *ui =
		driver_new(&(struct explorer_options){.paths = {"a"}, .flags.lab = true});

	press(ui, "4");
	return ui;
}

Test(restore_view, a_late_rider_is_stepped_to_a_match)
{
	g_autofree struct test_entity *herd = herd_new(3);
	g_autofree char *ride = g_strdup_printf("/ride %s mount", TEST_UUID(1));
	g_autoptr(driver_t) ui = NULL;

	herd[0].vehicle = 3;
	forks_write("a", herd, 3);
	ui = open_in_lab();
	assert_shows(ui, "4 commands");
	press(ui, "a y Space Space");
	assert_cursor(ui, "2 ▸ next summon pig (then 0 mounts 2)");
	assert_shows(ui, ride);
	press(ui, "Space");
	assert_shows(ui, "RESTORED check result: MATCH");
}

Test(restore_view, a_wrong_order_hash_has_the_command_lines_verdict)
{
	g_autoptr(driver_t) ui = NULL;
	g_autoptr(run_t) run = NULL;

	forks_write_herd("a", 3);
	forks_edit("a/meta.json", "\"orderHash\":\"", "\"orderHash\":\"0");
	run = program_run(1, "restore a --apply --lab");
	assert_contains(run->out, "check: MISMATCH");
	assert_contains(run->out, "result: FAILED");
	ui = open_in_lab();
	press(ui, "a y r");
	assert_shows(ui, "FAILED check result: MISMATCH");
}

Test(restore_view, the_filter_is_the_selection)
{
	g_auto(bench_t) fixture = bench_open((struct standin_options){0});

	press(fixture.ui, "f i s : g o n e Enter a");
	assert_shows(fixture.ui, "Summon 4 entities of A (a)");
	assert_shows(fixture.ui, "4 of 9 records, by is:gone");
	press(fixture.ui, "y F r");
	assert_shows(fixture.ui, "result: RESTORED (selection)");
	assert_sent(&fixture, "summon ", 4);
	press(fixture.ui, "a");
	assert_shows(fixture.ui, "This is the whole fork.");
}
