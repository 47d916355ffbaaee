/* `mcfork diff` compares two forks or saves. */
#include "cli/cli.h"
#include "cli/report/blocks.h"
#include "cli/report/json.h"
#include "cli/report/nbt.h"
#include "cli/report/output.h"
#include "cli/report/progress.h"
#include "cli/report/text.h"
#include "compare/diff_verdict.h"

struct diff_results {
	const struct comparison *entities;     /* NULL if they are out of scope */
	const struct block_comparison *blocks; /* NULL if they are out of scope */
	const struct diff_verdict *verdict;
};

static void print_sides(const struct comparison *comparison)
{
	report_side("A", comparison->a);
	report_side("B", comparison->b);
	if (!comparison->options.unordered) {
		report_caveat("A", comparison->a);
		report_caveat("B", comparison->b);
	}
	/* Where a side only lacks something, the lines above the result say what. */
	if (fork_is_invalid(comparison->a))
		report_side_issues("A", comparison->a);
	if (fork_is_invalid(comparison->b))
		report_side_issues("B", comparison->b);
}

static bool print_entities(struct diff_results found, size_t top, struct task *task, GError **error)
{
	const struct comparison *comparison = found.entities;

	print_sides(comparison);
	say_blank();
	report_order(comparison);
	say_blank();
	say("counts: %s", report_match(comparison->same_counts));
	report_counts(comparison, "A", "B");
	say_blank();
	report_membership(comparison, top);
	report_changed_dimension(comparison, found.verdict->changed_dimension, top);
	report_deltas(comparison, top);
	return report_nbt(comparison, top, task, error);
}

/* Says how to compare what was left out. */
static void print_advice(const struct comparison *entities, const struct flags *flags)
{
	if (!entities)
		say("entities: not compared; without --blocks, diff compares those of two saves");
	else if (!entities->a->dimensions && !flags->blocks && entities->a->has_world &&
		 entities->b->has_world)
		say("blocks: not compared; --blocks does that");
}

static bool print_report(struct diff_results found, const struct invocation *call, GError **error)
{
	struct compare_options options = flags_compare(&call->flags);
	const struct diff_verdict *verdict = found.verdict;
	size_t top = call->flags.top;

	if (!found.entities) {
		say("A: %s", found.blocks->saves[0]->dir);
		say("B: %s", found.blocks->saves[1]->dir);
		say_blank();
	}
	if ((found.entities && !print_entities(found, top, call->task, error)) ||
	    (found.blocks && !report_blocks(found.blocks, top, call->task, error)))
		return false;
	print_advice(found.entities, &call->flags);
	report_options(&options);
	report_unread(verdict->unread, say);
	if (verdict->result == DIFF_IDENTICAL && verdict->never_read)
		say("never read: %s", verdict->never_read);
	say("result: %s", verdict->line);
	return true;
}

static void add_changed_dimensions(json_object *array, const struct comparison *entities,
				   const GArray *indexes)
{
	for (guint i = 0; i < indexes->len; i++) {
		uint32_t index = g_array_index(indexes, uint32_t, i);
		json_object *entry = report_add_object(array);

		json_set_string(entry, "uuid", FORK_UUID(entities->a, index));
		json_set_string(entry, "type", fork_type(entities->a, index));
		json_set_string(entry, "a", fork_record_dimension(entities->a, index));
		json_set_string(entry, "b",
				fork_record_dimension(entities->b, entities->in_b[index]));
	}
}

static bool print_json(struct diff_results found, const struct invocation *call, GError **error)
{
	g_autoptr(json_object) report = json_object_new_object();
	const struct diff_verdict *verdict = found.verdict;

	json_set_bool(report, "identical", verdict->result == DIFF_IDENTICAL);
	json_set_string(report, "result", verdict->word);
	json_set(report, "narrowed", json_new_strings(verdict->narrowed));
	json_set(report, "unread", json_new_strings(verdict->unread));
	json_set_string(report, "neverRead", verdict->never_read);
	json_set_bool(report, "entitiesCompared", found.entities);
	if (!found.blocks)
		json_set(report, "blocks", NULL);
	if (found.entities)
		add_changed_dimensions(json_set_array(report, "changedDimension"), found.entities,
				       verdict->changed_dimension);
	else
		say_json_open(NULL, report);
	if ((found.entities &&
	     !report_comparison_json(report, found.entities, call->flags.top, call->task, error)) ||
	    (found.blocks && !report_blocks_json(found.blocks, call->task, error)))
		return false;
	say_json_end();
	return true;
}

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
	struct diff_results found;

	if ((scope.entities && !(entities = diff_entities(call, &scope, error))) ||
	    (scope.blocks && !(blocks = diff_blocks(call, &scope, error))))
		return EXIT_COULD_NOT_TELL;
	verdict = diff_verdict_new(&scope, entities, blocks);
	found = (struct diff_results){entities, blocks, verdict};
	if (!(flags->json ? print_json : print_report)(found, call, error))
		return EXIT_COULD_NOT_TELL;
	return verdict->result == DIFF_IDENTICAL ? EXIT_YES : EXIT_FINDING;
}

const struct subcommand diff_command = {
	.name = "diff",
	.operands = "A B",
	.min_operands = 2,
	.max_operands = 2,
	.max_inputs = 2,
	.summary = "Compare two forks or saves: tick order, types, positions, NBT and blocks.",
	.flags = FLAG(TOP) | FLAGS_COMPARE | FLAG(BLOCKS) | FLAG(NO_BLOCKS) | FLAG(DIMENSION) |
		 FLAG(JSON),
	.run = run_diff,
};
