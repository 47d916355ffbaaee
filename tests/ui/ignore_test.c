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

Test(ignore_keys, a_path_that_matches_nothing_is_a_warning)
{
	struct explorer_options options = {.paths = {"a", "b"}};
	g_autoptr(driver_t) ui = NULL;

	write_pair("a", "b");
	cr_assert(flags_set(&options.flags, FLAG_IGNORE, "Air Helth", NULL));
	ui = driver_new(&options);
	assert_shows(ui, "path matches nothing: Helth\n");
	press(ui, "I");
	assert_hides(ui, "matches nothing");
	g_clear_pointer(&ui, driver_free);
	flags_clear(&options.flags);
}

static bool write_verdict(const char *path, const struct explorer_report *report,
			  struct task *task G_GNUC_UNUSED, GError **error)
{
	return g_file_set_contents(path, report->verdict->line, -1, error);
}

static void assert_holds(const char *path, const char *expected)
{
	g_autofree char *text = NULL;

	cr_assert(g_file_get_contents(path, &text, NULL, NULL));
	cr_assert_str_eq(text, expected);
}

static void write_to(struct driver *ui, const char *path)
{
	press(ui, "w");
	type_line(ui, path);
}

Test(ignore_keys, a_report_replaces_a_file_only_after_a_yes_and_never_enters_a_fork)
{
	g_autoptr(driver_t) ui = NULL;

	write_pair("a", "b");
	ui = driver_new(
		&(struct explorer_options){.paths = {"a", "b"}, .write_report = write_verdict});
	write_to(ui, "new.txt");
	assert_holds("new.txt", "DIFFERENT");
	cr_assert(g_file_set_contents("old.txt", "mine", -1, NULL));
	write_to(ui, "old.txt");
	assert_shows(ui, "old.txt already exists.");
	press(ui, "n");
	assert_holds("old.txt", "mine");
	write_to(ui, "old.txt");
	press(ui, "y");
	assert_holds("old.txt", "DIFFERENT");
	write_to(ui, "a/report.txt");
	assert_shows(ui, "No report was written");
	cr_assert_not(g_file_test("a/report.txt", G_FILE_TEST_EXISTS));
}

Test(ignore_keys, sides_with_no_common_uuid_get_advice_that_options_can_follow)
{
	g_autofree struct test_entity *herd = herd_new(5);
	g_autoptr(driver_t) ui = NULL;

	forks_write("a", herd, 5);
	for (size_t i = 0; i < 5; i++)
		herd[i].number += 100;
	forks_write("b", herd, 5);
	ui = driver_open("a", "b");
	assert_shows(ui, "--match nearest");
	press(ui, "O /");
	type_line(ui, "--match");
	press(ui, "Enter Esc");
	assert_shows(ui, "IDENTICAL");
}

Test(ignore_keys, a_selection_can_be_made_and_widened_in_options)
{
	g_autoptr(driver_t) ui = NULL;

	write_pair("a", "b");
	ui = driver_open("a", "b");
	press(ui, "O /");
	type_line(ui, "--select");
	press(ui, "Enter");
	type_line(ui, "@e[nbt=!{Air:1s},nbt=!{Air:2s}]");
	assert_shows(ui, "@77 selection IDENTICAL");
	press(ui, "Enter C-u Enter");
	assert_hides(ui, "selection");
	assert_shows(ui, "DIFFERENT");
}

Test(ignore_keys, options_reads_a_file_of_paths_to_ignore)
{
	g_autoptr(driver_t) ui = NULL;

	write_pair("a", "b");
	cr_assert(g_file_set_contents("my noise", "# noise\r\nAir\r\nHealth\r\n", -1, NULL));
	ui = driver_open("a", "b");
	press(ui, "O /");
	type_line(ui, "--ignore-file");
	press(ui, "Enter");
	type_line(ui, "missing");
	assert_shows(ui, "missing");
	assert_shows(ui, "DIFFERENT");
	press(ui, "Enter");
	type_line(ui, "my noise");
	assert_shows(ui, "2 paths ignored narrowed, but IDENTICAL");
	assert_shows(ui, "--ignore Air Health");
}
