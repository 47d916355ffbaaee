/* What `test` and its like may write, and a pattern that cannot answer. */
#include <glib/gstdio.h>
#include <unistd.h>

#include "tests/support/forks.h"
#include "tests/support/program.h"

SCRATCH_SUITE(outputs);

static void refused(const char *arguments, const char *why)
{
	g_autoptr(run_t) run = program_run(2, "%s", arguments);
	g_autofree char *said = g_strconcat(run->out, run->err, NULL);

	assert_contains(said, why);
}

static void write_manifest(const char *path, const char *rest)
{
	g_autofree char *text = g_strdup_printf("{'packs':['pack']%s}", rest);

	scratch_write("pack/pack.mcmeta", "{\"pack\":{\"pack_format\":107,\"description\":\"\"}}");
	scratch_write(path, g_strdelimit(text, "'", '"'));
}

Test(outputs, none_lands_in_a_fork_or_a_save)
{
	write_manifest("m.dps.json", "");
	write_manifest("step.dps.json", ",'steps':[{'snapshot':'link/w.json'}]");
	forks_write_herd("a", 3);
	scratch_write("save/level.dat", "");
	scratch_write("save/region/r.0.0.mca", "");
	cr_assert_eq(symlink("a", "link"), 0);
	cr_assert_eq(symlink("a/entities.jsonl", "file.xml"), 0);
	cr_assert_eq(symlink("../m.dps.json", "a/out.xml"), 0);

	refused("test m.dps.json --junit a/entities.jsonl", "is a fork");
	refused("test m.dps.json --junit link/new/r.xml", "is a fork");
	refused("test m.dps.json --junit missing/../a/r.xml", "is a fork");
	refused("test m.dps.json --junit a/new/../../r.xml", "is a fork");
	refused("test m.dps.json --junit file.xml", "is a fork");
	refused("test m.dps.json --junit a/out.xml", "is a fork");
	refused("test m.dps.json --junit save/region/r.xml", "is a save");
	refused("test m.dps.json --out link/new", "is a fork");
	refused("test m.dps.json --out save", "is a save");
	refused("test step.dps.json", "is a fork");
	refused("import save --out a/new", "is a fork");
	refused("import save --out save/region/new", "is a save");
	refused("lab --api-port 0 --dir link", "is a fork");
	refused("lab --api-port 0 --dir save/lab", "is a save");
	cr_assert_not(g_file_test("a/new", G_FILE_TEST_EXISTS));
	run_free(program_run(0, "inspect a"));
	run_free(program_run(0, "test m.dps.json --junit a/../r.xml"));
}

Test(outputs, a_report_replaces_a_report_but_no_input)
{
	write_manifest("m.txt", "");
	refused("test m.txt --junit ./m.txt", "is an input");
	refused("test m.txt --junit pack/pack.mcmeta", "may be an input");
	scratch_write("r.xml", "stale");
	for (int i = 0; i < 2; i++) {
		run_free(program_run(0, "test m.txt --junit r.xml"));
		run_free(program_run(0, "test m.txt --junit odd.json"));
	}
}

Test(outputs, a_pattern_that_gives_up_is_an_error)
{
	write_manifest("m.dps.json",
		       ",'steps':[{'command':'say one word after another one word after another "
		       "one word after another and so on, ERROR'}],"
		       "'assertions':[{'output':{'matches':'(\\\\w+\\\\s?)+$','count':0}}]");
	refused("test m.dps.json", "gave up");
}
