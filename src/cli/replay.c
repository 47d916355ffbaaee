/* `mcfork replay` prints or sends what repeats a run, and finds where the game parts from it. */
#include "restore/replay.h"

#include "base/json.h"
#include "base/text.h"
#include "cli/report/findings.h"
#include "cli/report/live_verdict.h"
#include "cli/report/output.h"
#include "cli/report/runs.h"
#include "cli/report/text.h"
#include "cli/restoring.h"
#include "cli/signals.h"

static const char *const json_verdicts[] = {
	[RESTORE_PROVED] = "reproduced", [RESTORE_FAILED] = "failed",
	[RESTORE_REFUSED] = "refused",	 [RESTORE_UNVERIFIED] = "unverified",
	[RESTORE_BROKEN] = "error",	 [RESTORE_STOPPED] = "interrupted",
};

static void show_progress(const struct replay_plan *plan, const struct restore_progress *progress,
			  struct progress *bar)
{
	size_t records = plan->restore->count;
	bool frames = progress->done > records;
	const char *label = frames ? "replayed" : "summoned";

	if (g_strcmp0(bar->label, label) != 0) {
		progress_hide(bar);
		*bar = progress_begin(label, frames ? plan->run->count : records);
	}
	progress_update(bar, progress->done - (frames ? records : 0));
}

/* Nobody is there to retry, so a stall ends the replay. */
static void run_to_the_end(struct replay *replay, const struct replay_plan *plan,
			   struct progress *bar, struct task *task)
{
	const struct restore_progress *progress = replay_progress(replay);

	while (progress->phase != RESTORE_FINISHED) {
		size_t done = progress->done;

		replay_step(replay, task);
		if (progress->done != done)
			show_progress(plan, progress, bar);
		if (progress->phase == RESTORE_STALLED)
			replay_stop(replay);
	}
	progress_hide(bar);
}

/* The verdict is printed even if the findings can no longer be read. */
static bool print_outcome(const struct restore_outcome *outcome,
			  const struct divergence *divergence, const struct restoring *restoring,
			  size_t top, GError **error)
{
	bool ok = true;

	/* There can be a note for each force-loaded chunk, which would bury the finding. */
	for (guint i = 0; i < outcome->notes->len; i++)
		say("note: %s", (char *)outcome->notes->pdata[i]);
	if (outcome->notes->len)
		say_blank();
	restoring_print_absent(restoring, outcome);
	if (outcome->verdict == RESTORE_PROVED || divergence->origin)
		say("%s", outcome->summary);
	else
		complain("%s", outcome->summary);
	if (divergence->origin) {
		say("A is the recording, and B the game.");
		say_blank();
		ok = report_findings(divergence->origin, top, NULL, error);
	}
	report_options(&divergence->scope.compare);
	live_verdict_print(outcome->result, outcome->rehearsal);
	return ok;
}

static bool print_json(const struct restore_outcome *outcome, const struct divergence *divergence,
		       json_object *report, GError **error)
{
	g_autoptr(run_verdict_t) verdict = run_verdict_new(divergence);

	/* The frames so far can all agree in a replay that was cut short. */
	if (outcome->verdict != RESTORE_PROVED && verdict->result == DIFF_IDENTICAL)
		verdict->result = DIFF_INCOMPLETE;
	verdict->word = outcome->result;
	json_set_string(report, "verdict", json_verdicts[outcome->verdict]);
	json_set_string(report, "summary", outcome->summary);
	live_verdict_json(report, outcome->notes, outcome->rehearsal);
	return report_divergence_json(report, divergence, verdict, NULL, error);
}

static int apply_plan(struct replay_plan *plan, const struct invocation *call, json_object *report,
		      GError **error)
{
	const struct flags *flags = &call->flags;
	g_autoptr(lab_t) lab = NULL;
	g_autoptr(bridge_t) bridge = restoring_open_bridge(flags, &lab, error);
	struct replay_options options = {.restore = flags_restore(flags, lab),
					 .stall_seconds = flags->timeout};
	g_autoptr(replay_t) replay = NULL;
	struct restore_outcome *outcome;
	struct restoring restoring;
	int status;
	bool printed;

	if (!bridge)
		return EXIT_COULD_NOT_TELL;
	restoring = restoring_begin(plan->restore, flags, report);
	/* A second signal would end the process with the game still frozen. */
	signals_forbid_quick_exit();
	replay = replay_new(plan, bridge, &options, restoring_observe, &restoring);
	run_to_the_end(replay, plan, &restoring.bar, call->task);
	outcome = replay_take_outcome(replay);
	if (report)
		printed = print_json(outcome, replay_divergence(replay), report, error);
	else
		printed = print_outcome(outcome, replay_divergence(replay), &restoring, flags->top,
					error);
	/* A replay that was refused or broke off may have compared no frame at all. */
	if (outcome->verdict == RESTORE_PROVED || replay_divergence(replay)->origin)
		report_warn_unmatched(replay_divergence(replay)->unmatched_ignores);
	status = printed ? restoring_status(outcome->verdict) : EXIT_COULD_NOT_TELL;
	restore_outcome_free(outcome);
	return status;
}

