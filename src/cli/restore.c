/* `mcfork restore` prints or sends the commands that bring a fork back. */
#include <string.h>

#include "base/json.h"
#include "base/text.h"
#include "cli/report/live_verdict.h"
#include "cli/report/output.h"
#include "cli/restoring.h"
#include "cli/signals.h"

#define FUNCTION_LINE_LIMIT 2000000

static const char *const json_verdicts[] = {
	[RESTORE_PROVED] = "restored", [RESTORE_FAILED] = "failed",
	[RESTORE_REFUSED] = "refused", [RESTORE_UNVERIFIED] = "unverified",
	[RESTORE_BROKEN] = "error",    [RESTORE_STOPPED] = "interrupted",
};

/* Nobody is there to retry or skip, so a stall ends the run. */
static void run_to_the_end(struct restore *restore, struct progress *bar, struct task *task)
{
	const struct restore_progress *progress = restore_progress(restore);

	while (progress->phase != RESTORE_FINISHED) {
		enum restore_phase before = progress->phase;

		restore_step(restore, task);
		if (before == RESTORE_PREPARING)
			*bar = progress_begin("summoned", progress->total);
		if (before == RESTORE_READY || progress->phase == RESTORE_READY)
			progress_update(bar, progress->done);
		if (progress->phase == RESTORE_STALLED)
			restore_stop(restore);
	}
	progress_hide(bar);
}

static const char *snapshot_dir(const struct restore_outcome *outcome,
				const struct restoring *apply)
{
	return outcome->check && !apply->own_lab ? outcome->check->comparison->b->dir : NULL;
}

static void print_outcome(const struct restore_outcome *outcome, const struct restoring *apply)
{
	g_autofree char *selection = apply->chosen ? chosen_describe(apply->chosen) : NULL;
	const char *how =
		selection ? "; `mcfork check --select` shows how" : " (`mcfork check` shows how)";

	restoring_print_absent(apply, outcome);
	if (outcome->verdict == RESTORE_PROVED)
		say("%s", outcome->summary);
	else
		complain("%s", outcome->summary);
	if (apply->riders)
		say("riders: %zu skipped (a rider comes back inside its vehicle)", apply->riders);
	if (snapshot_dir(outcome, apply))
		say("snapshot: %s", snapshot_dir(outcome, apply));
	for (guint i = 0; i < outcome->notes->len; i++)
		say("note: %s", (char *)outcome->notes->pdata[i]);
	if (selection)
		say("selection: %s", selection);
	if (outcome->check_result)
		say("check: %s%s", outcome->check_result,
		    outcome->check->match || apply->own_lab ? "" : how);
	live_verdict_print(outcome->result, outcome->rehearsal);
}

static void describe_outcome(const struct restore_outcome *outcome, const struct restoring *apply,
			     size_t next)
{
	json_object *report = apply->report, *absent = json_set_array(report, "absent");

	for (guint i = 0; i < outcome->absent->len; i++)
		json_object_array_add(
			absent, json_object_new_int64(g_array_index(outcome->absent, uint32_t, i)));
	json_set_string(report, "verdict", json_verdicts[outcome->verdict]);
	json_set_string(report, "result", outcome->result);
	json_set_string(report, "summary", outcome->summary);
	json_set_integer(report, "next", (int64_t)next);
	json_set_integer(report, "sent", (int64_t)apply->sent);
	json_set_integer(report, "present", (int64_t)apply->present);
	json_set_integer(report, "verified", (int64_t)apply->verified);
	json_set_string(report, "snapshot", snapshot_dir(outcome, apply));
	json_set(report, "match",
		 outcome->check ? json_object_new_boolean(outcome->check->match) : NULL);
	live_verdict_json(report, outcome->notes, outcome->rehearsal);
}

