#include "base/json.h"
#include "cli/cli.h"
#include "cli/output.h"
#include "cli/report.h"

static const char *verdict(const struct comparison *comparison)
{
	if (comparison->a->issue_count || comparison->b->issue_count)
		return "INVALID";
	return comparison->identical ? "IDENTICAL" : "DIFFERENT";
}

static bool print_report(const struct comparison *comparison, size_t top, struct task *task,
			 GError **error)
{
	report_side("A", comparison->a);
	report_side("B", comparison->b);
	report_side_issues("A", comparison->a);
	report_side_issues("B", comparison->b);
	say_blank();
	report_order(comparison);
	say_blank();
	say("counts: %s", report_match(comparison->same_counts));
	report_counts(comparison, "A", "B");
	say_blank();
	report_membership(comparison, top);
	report_deltas(comparison, top);
	if (!report_nbt(comparison, top, task, error))
		return false;
	report_options(comparison);
	say("result: %s", verdict(comparison));
	return true;
}

static bool print_json(const struct comparison *comparison, size_t top, struct task *task,
		       GError **error)
{
	g_autoptr(json_object) report = json_object_new_object();

	json_set_bool(report, "identical", comparison->identical);
	return report_comparison_json(report, comparison, top, task, error);
}

static int run_diff(const struct invocation *call, GError **error)
{
	struct compare_options options = flags_compare(&call->flags);
	g_autoptr(fork_ptr) a = fork_load(call->operands[0], call->task, error);
	g_autoptr(fork_ptr) b = a ? fork_load(call->operands[1], call->task, error) : NULL;
	g_autoptr(comparison_ptr) comparison =
		b ? compare_forks(a, b, &options, call->task, error) : NULL;

	if (!comparison || !(call->flags.json ? print_json : print_report)(
				   comparison, call->flags.top, call->task, error))
		return EXIT_COULD_NOT_TELL;
	return comparison->identical ? EXIT_YES : EXIT_FINDING;
}

const struct subcommand diff_command = {
	.name = "diff",
	.operands = "A B",
	.min_operands = 2,
	.max_operands = 2,
	.summary = "Compare two forks: tick order, types, positions, velocities and NBT.",
	.flags = FLAG(TOP) | FLAGS_COMPARE | FLAG(JSON),
	.run = run_diff,
};
