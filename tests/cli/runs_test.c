#include "tests/support/forks.h"
#include "tests/support/program.h"

SCRATCH_SUITE(runs);

typedef void (*change_fn)(struct test_entity *herd, size_t *count, int step);

/* Four pigs in a row, a block apart, for steps 0 to `last`. `change` may be NULL. */
static void write_run(const char *dir, int last, change_fn change)
{
	g_autofree char *plan_path = g_build_filename(dir, "run.json", NULL);
	g_autofree char *plan =
		g_strdup_printf("{\"protocol\":1,\"ticks\":%d,\"every\":1,\"commands\":[]}", last);

	scratch_write(plan_path, plan);
	for (int step = 0; step <= last; step++) {
		g_autofree struct test_entity *herd = herd_new(4);
		g_autofree char *frame = g_strdup_printf("%s/%06d", dir, step);
		g_autofree char *meta = g_build_filename(frame, "meta.json", NULL);
		g_autofree char *member = g_strdup_printf("{\"step\":%d,", step);
		size_t count = 4;

		if (change)
			change(herd, &count, step);
		forks_write(frame, herd, count);
		forks_edit(meta, "{", member);
	}
}

static void expect(int status, const char *arguments, const char *part)
{
	g_autoptr(run_t) run = program_run(status, "%s", arguments);

	assert_contains(status == 2 && *run->err ? run->err : run->out, part);
}

static void shell(const char *script)
{
	run_free(script_run(0, script));
}

/* Pig 1 differs at steps 2 and 3, pig 4 at 3, and pig 3 at 5 alone. */
static void pass_it_on(struct test_entity *herd, size_t *count G_GNUC_UNUSED, int step)
{
	herd[0].pos[1] += step == 2 || step == 3;
	herd[3].tags = step == 3 ? "Fire:5s" : NULL;
	herd[2].vel[0] = step == 5;
}

Test(runs, part_spread_and_meet_again)
{
	write_run("a", 6, NULL);
	write_run("b", 6, pass_it_on);
	expect(0, "diff a a", "agree at every step, in 7 frames");
	expect(1, "diff a b", "The runs part at step 2, in state");
	expect(1, "diff a b", "  2 to 3  different: 1 to 2 entities\n  4       the same\n");
	expect(1, "diff a b", "00000001 pig, 3.0 away");
	expect(1, "diff a b --json", "\"step\":5,\"near\":\"00000004-");
	expect(1, "diff a b --json", "\"b\":\"b/000003\",\"differing\":2,");
	expect(1, "diff a b --ignore Pos", "part at step 3");
	expect(1, "diff a b --ignore Pos --no-nbt", "part at step 5");
	expect(0, "diff a b --no-nbt --tolerance 1", "IDENTICAL (NBT not compared; tolerance 1)");
	expect(2, "diff a b --select @e[type=cow]", "UNDECIDED");
	expect(2, "diff a a --blocks", "no frame has blocks");
}

Test(runs, an_ignored_path_need_match_in_one_frame_only)
{
	g_autoptr(run_t) run = NULL;

	write_run("a", 6, NULL);
	write_run("b", 6, pass_it_on);
	run = program_run(1, "diff a b --ignore Fire --ignore Fier");
	assert_contains(run->err, "--ignore Fier matches nothing");
	assert_lacks(run->err, "Fire");
}

static void swap(struct test_entity *herd, size_t *count G_GNUC_UNUSED, int step)
{
	if (step)
		herd_swap(herd, 0, 1);
}

static void round_off(struct test_entity *herd, size_t *count G_GNUC_UNUSED, int step)
{
	herd[0].pos[0] += step * 1e-15;
}

Test(runs, the_sort_of_the_first_difference)
{
	write_run("a", 1, NULL);
	write_run("order", 1, swap);
	write_run("digits", 1, round_off);
	expect(1, "diff a order", "step 1, in tick order alone");
	expect(1, "diff a digits", "step 1, only in the last digits of a float");
	expect(1, "diff order digits --json", "\"firstDifference\":\"orderAndState\"");
}