/* Prints the lines, or with an array adds them to it, and then forgets them. */
static void flush_commands(GPtrArray *lines, json_object *commands)
{
	for (guint i = 0; i < lines->len; i++) {
		if (commands)
			json_object_array_add(commands, json_object_new_string(lines->pdata[i]));
		else
			say("%s", (char *)lines->pdata[i]);
	}
	g_ptr_array_set_size(lines, 0);
}

static int dry_run(const struct replay_plan *plan, struct task *task, json_object *report,
		   GError **error)
{
	json_object *commands = report ? json_set_array(report, "commands") : NULL;
	g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
	g_autofree char *extent = replay_plan_describe(plan);
	size_t records = plan->restore->count;

	g_ptr_array_add(lines, g_strdup("/tick freeze"));
	for (size_t move = 0; move < replay_plan_moves(plan); move++) {
		if (output_failed() || !task_continues(task, error))
			return EXIT_COULD_NOT_TELL;
		if (move >= records)
			replay_plan_list_commands(plan, move - records, lines);
		else if (!plan_list_commands(plan->restore, move, SUMMON_DRY_RUN, lines, error))
			return EXIT_COULD_NOT_TELL;
		flush_commands(lines, commands);
	}
	say_aside("dry run: a restore of %zu %s in %s, then %s; nothing was sent", records,
		  text_plural(records, "entity", "entities"), fork_dimension(plan->restore->fork),
		  extent);
	if (report) {
		json_set_string(report, "verdict", "dry-run");
		say_json(report);
	}
	return EXIT_YES;
}

static int refuse(const struct replay_plan *plan, json_object *report)
{
	const GPtrArray *refusals = plan->restore->refusals;

	for (guint i = 0; i < refusals->len; i++)
		complain("%s", (char *)refusals->pdata[i]);
	complain("%s cannot be replayed", plan->run->dir);
	if (report) {
		json_set_bool(report, "identical", false);
		json_set_string(report, "verdict", "refused");
		say_json(report);
	}
	return EXIT_FINDING;
}

static void warn_of(const GPtrArray *warnings, json_object *report)
{
	for (guint i = 0; i < warnings->len; i++) {
		say_warning("%s", (char *)warnings->pdata[i]);
		if (report)
			json_object_array_add(json_get(report, "warnings", json_type_array),
					      json_object_new_string(warnings->pdata[i]));
	}
}

static bool check_flags(const struct flags *flags, GError **error)
{
	struct restore_options options = flags_restore(flags, NULL);

	if (flags->apply && flags->dry_run)
		return fail(error, ERROR_INPUT, "--apply cannot be combined with --dry-run");
	if (flags->manifest && !flags->lab)
		return fail(error, ERROR_INPUT,
			    "--manifest starts the built-in lab, so it needs --lab");
	return guard_options(&options, error);
}

static int run_replay(const struct invocation *call, GError **error)
{
	const struct flags *flags = &call->flags;
	g_autoptr(replay_plan_t) plan = NULL;
	g_autoptr(json_object) report = NULL;

	if (check_flags(flags, error))
		plan = replay_plan_new(call->operands[0], call->task, error);
	if (!plan)
		return EXIT_COULD_NOT_TELL;
	output_choose_color(flags->color);
	if (flags->json) {
		report = json_object_new_object();
		json_set_bool(report, "dryRun", !flags->apply);
		json_set_array(report, "warnings");
		json_set(report, "refusals", json_new_strings(plan->restore->refusals));
	}
	warn_of(plan->restore->warnings, report);
	warn_of(plan->warnings, report);
	if (plan->restore->refusals->len)
		return refuse(plan, report);
	if (flags->apply)
		return apply_plan(plan, call, report, error);
	if (flags->lab || flags->expect_world_dir || flags->resume)
		say_warning("a dry run asks no bridge, so --lab, --expect-world-dir, "
			    "--replace-existing and --resume do nothing without --apply");
	return dry_run(plan, call->task, report, error);
}

const struct subcommand replay_command = {
	.name = "replay",
	.operands = "RUN",
	.min_operands = 1,
	.max_operands = 1,
	.summary = "Restore a run's first frame, step the game, and find where it parts.",
	.flags = FLAG(DRY_RUN) | FLAG(APPLY) | FLAG(EXPECT_WORLD_DIR) | FLAG(REPLACE_EXISTING) |
		 FLAG(RESUME) | FLAG(TOP) | FLAGS_COMPARE | FLAGS_BRIDGE | FLAG(LAB) |
		 FLAG(MANIFEST) | FLAG(COLOR) | FLAG(JSON),
	.run = run_replay,
};
