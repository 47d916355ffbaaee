/* `mcfork check` compares a fork with the live world. */
#include "cli/cli.h"
#include "cli/report/findings.h"
#include "cli/report/json.h"
#include "cli/report/live_verdict.h"
#include "cli/report/nbt.h"
#include "cli/report/output.h"
#include "cli/report/text.h"

static bool print_check(const struct check *check, size_t top, struct task *task, GError **error)
{
	const struct comparison *comparison = check->comparison;

	report_side("A", comparison->a);
	report_side("B", comparison->b);
	say("snapshot: %s", comparison->b->dir);
	for (guint i = 0; i < check->notes->len; i++)
		say("note: %s", (char *)check->notes->pdata[i]);
	report_side_issues("A", comparison->a);
	say_blank();
	if (!report_findings(comparison, top, task, error))
		return false;
	report_counts(comparison, "fork", "live");
	say_blank();
	report_membership(comparison, top);
	report_deltas(comparison, top);
	if (!report_nbt(comparison, top, task, error))
		return false;
	report_options(&comparison->options);
	report_order(comparison);
	say("counts: %s", report_match(comparison->same_counts));
	if (!check->same_vehicles)
		say("riders: %s", report_match(false));
	if (check->full)
		say("state: %s", report_match(!comparison->changed_count));
	if (check->selection)
		say("selection: %s", check->selection);
	live_verdict_print(check_result(check), check->rehearsal);
	return true;
}

static bool print_json(const struct check *check, size_t top, struct task *task, GError **error)
{
	g_autoptr(json_object) report = json_object_new_object();

	json_set_bool(report, "match", check->match);
	json_set_bool(report, "full", check->full);
	json_set_string(report, "result", check_result(check));
	json_set_string(report, "selection", check->comparison->a->selection);
	json_set_string(report, "snapshot", check->comparison->b->dir);
	live_verdict_json(report, check->notes, check->rehearsal);
	if (!report_comparison_json(report, check->comparison, top, task, error))
		return false;
	say_json_end();
	return true;
}

static int run_check(const struct invocation *call, GError **error)
{
	struct bridge_options where = flags_bridge(&call->flags, NULL);
	struct check_options options = flags_check(&call->flags);
	g_autoptr(fork_t) fork = cli_load_fork(call, error);
	g_autoptr(chosen_t) chosen = NULL;
	g_autoptr(bridge_t) bridge = NULL;
	g_autoptr(check_t) check = NULL;

	if (!fork || !chosen_find(fork, call->flags.select, NULL, &chosen, call->task, error))
		return EXIT_COULD_NOT_TELL;
	options.chosen = chosen;
	bridge = bridge_new(&where, error);
	check = bridge ? check_run(fork, bridge, &options, call->task, error) : NULL;
	if (!check ||
	    !report_unmatched_ignores(call->flags.ignore, check->comparison, NULL, call->task,
				      error) ||
	    !(call->flags.json ? print_json : print_check)(check, call->flags.top, call->task,
							   error))
		return EXIT_COULD_NOT_TELL;
	return check->match ? EXIT_YES : EXIT_FINDING;
}

const struct subcommand check_command = {
	.name = "check",
	.operands = "FORK",
	.min_operands = 1,
	.max_operands = 1,
	.max_inputs = 1,
	.summary = "Take a snapshot of the live world, and compare it with a fork.",
	.flags = FLAGS_CHECK | (FLAGS_COMPARE & ~FLAG(MATCH)) | FLAG(TOP) | FLAGS_BRIDGE |
		 FLAG(JSON),
	.run = run_check,
};
