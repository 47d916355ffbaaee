#include "base/json.h"
#include "cli/cli.h"
#include "cli/output.h"
#include "cli/progress.h"
#include "cli/report.h"
#include "fork/catalog.h"

/* Either may be NULL, where it was not asked for. */
struct findings {
	const struct comparison *entities;
	const struct block_comparison *blocks;
};

static bool are_identical(struct findings found)
{
	return (!found.entities || found.entities->identical) &&
	       (!found.blocks || found.blocks->identical);
}

static const char *verdict(struct findings found)
{
	if ((found.entities &&
	     (found.entities->a->issue_count || found.entities->b->issue_count)) ||
	    (found.blocks && found.blocks->damage.count))
		return "INVALID";
	return are_identical(found) ? "IDENTICAL" : "DIFFERENT";
}

static bool print_entities(const struct comparison *comparison, size_t top, struct task *task,
			   GError **error)
{
	report_side("A", comparison->a);
	report_side("B", comparison->b);
	report_caveat("A", comparison->a);
	report_caveat("B", comparison->b);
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
	return report_nbt(comparison, top, task, error);
}

/* What the verdict leaves out, though it was there to compare. */
static void print_scope(struct findings found, const struct invocation *call)
{
	const struct comparison *entities = found.entities;

	if (!entities)
		say("entities: not compared; without --blocks, diff compares those of two saves");
	for (int side = 0; entities && side < 2; side++)
		if (save_is_save(call->operands[side]))
			say("entities: of %s, those in %s; --dimension picks another",
			    side ? "B" : "A", fork_dimension(side ? entities->b : entities->a));
	if (!found.blocks && entities->a->has_world && entities->b->has_world)
		say("blocks: not compared; --blocks does that");
	if (found.blocks && call->flags.dimension)
		say("dimension: the blocks of %s only", call->flags.dimension);
}

static bool print_report(struct findings found, const struct invocation *call, GError **error)
{
	struct compare_options options = flags_compare(&call->flags);
	size_t top = call->flags.top;

	if (!found.entities) {
		say("A: %s", found.blocks->saves[0]->dir);
		say("B: %s", found.blocks->saves[1]->dir);
		say_blank();
	}
	if ((found.entities && !print_entities(found.entities, top, call->task, error)) ||
	    (found.blocks && !report_blocks(found.blocks, top, call->task, error)))
		return false;
	print_scope(found, call);
	report_options(&options);
	say("result: %s", verdict(found));
	return true;
}

static bool print_json(struct findings found, const struct invocation *call, GError **error)
{
	g_autoptr(json_object) report = json_object_new_object();

	json_set_bool(report, "identical", are_identical(found));
	json_set_bool(report, "entitiesCompared", found.entities);
	if (!found.blocks)
		json_set(report, "blocks", NULL);
	if (!found.entities)
		say_json_open(NULL, report);
	if ((found.entities &&
	     !report_comparison_json(report, found.entities, call->flags.top, call->task, error)) ||
	    (found.blocks && !report_blocks_json(found.blocks, call->task, error)))
		return false;
	say_json_end();
	return true;
}

static struct comparison *diff_entities(const struct invocation *call, GError **error)
{
	struct compare_options options = flags_compare(&call->flags);
	g_autoptr(fork_ptr) a = cli_load_side(call, 0, error);
	g_autoptr(fork_ptr) b = a ? cli_load_side(call, 1, error) : NULL;

	return b ? compare_forks(a, b, &options, call->task, error) : NULL;
}

static struct block_comparison *diff_blocks(const struct invocation *call, GError **error)
{
	struct block_options options = {.compare = flags_compare(&call->flags),
					.dimension = call->flags.dimension};
	struct watcher *watcher = progress_watch("chunks", call->task);
	struct block_comparison *blocks =
		compare_blocks(call->operands[0], call->operands[1], &options, call->task, error);

	progress_unwatch(watcher);
	return blocks;
}

static int run_diff(const struct invocation *call, GError **error)
{
	/* Finding a save's entities means decoding every chunk, which --blocks is there to avoid.
	 */
	bool blocks_alone = call->flags.blocks && !fork_is_fork(call->operands[0]) &&
			    !fork_is_fork(call->operands[1]);
	g_autoptr(comparison_ptr) entities = NULL;
	g_autoptr(block_comparison_ptr) blocks = NULL;
	struct findings found;

	if ((!blocks_alone && !(entities = diff_entities(call, error))) ||
	    (call->flags.blocks && !(blocks = diff_blocks(call, error))))
		return EXIT_COULD_NOT_TELL;
	found = (struct findings){entities, blocks};
	if (!(call->flags.json ? print_json : print_report)(found, call, error))
		return EXIT_COULD_NOT_TELL;
	return are_identical(found) ? EXIT_YES : EXIT_FINDING;
}

const struct subcommand diff_command = {
	.name = "diff",
	.operands = "A B",
	.min_operands = 2,
	.max_operands = 2,
	.summary = "Compare two forks or saves: tick order, types, positions, NBT and blocks.",
	.flags = FLAG(TOP) | FLAGS_COMPARE | FLAG(BLOCKS) | FLAG(DIMENSION) | FLAG(JSON),
	.run = run_diff,
};