/* Runs the plan and returns an exit status. It prints the outcome, or adds it to `report`. */
static int apply_plan(struct plan *plan, const struct invocation *call, json_object *report,
		      GError **error)
{
	g_autoptr(lab_t) lab = NULL;
	g_autoptr(bridge_t) bridge = restoring_open_bridge(&call->flags, &lab, error);
	struct restore_options options = flags_restore(&call->flags, lab);
	g_autoptr(restore_t) restore = NULL;
	struct restore_outcome *outcome;
	struct restoring apply;
	int status;

	if (!bridge)
		return EXIT_COULD_NOT_TELL;
	apply = restoring_begin(plan, &call->flags, report);
	/* A second signal would end the process with the game still frozen. */
	if (options.freeze)
		signals_forbid_quick_exit();
	restore = restore_new(plan, bridge, &options, restoring_observe, &apply);
	run_to_the_end(restore, &apply.bar, call->task);
	outcome = restore_take_outcome(restore);
	if (report)
		describe_outcome(outcome, &apply, restore_progress(restore)->next);
	else
		print_outcome(outcome, &apply);
	status = restoring_status(outcome->verdict);
	restore_outcome_free(outcome);
	return status;
}

static json_object *describe_plan(const struct plan *plan, const struct flags *flags)
{
	json_object *report = json_object_new_object(), *riders;

	json_set_bool(report, "dryRun", !flags->apply);
	json_set_integer(report, "records", (int64_t)plan->fork->count);
	json_set_integer(report, "from", (int64_t)plan->from);
	json_set_integer(report, "count", (int64_t)plan->count);
	json_set_string(report, "selection", plan->chosen ? plan->chosen->text : NULL);
	json_set_string(report, "dimension", fork_dimension(plan->fork));
	riders = json_set_array(report, "riders");
	for (size_t i = plan->from; i < plan->to; i = plan_next(plan, i))
		if (plan->fork->records[i].flags & RECORD_RIDER)
			json_object_array_add(riders, json_object_new_int64((int64_t)i));
	json_set(report, "warnings", json_new_strings(plan->warnings));
	json_set_array(report, "refusals");
	return report;
}

static bool find_long_lines(const struct plan *plan, GPtrArray *refusals, GError **error)
{
	g_autoptr(GString) command = g_string_new(NULL);

	for (guint i = 0; i < plan->bulky->len; i++) {
		uint32_t index = g_array_index(plan->bulky, uint32_t, i);

		if (!plan_summon(plan, index, SUMMON_FUNCTION, command, error))
			return false;
		if (g_utf8_strlen(command->str, -1) > FUNCTION_LINE_LIMIT)
			g_ptr_array_add(
				refusals,
				g_strdup_printf("index %u: its command is longer than the %d "
						"characters that a function's line may have",
						index, FUNCTION_LINE_LIMIT));
	}
	return true;
}

static int refuse(const struct plan *plan, const GPtrArray *refusals, json_object *report)
{
	for (guint i = 0; i < refusals->len; i++)
		complain("%s", (char *)refusals->pdata[i]);
	complain("%s cannot be restored", plan->fork->dir);
	if (report) {
		json_set(report, "refusals", json_new_strings(refusals));
		json_set_string(report, "verdict", "refused");
	}
	return EXIT_FINDING;
}

static void summarise(const struct plan *plan, enum summon_style style)
{
	g_autoptr(GString) line = g_string_new(NULL);
	const char *dimension = fork_dimension(plan->fork);
	size_t riders = plan->count - plan->summons, mounts = plan->mounts->len;
	size_t commands = plan->summons + mounts;
	g_autofree char *selection = plan->chosen ? chosen_describe(plan->chosen) : NULL;

	if (selection)
		say_aside("selection: %s", selection);
	if (style == SUMMON_DRY_RUN && strcmp(text_short_id(dimension), "overworld") != 0)
		say_warning("these commands do not name the fork's dimension, %s; --function and "
			    "--apply do",
			    dimension);
	g_string_printf(line, "dry run: %zu %s for %zu of %zu records", commands,
			text_plural(commands, "command", "commands"), plan->count,
			plan->fork->count);
	if (mounts)
		g_string_append_printf(line, "; %zu %s mounted afterwards, to keep the order",
				       mounts, text_plural(mounts, "rider is", "riders are"));
	if (riders)
		g_string_append_printf(
			line, "; %zu %s", riders,
			text_plural(riders, "rider skipped (it is inside its vehicle)",
				    "riders skipped (they are inside their vehicles)"));
	say_aside("%s; nothing was sent", line->str);
}

