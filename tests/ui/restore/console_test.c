#include "tests/ui/driver.h"

SCRATCH_SUITE(console);

static struct driver *in_the_lab(void)
{
	forks_write_herd("a", 6);
	return driver_new(&(struct explorer_options){.paths = {"a"}, .flags.lab = true});
}

Test(console, snapshot_change_snapshot_compare)
{
	g_autoptr(driver_t) ui = in_the_lab();

	press(ui, ":");
	type_line(ui, "summon cow 1 64 2");
	assert_shows(ui, "> summon cow 1 64 2\n▶Summoned new Cow");
	type_line(ui, "snapshot");
	press(ui, "Up Up Enter");
	type_line(ui, "sey hi");
	assert_cursor(ui, "sey");
	type_line(ui, "snapshot two");
	type_line(ui, "compare");
	assert_shows(ui, "[1 Overview]");
	assert_shows(ui, "0 only in A · 1 only in B");
}

Test(console, a_rehearsal_is_labelled_and_guarded)
{
	g_autoptr(driver_t) ui = in_the_lab();

	press(ui, "4 a");
	assert_shows(ui, "this is a rehearsal");
	press(ui, "y r");
	assert_shows(ui, "result: MATCH rehearsal");
	assert_shows(ui, "✓ leftovers");
	press(ui, "a y");
	assert_shows(ui, "result: REFUSED rehearsal");
	assert_shows(ui, "✗ leftovers");
	press(ui, ":");
	type_line(ui, "reset");
	press(ui, "Esc Esc a y Space Space x O /");
	type_line(ui, "--resume");
	press(ui, "Enter Esc a y");
	assert_shows(ui, "1 = present");
	press(ui, "r");
	assert_shows(ui, "result: MATCH rehearsal");
}

Test(console, the_labs_warning_follows_the_command)
{
	g_autoptr(driver_t) ui = in_the_lab();

	press(ui, ":");
	type_line(ui, "summon cow 1 64 2 {Helth:1f}");
	assert_cursor(ui, "lab: unknown field 'Helth'");
}
