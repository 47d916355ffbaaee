/* `mcfork diff` compares two forks, saves or runs, or puts more of them into groups. */
#include "cli/report/diff.h"
#include "base/json.h"
#include "cli/cli.h"
#include "cli/report/findings.h"
#include "cli/report/groups.h"
#include "cli/report/output.h"
#include "cli/report/progress.h"
#include "cli/report/runs.h"

static struct comparison *diff_entities(const struct invocation *call,
					const struct diff_scope *scope, GError **error)
{
	const struct input *in_a = call->inputs[0], *in_b = call->inputs[1];
	bool has_save = in_a->kind == INPUT_SAVE || in_b->kind == INPUT_SAVE;
	struct progress_thread *bar = has_save ? progress_watch("reading", call->task) : NULL;
	struct fork *forks[2] = {0};
	bool loaded = inputs_load(in_a, in_b, scope->dimension, forks, call->task, error);
	g_autoptr(fork_t) a = forks[0];
	g_autoptr(fork_t) b = forks[1];

	progress_unwatch(bar);
	cli_warn_of_names(a);
	cli_warn_of_names(b);
	return loaded ? compare_forks(a, b, &scope->compare, call->task, error) : NULL;
}

static struct block_comparison *diff_blocks(const struct invocation *call,
					    const struct diff_scope *scope, GError **error)
{
	struct block_options options = diff_scope_blocks(scope);
	g_autoptr(progress_thread_t) bar G_GNUC_UNUSED = progress_watch("chunks", call->task);

	return compare_blocks(call->inputs[0], call->inputs[1], &options, call->task, error);
}

/* With --blocks, a folder that is no fork counts as a save, even if it has no region file yet. */
static bool has_two_saves(const struct invocation *call)
{
	if (call->flags.blocks)
		return call->inputs[0]->kind != INPUT_FORK && call->inputs[1]->kind != INPUT_FORK;
	return inputs_are_saves(call->inputs[0], call->inputs[1]);
}

static int exit_status_of(enum diff_result result)
{
	if (result == DIFF_UNDECIDED)
		return EXIT_COULD_NOT_TELL;
	return result == DIFF_IDENTICAL ? EXIT_YES : EXIT_FINDING;
}

static struct run_folder *open_run(const struct invocation *call, int side, GError **error)
{
	const struct input *input = call->inputs[side];

	if (input->kind != INPUT_FORK && input->kind != INPUT_SAVE)
		return run_open(input->path, call->task, error);
	fail(error, ERROR_INPUT,
	     "%s is a run, but %s is a %s; give two runs, or one of the run's frames",
	     call->inputs[!side]->path, input->path,
	     input->kind == INPUT_FORK ? "single fork" : "save");
	return NULL;
}

static bool print_runs(const struct invocation *call, const struct run_folder *a,
		       const struct run_folder *b, const struct divergence *divergence,
		       const struct run_verdict *verdict, GError **error)
{
	size_t top = call->flags.top;

	if (call->flags.json) {
		g_autoptr(json_object) report = json_object_new_object();

		json_set(report, "a", report_run_json(a));
		json_set(report, "b", report_run_json(b));
		return report_divergence_json(report, divergence, verdict, call->task, error);
	}
	report_run_side("A", a, top);
	report_run_side("B", b, top);
	say_blank();
	return report_divergence(divergence, verdict, top, call->task, error);
}

static int diff_two_runs(const struct invocation *call, const struct diff_options *options,
			 GError **error)
{
	g_autoptr(run_folder_t) a = open_run(call, 0, error);
	g_autoptr(run_folder_t) b = a ? open_run(call, 1, error) : NULL;
	g_autoptr(divergence_t) divergence = divergence_new(options);
	g_autoptr(run_verdict_t) verdict = NULL;
	struct progress_thread *bar;
	bool compared;

	if (!b)
		return EXIT_COULD_NOT_TELL;
	bar = progress_watch("frames", call->task);
	compared = divergence_add_runs(divergence, a, b, false, NULL, NULL, call->task, error);
	progress_unwatch(bar);
	if (!compared)
		return EXIT_COULD_NOT_TELL;
	verdict = run_verdict_new(divergence);
	output_choose_color(call->flags.color);
	if (!call->flags.quiet && !print_runs(call, a, b, divergence, verdict, error))
		return EXIT_COULD_NOT_TELL;
	report_warn_unmatched(divergence->unmatched_ignores);
	return exit_status_of(verdict->result);
}

static int diff_many(const struct invocation *call, const struct diff_options *options,
		     GError **error)
{
	const struct flags *flags = &call->flags;
	g_autoptr(variation_t) variation =
		variation_new(call->inputs, call->operand_count, options, call->task, error);

	if (!variation)
		return EXIT_COULD_NOT_TELL;
	output_choose_color(flags->color);
	if (flags->json && !report_groups_json(variation, call->task, error))
		return EXIT_COULD_NOT_TELL;
	if (!flags->json && !flags->quiet &&
	    !report_groups(variation, flags->top, call->task, error))
		return EXIT_COULD_NOT_TELL;
	report_warn_unmatched(variation->unmatched_ignores);
	return variation->unreadable ? EXIT_COULD_NOT_TELL : exit_status_of(variation->result);
}

static int run_diff(const struct invocation *call, GError **error)
{
	const struct flags *flags = &call->flags;
	const struct diff_options options = {.compare = flags_compare(flags),
					     .dimension = flags->dimension,
					     .blocks = flags->blocks,
					     .no_blocks = flags->no_blocks};
	struct diff_scope scope = diff_scope_of(&options, has_two_saves(call));
	g_autoptr(comparison_t) entities = NULL;
	g_autoptr(block_comparison_t) blocks = NULL;
	g_autoptr(diff_verdict_t) verdict = NULL;
	struct diff_report report;

	if (call->operand_count > 2)
		return diff_many(call, &options, error);
	if (input_is_run(call->inputs[0]) || input_is_run(call->inputs[1]))
		return diff_two_runs(call, &options, error);
	if ((scope.entities && !(entities = diff_entities(call, &scope, error))) ||
	    (scope.blocks && !(blocks = diff_blocks(call, &scope, error))))
		return EXIT_COULD_NOT_TELL;
	verdict = diff_verdict_new(&scope, entities, blocks);
	report = (struct diff_report){entities, blocks, verdict, options.compare, flags->top};
	output_choose_color(flags->color);
	if (!flags->quiet &&
	    !(flags->json ? report_diff_json : report_diff)(&report, call->task, error))
		return EXIT_COULD_NOT_TELL;
	if (!report_unmatched_ignores(flags->ignore, entities, blocks, call->task, error))
		return EXIT_COULD_NOT_TELL;
	return exit_status_of(verdict->result);
}

const struct subcommand diff_command = {
	.name = "diff",
	.operands = "A B [C...]",
	.min_operands = 2,
	.max_operands = SIZE_MAX,
	.max_inputs = SIZE_MAX,
	.summary = "Compare forks, saves or runs: tick order, types, positions, NBT and blocks.",
	.flags = FLAG(TOP) | FLAGS_COMPARE | FLAG(BLOCKS) | FLAG(NO_BLOCKS) | FLAG(DIMENSION) |
		 FLAG(COLOR) | FLAG(QUIET) | FLAG(JSON),
	.run = run_diff,
};