static int dry_run(const struct plan *plan, const struct invocation *call, json_object *report,
		   GError **error)
{
	enum summon_style style = call->flags.function ? SUMMON_FUNCTION : SUMMON_DRY_RUN;
	json_object *commands = report ? json_set_array(report, "commands") : NULL;

	for (size_t i = plan->from; i < plan->to; i = plan_next(plan, i)) {
		g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);

		if (output_failed() || !task_continues(call->task, error) ||
		    !plan_list_commands(plan, i, style, lines, error))
			return EXIT_COULD_NOT_TELL;
		for (guint line = 0; line < lines->len; line++) {
			if (commands)
				json_object_array_add(commands,
						      json_object_new_string(lines->pdata[line]));
			else
				say("%s", (char *)lines->pdata[line]);
		}
	}
	if (report)
		json_set_string(report, "verdict", "dry-run");
	summarise(plan, style);
	return EXIT_YES;
}

static int run_plan(struct plan *plan, const struct invocation *call, json_object *report,
		    GError **error)
{
	g_autoptr(GPtrArray) long_lines = g_ptr_array_new_with_free_func(g_free);

	for (guint i = 0; i < plan->warnings->len; i++)
		say_warning("%s", (char *)plan->warnings->pdata[i]);
	if (plan->refusals->len)
		return refuse(plan, plan->refusals, report);
	if (call->flags.apply)
		return apply_plan(plan, call, report, error);
	if (call->flags.expect_world_dir || call->flags.freeze || call->flags.resume)
		say_warning("a dry run asks no bridge, so --expect-world-dir, --freeze, "
			    "--replace-existing and --resume do nothing without --apply");
	if (call->flags.function && !find_long_lines(plan, long_lines, error))
		return EXIT_COULD_NOT_TELL;
	if (long_lines->len)
		return refuse(plan, long_lines, report);
	return dry_run(plan, call, report, error);
}

static int run_restore(const struct invocation *call, GError **error)
{
	const struct flags *flags = &call->flags;
	struct restore_options options = flags_restore(flags, NULL);
	g_autoptr(fork_t) fork = NULL;
	g_autoptr(chosen_t) chosen = NULL;
	g_autoptr(plan_t) plan = NULL;
	g_autoptr(json_object) report = NULL;
	int status;

	if (flags->apply && (flags->dry_run || flags->function)) {
		fail(error, ERROR_INPUT, "--apply cannot be combined with %s",
		     flags->dry_run ? "--dry-run" : "--function");
		return EXIT_COULD_NOT_TELL;
	}
	if (!guard_options(&options, error))
		return EXIT_COULD_NOT_TELL;
	fork = cli_load_fork(call, error);
	if (!fork || !chosen_find(fork, flags->select, NULL, &chosen, call->task, error))
		return EXIT_COULD_NOT_TELL;
	plan = plan_new_chosen(fork, chosen, flags->from, flags->limit, call->task, error);
	if (!plan)
		return EXIT_COULD_NOT_TELL;
	if (flags->json)
		report = describe_plan(plan, flags);
	status = run_plan(plan, call, report, error);
	if (report && !*error)
		say_json(report);
	return status;
}

const struct subcommand restore_command = {
	.name = "restore",
	.operands = "FORK",
	.min_operands = 1,
	.max_operands = 1,
	.max_inputs = 1,
	.summary = "Print the commands that bring a fork back, or with --apply send them.",
	.flags = FLAG(DRY_RUN) | FLAG(APPLY) | FLAG(FUNCTION) | FLAGS_RESTORE | FLAG(NAME) |
		 FLAGS_BRIDGE | FLAG(LAB) | FLAG(JSON),
	.run = run_restore,
};
