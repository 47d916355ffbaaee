#include "run/run_verdict.h"

#include <inttypes.h>

#include "base/text.h"

static const struct {
	const char *key, *words;
} origins[] = {
	[ORIGIN_ORDER] = {"order", "in tick order alone"},
	[ORIGIN_STATE] = {"state", "in state, not in tick order"},
	[ORIGIN_ORDER_AND_STATE] = {"orderAndState", "in both tick order and state"},
	[ORIGIN_ROUNDING] = {"rounding", "only in the last digits of a float"},
	[ORIGIN_BLOCKS] = {"blocks", "in their blocks alone"},
};

const char *run_verdict_origin_key(enum origin_kind kind)
{
	return origins[kind].key;
}

static size_t count_steps(const struct divergence *divergence, enum step_state state)
{
	size_t count = 0;

	for (guint i = 0; i < divergence->steps->len; i++)
		count += divergence_step(divergence, i)->state == state;
	return count;
}

static void list_unpaired(GPtrArray *lines, const struct divergence *divergence,
			  enum step_state state, const char *side)
{
	size_t count = count_steps(divergence, state);
	int64_t first = NO_STEP, last = NO_STEP;

	for (guint i = 0; i < divergence->steps->len; i++) {
		if (divergence_step(divergence, i)->state != state)
			continue;
		last = divergence_step(divergence, i)->step;
		if (first == NO_STEP)
			first = last;
	}
	if (count == 1)
		g_ptr_array_add(lines, g_strdup_printf("only %s has step %" PRId64, side, first));
	else if (count)
		g_ptr_array_add(lines, g_strdup_printf("only %s has %zu of the steps, from %" PRId64
						       " to %" PRId64,
						       side, count, first, last));
}

static bool selects_nothing(const struct divergence *divergence)
{
	for (guint i = 0; i < divergence->steps->len; i++)
		if (divergence_step(divergence, i)->entities[0] ||
		    divergence_step(divergence, i)->entities[1])
			return false;
	return divergence->has_selection;
}

static void list_limits(GPtrArray *narrowed, const struct divergence *divergence, size_t compared)
{
	const struct diff_scope *scope = &divergence->scope;

	if (scope->compare.select)
		g_ptr_array_add(narrowed,
				g_strdup_printf("selection %s only", scope->compare.select));
	if (!scope->blocks && divergence->has_worlds)
		g_ptr_array_add(narrowed, g_strdup("blocks not compared"));
	if (scope->blocks && divergence->block_steps < compared)
		g_ptr_array_add(narrowed, g_strdup_printf("blocks in %zu of %zu frames",
							  divergence->block_steps, compared));
	if (scope->blocks && scope->dimension)
		g_ptr_array_add(narrowed, g_strdup_printf("blocks of %s only", scope->dimension));
	diff_verdict_list_options(narrowed, scope);
	for (guint i = 0; i < divergence->notes->len; i++)
		g_ptr_array_add(narrowed, g_strdup(divergence->notes->pdata[i]));
}

/* Whether every step before the first that differs was compared. */
static bool origin_is_certain(const struct divergence *divergence)
{
	for (guint i = 0; divergence_step(divergence, i)->state != STEP_DIFFERENT; i++)
		if (divergence_step(divergence, i)->state != STEP_SAME)
			return false;
	return true;
}

static void judge(struct run_verdict *verdict, const struct divergence *divergence, size_t compared)
{
	const char *frames = text_plural(compared, "frame", "frames");

	if (divergence->first_step != NO_STEP) {
		verdict->result = DIFF_DIFFERENT;
		verdict->sentence = g_strdup_printf(
			"The runs part at step %" PRId64 "%s, %s", divergence->first_step,
			origin_is_certain(divergence) ? "" : " or before",
			origins[divergence->origin_kind].words);
	} else if (!compared) {
		verdict->result = verdict->unpaired->len ? DIFF_INCOMPLETE : DIFF_UNDECIDED;
		verdict->sentence = g_strdup("No step has a valid frame in both runs");
	} else if (selects_nothing(divergence)) {
		verdict->result = DIFF_UNDECIDED;
		verdict->sentence = g_strdup("The selection matches no entity in any frame");
	} else if (verdict->unpaired->len || divergence->faults->len) {
		verdict->result = DIFF_INCOMPLETE;
		verdict->sentence = g_strdup_printf(
			"The runs agree only as far as they can be compared, which is %zu %s",
			compared, frames);
	} else if (divergence->scope.blocks && !divergence->block_steps) {
		verdict->result = DIFF_UNDECIDED;
		verdict->sentence =
			g_strdup("The entities agree, but no frame has blocks to compare");
	} else {
		verdict->result = DIFF_IDENTICAL;
		verdict->sentence = g_strdup_printf("The runs agree at every step, in %zu %s",
						    compared, frames);
	}
	if (divergence->faults->len)
		verdict->result = DIFF_INVALID;
}

struct run_verdict *run_verdict_new(const struct divergence *divergence)
{
	struct run_verdict *verdict = g_new0(struct run_verdict, 1);
	size_t compared =
		count_steps(divergence, STEP_SAME) + count_steps(divergence, STEP_DIFFERENT);
	g_autoptr(GString) line = NULL;

	verdict->narrowed = g_ptr_array_new_with_free_func(g_free);
	verdict->unpaired = g_ptr_array_new_with_free_func(g_free);
	list_unpaired(verdict->unpaired, divergence, STEP_ONLY_IN_A, "A");
	list_unpaired(verdict->unpaired, divergence, STEP_ONLY_IN_B, "B");
	list_limits(verdict->narrowed, divergence, compared);
	judge(verdict, divergence, compared);
	verdict->word = diff_result_word(verdict->result);
	if (verdict->result == DIFF_DIFFERENT)
		verdict->brief = g_strdup_printf("PARTS AT %" PRId64, divergence->first_step);
	else
		verdict->brief = g_strdup(verdict->word);
	line = g_string_new(verdict->word);
	for (guint i = 0; i < verdict->narrowed->len; i++)
		g_string_append_printf(line, "%s%s", i ? "; " : " (",
				       (const char *)verdict->narrowed->pdata[i]);
	verdict->line = g_strconcat(line->str, verdict->narrowed->len ? ")" : "", NULL);
	return verdict;
}

void run_verdict_free(struct run_verdict *verdict)
{
	if (!verdict)
		return;
	g_free(verdict->brief);
	g_free(verdict->sentence);
	g_free(verdict->line);
	g_ptr_array_unref(verdict->narrowed);
	g_ptr_array_unref(verdict->unpaired);
	g_free(verdict);
}
