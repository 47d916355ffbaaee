#include "run/input_diff.h"

#include "compare/ignores.h"
#include "run/run_verdict.h"

static bool goes_on_while_same(const struct divergence *divergence, void *data)
{
	(void)data;
	return divergence->first_step == NO_STEP && !divergence->faults->len;
}

static bool diff_runs(struct input_diff *diff, const struct input *a, const struct input *b,
		      const struct diff_options *options, struct task *task, GError **error)
{
	g_autoptr(run_folder_t) run_a = run_open(a->path, task, error);
	g_autoptr(run_folder_t) run_b = run_a ? run_open(b->path, task, error) : NULL;
	g_autoptr(divergence_t) divergence = divergence_new(options);
	g_autoptr(run_verdict_t) verdict = NULL;

	divergence->among_many = true;
	if (!run_b || !divergence_add_runs(divergence, run_a, run_b, false, goes_on_while_same,
					   NULL, task, error))
		return false;
	verdict = run_verdict_new(divergence);
	diff->result = verdict->result;
	diff->word = verdict->word;
	diff->sentence = g_strdup(verdict->sentence);
	diff->fault = divergence->faults->len ? g_strdup(divergence->faults->pdata[0]) : NULL;
	diff->narrowed = g_ptr_array_ref(verdict->narrowed);
	diff->step = divergence->first_step;
	diff->unmatched_ignores = g_strdupv(divergence->unmatched_ignores) ?: g_new0(char *, 1);
	if (divergence->origin)
		diff->entities = comparison_ref(divergence->origin);
	if (divergence->origin_blocks)
		diff->blocks = block_comparison_ref(divergence->origin_blocks);
	return true;
}

static char *find_fault(const struct input_diff *diff, const struct diff_verdict *verdict)
{
	char *fault = NULL;

	if (verdict->result == DIFF_INCOMPLETE && verdict->unread->len)
		return g_strdup(verdict->unread->pdata[0]);
	if (diff->entities)
		fault = run_describe_issues(fork_whole(diff->entities->a));
	return fault;
}

static bool diff_forks(struct input_diff *diff, const struct input *a, const struct input *b,
		       const struct diff_options *options, struct task *task, GError **error)
{
	struct diff_scope scope = diff_scope_of(options, inputs_are_saves(a, b));
	struct block_options block_options = diff_scope_blocks(&scope);
	struct fork *forks[2] = {0};
	bool loaded = !scope.entities || inputs_load(a, b, scope.dimension, forks, task, error);
	g_autoptr(fork_t) fork_a = forks[0], fork_b = forks[1];
	g_autoptr(diff_verdict_t) verdict = NULL;
	const struct diff_part *deciding;

	if (!loaded)
		return false;
	if (scope.entities &&
	    !(diff->entities = compare_forks(fork_a, fork_b, &scope.compare, task, error)))
		return false;
	if (scope.blocks && !(diff->blocks = compare_blocks(a, b, &block_options, task, error)))
		return false;
	verdict = diff_verdict_new(&scope, diff->entities, diff->blocks);
	deciding = scope.entities && verdict->entities.result == verdict->result
			   ? &verdict->entities
			   : &verdict->blocks;
	diff->result = verdict->result;
	diff->word = verdict->word;
	diff->sentence = g_strdup(deciding->sentence);
	diff->fault = find_fault(diff, verdict);
	diff->narrowed = g_ptr_array_ref(verdict->narrowed);
	return true;
}

struct input_diff *input_diff_new(const struct input *a, const struct input *b,
				  const struct diff_options *options, struct task *task,
				  GError **error)
{
	g_autoptr(input_diff_t) diff = g_new0(struct input_diff, 1);
	bool runs = input_is_run(a) && input_is_run(b);

	diff->step = NO_STEP;
	if (!(runs ? diff_runs : diff_forks)(diff, a, b, options, task, error))
		return NULL;
	return g_steal_pointer(&diff);
}

char **input_diff_unmatched(const struct input_diff *diff, char *const *paths, struct task *task,
			    GError **error)
{
	g_autoptr(GStrvBuilder) unmatched = NULL;

	if (!diff->unmatched_ignores)
		return ignores_unmatched(paths, diff->entities, diff->blocks, task, error);
	unmatched = g_strv_builder_new();
	for (; *paths; paths++)
		if (g_strv_contains((const char *const *)diff->unmatched_ignores, *paths))
			g_strv_builder_add(unmatched, *paths);
	return g_strv_builder_end(unmatched);
}

void input_diff_free(struct input_diff *diff)
{
	g_strfreev(diff->unmatched_ignores);
	g_free(diff->sentence);
	g_free(diff->fault);
	g_clear_pointer(&diff->narrowed, g_ptr_array_unref);
	g_clear_pointer(&diff->entities, comparison_unref);
	g_clear_pointer(&diff->blocks, block_comparison_unref);
	g_free(diff);
}
