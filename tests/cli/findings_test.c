#include "cli/report/diff.h"
#include "tests/support/forks.h"
#include "tests/support/program.h"

SCRATCH_SUITE(findings);

#define HERD 30

/* Every pig drifts. In B the horse is gone, and the cat is hurt. */
static void write_drift(void)
{
	g_autofree struct test_entity *herd = herd_new(HERD);

	herd[HERD - 2].type = "minecraft:cat";
	herd[HERD - 2].tags = "CustomName:'{\"text\":\"Whiskers\"}',Health:10.0f";
	herd[HERD - 1].type = "minecraft:horse";
	herd[HERD - 1].tags = "CustomName:{text:\"Dob\",extra:[\"bin\"]},Tame:1b";
	herd[HERD - 1].pos[0] = -1234567.55;
	forks_write("a", herd, HERD);
	for (size_t i = 0; i < HERD; i++)
		herd[i].pos[2] += i == 4 ? 1.6 : 0.25;
	herd[HERD - 2].tags = "CustomName:'{\"text\":\"Whiskers\"}',Health:3.0f";
	forks_write("b", herd, HERD - 1);
}

Test(findings, a_death_and_a_rare_path_stand_above_a_drift)
{
	g_autoptr(run_t) run = NULL;

	write_drift();
	run = program_run(1, "diff a b --top 3");
	assert_contains(run->out, ")\n\nfindings: 1 gone, 29 changed\n"
				  "  gone      0000001e  horse \"Dobbin\" at -1234567.6 64 -20.5\n"
				  "  changed   0000001d  cat \"Whiskers\" at 29.5 64 -20.5: Health "
				  "10 → 3, moved 0.25\n"
				  "  changed   00000005  pig at 5.5 64 -20.5: moved 1.6\n"
				  "  and 27 more");
	assert_contains(run->out, "2 other types");
	assert_lacks(run->out, "--match nearest");
}

Test(findings, json)
{
	g_autoptr(run_t) run = NULL;

	write_drift();
	run = program_run(1, "diff a b --json --ignore Pos");
	assert_contains(run->out, "\"findings\":[{\"kind\":\"onlyInA\",\"uuid\":\"0000001e-");
	assert_contains(run->out, "\"name\":\"Dobbin\",\"pos\":[-1234567.55,");
	assert_contains(run->out, "\"paths\":[\"Health\"],\"phrases\":[\"Health 10 → 3\"]}]");
}

Test(findings, fresh_uuids_suggest_nearest_and_an_item_has_a_name)
{
	struct test_entity item = {.number = 1,
				   .type = "minecraft:item",
				   .tags = "Item:{id:\"minecraft:egg\",Count:2b}"};
	g_autoptr(run_t) by_uuid = NULL, nearest = NULL;

	forks_write("a", &item, 1);
	item.number = 2;
	forks_write("b", &item, 1);
	by_uuid = program_run(1, "diff a b");
	assert_contains(by_uuid->out, "--match nearest");
	assert_contains(by_uuid->out, "new       00000002  item egg ×2 at 0 0 0\n");
	nearest = program_run(0, "diff a b --match nearest");
	assert_lacks(nearest->out, "MISMATCH");
}

Test(findings, color_and_quiet)
{
	g_autoptr(run_t) plain = NULL, colored = NULL, quiet = NULL, bad = NULL;

	write_drift();
	plain = program_run(1, "diff a b");
	assert_lacks(plain->out, "\033");
	colored = program_run(1, "diff a b --color always");
	assert_contains(colored->out, "\033[31m  gone     \033[m");
	quiet = program_run(1, "diff a b --quiet");
	cr_assert_str_empty(quiet->out);
	bad = program_run(2, "diff a b --color blue");
	assert_contains(bad->err, "auto, always or never");
}

Test(findings, only_an_ignore_that_selects_nothing_is_a_warning)
{
	g_autoptr(run_t) run = NULL;

	write_drift();
	run = program_run(
		1, "diff a b --ignore Tame --ignore Motion[1] --ignore Helth --ignore CustomName");
	cr_assert_str_eq(run->err, "warning: --ignore Helth matches nothing on either side\n");
}

Test(findings, an_ignore_file_as_users_save_it)
{
	g_autoptr(run_t) flags = NULL, file = NULL, bad = NULL, absent = NULL;

	write_drift();
	scratch_write("list", "\xef\xbb\xbf# noise\r\n\r\n  Pos\t# drift\r\nTame\r\nHealth");
	flags = program_run(1, "diff a b --ignore Tame --ignore Pos --ignore Health");
	file = program_run(1, "diff a b --ignore Tame --ignore-file list");
	cr_assert_str_eq(file->out, flags->out);
	assert_contains(file->out, "findings: 1 gone\n");
	scratch_write("list", "Pos\r\n\r\nItems[\r\n");
	bad = program_run(2, "diff a b --ignore-file list");
	assert_contains(bad->err, "list:3: 'Items['");
	absent = program_run(2, "diff a b --ignore-file nowhere");
	assert_contains(absent->err, "nowhere: ");
}

Test(findings, a_no_break_space_in_an_ignore_file_is_a_space_unless_it_is_quoted)
{
	g_autoptr(run_t) flags = NULL, file = NULL;

	write_drift();
	scratch_write("list", "\u00a0Pos\u00a0# it's drift\nTame\u00a0\n\u00a0\n\"é\u00a0b\"\n");
	flags = program_run(1, "diff a b --ignore Pos --ignore Tame --ignore '\"é\u00a0b\"'");
	file = program_run(1, "diff a b --ignore-file list");
	cr_assert_str_eq(file->out, flags->out);
}

Test(findings, a_report_file_has_what_diff_prints)
{
	struct diff_scope scope = diff_scope_of(&(struct diff_options){0}, false);
	g_autoptr(fork_t) a = NULL, b = NULL;
	g_autoptr(comparison_t) entities = NULL;
	g_autoptr(diff_verdict_t) verdict = NULL;
	g_autoptr(run_t) run = NULL;
	g_autofree char *text = NULL;

	write_drift();
	a = forks_load("a");
	b = forks_load("b");
	entities = compare_forks(a, b, NULL, NULL, NULL);
	verdict = diff_verdict_new(&scope, entities, NULL);
	cr_assert(report_diff_to_file(
		&(struct diff_report){.entities = entities, .verdict = verdict, .top = 5}, "report",
		NULL, NULL));
	text = scratch_read("report");
	run = program_run(1, "diff a b");
	cr_assert_str_eq(text, run->out);
}

Test(findings, a_wound_leads_and_a_changed_reference_is_one_uuid)
{
	struct test_entity a[] = {
		{1, "minecraft:wolf", .tags = "AngryAt:[I;1,2,3,4]"},
		{2, "minecraft:cat", .tags = "Air:300s,Health:10f"},
		{3, "minecraft:cow", .tags = "Health:10f"},
	};
	struct test_entity b[] = {
		{1, "minecraft:wolf", .tags = "AngryAt:[I;5,2,3,6]"},
		{2, "minecraft:cat", .tags = "Air:200s,Health:3f"},
		{3, "minecraft:cow", .tags = "Health:9f"},
	};
	g_autoptr(run_t) run = NULL;

	forks_write("a", a, 3);
	forks_write("b", b, 3);
	run = program_run(1, "diff a b");
	assert_contains(run->out, "3 changed\n  changed   00000002  cat at 0 0 0: "
				  "Health 10 → 3, Air 300 → 200\n");
	assert_contains(run->out, ": AngryAt 00000001-0000-0002-0000-000300000004 → "
				  "00000005-0000-0002-0000-000300000006\n");
}
