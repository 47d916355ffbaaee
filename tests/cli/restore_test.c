#include <signal.h>
#include <sys/wait.h>

#include "base/json.h"
#include "tests/support/forks.h"
#include "tests/support/program.h"
#include "tests/support/standin.h"

SCRATCH_SUITE(restore);

static struct standin *lab_with_herd(size_t count, struct standin_options faults)
{
	forks_write_herd("a", count);
	faults.dir = "lab";
	return standin_new(&faults, NULL);
}

static struct run *apply(int status, const struct standin *lab, const char *flags)
{
	return program_run(status, "restore a --apply --api-port %u %s", standin_port(lab), flags);
}

Test(restore, a_dry_run_prints_only_commands)
{
	g_autoptr(run_t) dry = NULL, function = NULL, json = NULL;

	forks_write_herd("a", 3);
	dry = program_run(0, "restore a --from 1 --limit 1");
	cr_assert(g_regex_match_simple("\\A/summon minecraft:pig 2.5 64.0 -20.5 {.*}\n\\z",
				       dry->out, 0, 0));
	assert_contains(dry->err, "1 command for 1 of 3 records");
	function = program_run(0, "restore a --function");
	cr_assert(g_str_has_prefix(function->out, "execute in minecraft:overworld run summon "));
	json = program_run(0, "restore a --json");
	assert_contains(json->out, "\"commands\":[\"/summon minecraft:pig 1.5 ");
}

Test(restore, apply_excludes_the_dry_runs)
{
	g_autoptr(run_t) run = program_run(2, "restore a --apply --dry-run");

	assert_contains(run->err, "cannot be combined");
}

Test(restore, replacing_needs_a_named_world_and_excludes_resuming)
{
	g_autoptr(run_t) unnamed = program_run(2, "restore a --replace-existing");
	g_autoptr(run_t) both =
		program_run(2, "restore a --replace-existing --resume --expect-world-dir /w");

	assert_contains(unnamed->err, "needs --expect-world-dir");
	assert_contains(both->err, "cannot be combined");
}

Test(restore, apply_reports_progress_and_proof)
{
	g_autoptr(standin_t) lab = lab_with_herd(250, (struct standin_options){0});
	g_autoptr(run_t) run = apply(0, lab, "");

	assert_contains(run->err, "summoned 100/250\nsummoned 200/250\n");
	assert_contains(run->out, "forceload remove");
	assert_contains(run->out, "result: RESTORED");
}

Test(restore, a_refusal_stops_it_unless_it_keeps_going)
{
	struct uuid_text second = uuid_format(test_uuid(2));
	g_autoptr(standin_t) lab =
		lab_with_herd(4, (struct standin_options){.refuse_uuid = second.text});
	g_autoptr(run_t) stopped = apply(1, lab, "");
	g_autoptr(run_t) rest = apply(1, lab, "--from 1 --keep-going --json");

	assert_contains(stopped->err, "stopped at index 1");
	assert_contains(rest->out, "\"absent\":[1]");
	assert_contains(rest->out, "\"verified\":2");
}

Test(restore, snapshots_find_what_a_silent_game_refused)
{
	struct uuid_text third = uuid_format(test_uuid(3));
	g_autoptr(standin_t) lab = lab_with_herd(
		3, (struct standin_options){.refuse_uuid = third.text, .no_output = true});
	g_autoptr(run_t) first = apply(1, lab, "");
	g_autoptr(run_t) again = apply(1, lab, "--limit 2");

	assert_contains(first->out, "absent: index 2");
	assert_contains(again->err, "2 entities are in the world already, the first at index 0");
}

Test(restore, a_lost_reply_gives_the_index_reached)
{
	g_autoptr(standin_t) lab = lab_with_herd(4, (struct standin_options){.drop_summon = 3});
	g_autoptr(run_t) run = apply(2, lab, "--keep-going");

	assert_contains(run->out, "index 2 may have been summoned");
}