static void other_uuids_and_a_death(struct test_entity *herd, size_t *count, int step)
{
	for (size_t i = 0; i < *count; i++)
		herd[i].number += 10;
	if (step >= 2)
		memmove(herd, herd + 1, --*count * sizeof(*herd));
}

static void other_uuids_trade_places(struct test_entity *herd, size_t *count, int step)
{
	for (size_t i = 0; i < *count; i++)
		herd[i].number += 10;
	herd[0].pos[0] += step;
	herd[1].pos[0] -= step;
}

Test(runs, a_pairing_without_uuids_holds)
{
	write_run("a", 2, NULL);
	write_run("death", 2, other_uuids_and_a_death);
	write_run("trade", 2, other_uuids_trade_places);
	expect(1, "diff a death --match index", "  2       different: 1 entity\n");
	expect(1, "diff a trade --match nearest", "part at step 1, in state, not in tick order");
}

Test(runs, what_is_lacking_is_never_identical)
{
	write_run("a", 4, NULL);
	write_run("short", 2, NULL);
	shell("for r in gap twice bad; do cp -r a $r; done; rm -r gap/000002;"
	      "cp -r twice/000001 twice/copy; rm bad/000003/entities.jsonl");
	expect(1, "diff a short", "only A has 2 of the steps, from 3 to 4");
	expect(1, "diff gap gap", "A: step 2 is missing");
	expect(1, "diff a twice", "B: step 1 is repeated");
	expect(1, "diff bad bad", "result: INVALID");
	expect(0, "inspect a", "result: OK");
	expect(1, "inspect gap", "step 2 is missing");
	expect(1, "inspect twice --json", "\"valid\":false");
	expect(1, "inspect bad", "step 3: bad/000003/entities.jsonl");
}

static void nobody(struct test_entity *herd G_GNUC_UNUSED, size_t *count, int step G_GNUC_UNUSED)
{
	*count = 0;
}

Test(runs, a_recorded_selection_that_matched_nothing_is_no_yes)
{
	write_run("a", 2, nobody);
	forks_edit("a/run.json", "{", "{\"selection\":\"@e[type=cwo]\",");
	expect(2, "diff a a", "result: UNDECIDED");
	expect(2, "diff a a a", "result: UNDECIDED");
	run_free(program_run(2, "replay a --apply --lab"));
}

Test(runs, folders_that_hold_other_runs_are_not_identical)
{
	forks_write_herd("monday/start", 2);
	forks_write_herd("tuesday/start", 2);
	scratch_write("monday/__MACOSX/start/._meta.json", "");
	expect(0, "diff monday tuesday", "no forks, such as __MACOSX");
	write_run("monday/trial", 2, NULL);
	write_run("tuesday/trial", 2, pass_it_on);
	expect(1, "diff monday tuesday", "monday/trial is a run of its own");
	expect(1, "diff monday monday tuesday", "result: INVALID");
	forks_edit("monday/start/meta.json", "{", "{\"step\":0,");
	expect(1, "diff monday monday", "monday/trial is a run of its own");
}

Test(runs, a_lost_frame_is_a_fault)
{
	write_run("a", 3, NULL);
	write_run("b", 3, pass_it_on);
	forks_write_herd("links/one", 1);
	shell("rm a/000001/* a/000003/*; ln -s nowhere links/two");
	expect(1, "diff a b", "part at step 2 or before");
	expect(1, "inspect a", "step 3: a/000003/meta.json");
	expect(1, "diff links links", "result: INVALID");
}

Test(runs, a_malformed_meta_is_named_with_its_line)
{
	write_run("a", 3, NULL);
	scratch_write("a/000001/meta.json", "{\n\"step\":1,,}");
	expect(1, "diff a a", "a/000001/meta.json: line 2");
}

Test(runs, snapshots_are_ordered_by_tick)
{
	forks_write_herd("a/late", 2);
	forks_write_herd("a/soon", 1);
	forks_write_herd("a/.partial", 3);
	forks_edit("a/late/meta.json", "77", "100");
	forks_write_herd("b/snap-9", 1);
	forks_write_herd("b/snap-10", 2);
	expect(0, "diff a b --json", "{\"step\":1,\"a\":\"a/late\",\"b\":\"b/snap-10\"");
	expect(2, "diff a b/snap-9", "a is a run, but b/snap-9 is a single fork");
	expect(2, "diff nowhere a", "nowhere: No such file");
}

