/* The keys that ignore a path, and those that take the comparison out of the explorer. */
#include "tests/ui/driver.h"

SCRATCH_SUITE(ignore_keys);

/* Entity 3 differs in Air and Health, and entity 4 in Air. */
static void write_pair(const char *a, const char *b)
{
	g_autofree struct test_entity *herd = herd_new(5);

	herd[2].tags = "Air:1s,Health:10.0f";
	herd[3].tags = "Air:1s";
	forks_write(a, herd, 5);
	herd[2].tags = "Air:2s,Health:3.0f";
	herd[3].tags = "Air:2s";
	forks_write(b, herd, 5);
}

static void ignore_in_tree(struct driver *ui, const char *path)
{
	press(ui, "/");
	type_line(ui, path);
	press(ui, "i");
}

Test(ignore_keys, ignoring_compares_the_same_forks_again_and_can_be_undone)
{
	g_autoptr(driver_t) ui = NULL;
	g_autoptr(fork_t) loaded = NULL;

	write_pair("a", "b");
	ui = driver_open("a", "b");
	loaded = fork_ref(session_fork(ui->app->session, A));
	press(ui, "2 j j Enter");
	ignore_in_tree(ui, "Air");
	assert_shows(ui, "Air ignored");
	assert_shows(ui, "DIFFERENT");
	assert_cursor(ui, "Air");
	press(ui, "i");
	assert_shows(ui, "Air is already ignored.");
	ignore_in_tree(ui, "Health");
	assert_shows(ui, "2 paths ignored narrowed, but IDENTICAL");
	cr_assert_eq(session_fork(ui->app->session, A), loaded);
	press(ui, "q");
	assert_cursor(ui, "00000003");
	press(ui, "I");
	assert_shows(ui, "Air ignored");
	assert_shows(ui, "DIFFERENT");
	press(ui, "I I");
	assert_hides(ui, "ignored");
	assert_shows(ui, "no path to take back");
}

Test(ignore_keys, the_copied_command_has_the_flags_and_a_selector_filter)
{
	g_autoptr(driver_t) ui = NULL;

	write_pair("it's a", "-b");
	ui = driver_open("it's a", "-b");
	press(ui, "2 j j Enter");
	ignore_in_tree(ui, "Air");
	press(ui, "q f");
	type_line(ui, "@e[type=pig]");
	press(ui, "C");
	cr_assert_str_eq(ui->app->clipboard,
			 "mcfork diff 'it'\\''s a' ./-b --ignore=Air --select='@e[type=pig]'");
	press(ui, "f C-u");
	type_line(ui, "is:changed");
	press(ui, "C");
	assert_shows(ui, "Copied, without the filter");
	assert_lacks(ui->app->clipboard, "--select");
}

Test(ignore_keys, one_fork_has_nothing_to_ignore_or_copy)
{
	g_autoptr(driver_t) ui = NULL;

	forks_write_herd("a", 2);
	ui = driver_open("a", NULL);
	press(ui, "2 Enter i");
	assert_shows(ui, "Only a comparison of two sides");
	press(ui, "C");
	cr_assert_null(ui->app->clipboard);
}