Test(restore, advice_to_go_on_keeps_to_the_window)
{
	struct uuid_text second = uuid_format(test_uuid(2));
	g_autoptr(standin_t) lab = lab_with_herd(
		9, (struct standin_options){.refuse_uuid = second.text, .drop_summon = 3});
	g_autoptr(run_t) refused = apply(1, lab, "--limit 4");
	g_autoptr(run_t) lost = apply(2, lab, "--from 2 --limit 1");

	assert_contains(refused->out, "to leave index 1 out instead, use --from 2 --limit 2\n");
	assert_contains(lost->out, "to go on, run the same command with --resume\n");
}

Test(restore, a_window_that_lands_behind_later_records_fails)
{
	g_autoptr(standin_t) lab = lab_with_herd(4, (struct standin_options){0});
	g_autoptr(run_t) tail = apply(0, lab, "--from 2");
	g_autoptr(run_t) head = apply(1, lab, "--limit 2");

	assert_contains(tail->out, "result: RESTORED");
	assert_contains(head->err, "index 0 ticks after a later record");
}

Test(restore, it_says_why_a_fork_with_an_issue_does_not_match)
{
	g_autoptr(standin_t) lab = lab_with_herd(2, (struct standin_options){0});
	g_autoptr(run_t) run = NULL;

	forks_edit("a/entities.jsonl", "\"order\":1", "\"order\":7");
	run = apply(1, lab, "");
	assert_contains(run->err, "may not be what was recorded: [order_missing]");
	assert_contains(run->out, "so it cannot match");
}

Test(restore, a_dimension_that_is_no_string_is_not_the_overworld)
{
	g_autoptr(standin_t) lab = lab_with_herd(2, (struct standin_options){0});
	g_autoptr(run_t) run = NULL;

	forks_edit("a/meta.json", "\"minecraft:overworld\"", "[\"the_end\"]");
	run = apply(1, lab, "");
	assert_contains(run->err, "is not a resource id");
}

Test(restore, another_dimensions_snapshot_leaves_it_unverified)
{
	g_autoptr(standin_t) lab = lab_with_herd(2, (struct standin_options){0});
	g_autoptr(run_t) run = NULL;

	forks_edit("a/meta.json", "overworld", "the_nether");
	run = apply(2, lab, "");
	assert_contains(run->out, "result: UNVERIFIED");
}

Test(restore, too_long_a_command_is_refused_before_any_is_sent)
{
	g_autoptr(standin_t) lab = lab_with_herd(0, (struct standin_options){0});
	g_autofree struct test_entity *herd = herd_new(3);
	g_autofree char *tags = g_strdup_printf("Name:\"%070000d\"", 0), *log = NULL;
	g_autoptr(run_t) run = NULL;

	herd[2].tags = tags;
	forks_write("a", herd, 3);
	run = apply(1, lab, "");
	assert_contains(run->err, "index 2");
	log = standin_take_log(lab);
	assert_lacks(log, "execute");
}

Test(restore, only_the_labs_verdicts_are_rehearsals)
{
	g_autoptr(standin_t) daemon = lab_with_herd(2, (struct standin_options){0});
	g_autoptr(lab_t) lab = lab_new(&(struct lab_options){0}, NULL);
	g_autoptr(run_t) real = apply(0, daemon, "--json");
	g_autoptr(run_t) text = program_run(0, "restore a --apply --lab");
	g_autoptr(run_t) json = program_run(0, "restore a --apply --lab --json");
	g_autoptr(run_t) check = NULL;

	assert_contains(real->out, "\"rehearsal\":false");
	assert_contains(real->out, "\"chunks\":{\"state\":\"passed\"");
	assert_contains(text->out, "not what a real server will do\nresult: RESTORED");
	assert_contains(json->out, "\"rehearsal\":true");
	lab_start(lab);
	check = program_run(1, "check a --api-port %u", lab_bridge_options(lab).port);
	assert_contains(check->out, "\nrehearsal: ");
}