Test(runs, many_fall_into_groups)
{
	write_run("a", 5, NULL);
	write_run("b", 5, pass_it_on);
	write_run("c", 5, NULL);
	expect(1, "diff b a c --json", "\"groups\":[[\"a\",\"c\"],[\"b\"]]");
	expect(1, "diff b a c", "part at step 2");
	expect(0, "diff a/000000 b/000000 c/000000", "result: IDENTICAL (all 3 agree)");
	expect(2, "diff a c b/000000", "b/000000");
	shell("echo junk >> c/000003/entities.jsonl");
	expect(1, "diff a c c", "agrees with nothing");
}

Test(runs, a_yes_for_many_names_what_any_input_leaves_out)
{
	write_run("a", 1, NULL);
	shell("cp -r a b; cp -r a c; cp -r a d; mkdir -p d/000000/world/region");
	forks_edit("c/run.json", "{", "{\"selection\":\"@e[type=pig]\",");
	expect(0, "diff a b c", "IDENTICAL (all 3 agree; a run recorded only @e[type=pig])");
	expect(0, "diff a b d", "IDENTICAL (all 3 agree; blocks not compared)");
	expect(0, "diff a/000000 b/000000 d/000000", "(all 3 agree; blocks not compared)");
}

Test(runs, an_ignored_path_need_match_in_one_of_many_only)
{
	static const char *const operands[] = {"a a b", "b b a", "a b b",
					       "a/000003 a/000003 b/000003",
					       "a/000003 b/000003 b/000003"};

	write_run("a", 4, NULL);
	write_run("b", 4, pass_it_on);
	for (size_t i = 0; i < G_N_ELEMENTS(operands); i++) {
		g_autoptr(run_t) run =
			program_run(1, "diff %s --ignore Fire --ignore Fier", operands[i]);

		assert_contains(run->err, "--ignore Fier matches nothing");
		assert_lacks(run->err, "Fire");
	}
}

Test(runs, a_run_saved_by_other_programs_is_the_same_run)
{
	write_run("a", 1, NULL);
	write_run("b", 1, NULL);
	scratch_write("b/run.json", "\xef\xbb\xbf{\r\n \"commands\": [],\r\n \"every\": 1,\r\n"
				    " \"protocol\": 1,\r\n \"ticks\": 1\r\n}\r\n\r\n");
	forks_edit("b/000001/meta.json", "{", "\xef\xbb\xbf{\r\n");
	shell("touch b/.DS_Store b/Thumbs.db b/._000001 b/000001/.DS_Store");
	expect(0, "diff a b", "result: IDENTICAL\n");
}

Test(runs, a_tolerance_does_not_chain_a_group)
{
	g_autofree struct test_entity *herd = herd_new(1);

	forks_write("low", herd, 1);
	herd[0].pos[1] += 0.75;
	forks_write("middle", herd, 1);
	herd[0].pos[1] += 0.75;
	forks_write("high", herd, 1);
	expect(1, "diff middle low high --tolerance 1 --json",
	       "\"groups\":[[\"middle\",\"low\"],[\"high\"]]");
}

static void name_a_formula(struct test_entity *herd, size_t *count, int step)
{
	herd[3].tags = "CustomName:\"=1+1\"";
	*count -= step == 2;
}

Test(runs, history_follows_one_entity)
{
	write_run("a", 2, name_a_formula);
	write_run("b", 2, NULL);
	expect(0, "history a 00000004 --path CustomName --csv",
	       "step,state,x,y,z,vx,vy,vz,CustomName\n0,present,");
	expect(0, "history a 00000004 --path CustomName --csv", ",'=1+1\n2,absent,,,,,,,\n");
	expect(0, "history a b 00000004 --json", "\"step\":2,\"state\":\"absent\"");
	expect(0, "history a b 00000004", "both");
	expect(2, "history a @e", "matches 4 entities");
	expect(1, "history a @e[type=cow] --json", "[]");
}