Test(restore, a_rehearsal_points_to_nothing_that_went_with_its_lab)
{
	g_autoptr(run_t) text = NULL, json = NULL;

	forks_write_herd("a", 3);
	text = program_run(0, "restore a --apply --lab --from 1");
	json = program_run(0, "restore a --apply --lab --json");
	assert_lacks(text->out, "forceload");
	assert_lacks(text->out, "snapshot: ");
	assert_lacks(text->out, "mcfork check");
	assert_contains(json->out, "\"snapshot\":null,\"match\":true");
}

Test(restore, a_guarded_command_line_can_be_rehearsed)
{
	g_autoptr(run_t) run = NULL;

	forks_write_herd("a", 3);
	run = program_run(0,
			  "restore a --apply --lab --replace-existing --expect-world-dir /srv/w");
	assert_contains(run->err, "left out of the rehearsal");
}

Test(restore, a_chunk_whose_reply_was_lost_is_in_the_advice)
{
	/* Two `state` requests show that there is no pause; the first forceload is a query. */
	g_autoptr(standin_t) lab = lab_with_herd(1, (struct standin_options){.drop_request = 4});
	g_autoptr(run_t) run = apply(2, lab, "");

	assert_contains(run->out, "forceload remove");
}

struct heckler {
	struct lab *lab;
	_Atomic GPid pid;
	_Atomic bool frozen;
};

/* From the freeze on, it interrupts the program before each answer. */
static enum server_next heckle(const struct wire_request *request, GString *reply, void *data)
{
	struct heckler *heckler = data;
	const char *command = json_get_string(request->params, "command");

	if (g_strcmp0(command, "tick freeze") == 0)
		heckler->frozen = true;
	while (!heckler->pid)
		g_thread_yield();
	if (heckler->frozen)
		kill(heckler->pid, SIGINT);
	if (g_strcmp0(command, "tick unfreeze") == 0)
		heckler->frozen = false;
	lab_answer(heckler->lab, request, reply);
	return SERVER_KEEP;
}

Test(restore, repeated_interrupts_do_not_leave_the_game_frozen)
{
	struct heckler heckler = {0};
	g_autoptr(lab_t) lab =
		lab_new(&(struct lab_options){.intercept = heckle, .data = &heckler}, NULL);
	g_autofree char *port = g_strdup_printf("--api-port=%u", lab_port(lab));
	const char *words[] = {program_path(), "restore", "a", "--apply", "--freeze", port, NULL};
	GPid pid;
	int status;

	forks_write_herd("a", 3);
	heckler.lab = lab;
	lab_start(lab);
	cr_assert(g_spawn_async(NULL, (char **)words, NULL,
				G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDOUT_TO_DEV_NULL |
					G_SPAWN_STDERR_TO_DEV_NULL,
				NULL, NULL, &pid, NULL));
	heckler.pid = pid;
	cr_assert_eq(waitpid(pid, &status, 0), pid);
	cr_assert(WIFEXITED(status) && WEXITSTATUS(status) == 130, "status %#x", status);
	cr_assert_not(heckler.frozen);
}

Test(restore, check_names_a_rider_that_has_left_its_vehicle)
{
	g_autoptr(standin_t) lab = lab_with_herd(2, (struct standin_options){0});
	g_autofree struct test_entity *herd = herd_new(2);
	g_autoptr(run_t) on_foot = apply(0, lab, "");
	g_autoptr(run_t) check = NULL, resumed = NULL;

	herd[0].vehicle = 2;
	forks_write("a", herd, 2);
	check = program_run(1, "check a --api-port %u", standin_port(lab));
	assert_contains(check->out, "counts: MATCH\nriders: MISMATCH\nresult: MISMATCH");
	resumed = apply(0, lab, "--resume");
	assert_contains(resumed->out, "check: MATCH\nresult: RESTORED");
}
