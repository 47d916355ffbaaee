#include "compare/diff_verdict.h"

#include <string.h>

#include "anvil/unread.h"
#include "base/number.h"
#include "base/text.h"
#include "compare/save_coverage.h"

static const char *const words[] = {
	[DIFF_IDENTICAL] = "IDENTICAL",	  [DIFF_UNDECIDED] = "UNDECIDED",
	[DIFF_INCOMPLETE] = "INCOMPLETE", [DIFF_DIFFERENT] = "DIFFERENT",
	[DIFF_INVALID] = "INVALID",
};

#define SHORT_UUID 8
#define DIVERGES "The order diverges at index %u: A ticks "
#define PART(result, ...) ((struct diff_part){result, g_strdup_printf(__VA_ARGS__)})

const char *diff_result_word(enum diff_result result)
{
	return words[result];
}

static void add_unread(struct diff_verdict *verdict, const char *line)
{
	if (!g_ptr_array_find_with_equal_func(verdict->unread, line, g_str_equal, NULL))
		g_ptr_array_add(verdict->unread, g_strdup(line));
}

static void add_unread_of(struct diff_verdict *verdict, const struct fork *fork)
{
	for (size_t i = 0; i < fork->issue_count; i++)
		if (fork->issues[i].code == ISSUE_UNREAD_DATA)
			add_unread(verdict, fork->issues[i].message);
}

static void find_changed_dimensions(GArray *found, const struct comparison *entities)
{
	for (uint32_t i = 0; i < entities->a->count; i++)
		if (entities->in_b[i] != NO_INDEX &&
		    !g_str_equal(fork_record_dimension(entities->a, i),
				 fork_record_dimension(entities->b, entities->in_b[i])))
			g_array_append_val(found, i);
}

static const char *type_at(const struct fork *fork, size_t index)
{
	return index < fork->count ? text_short_id(fork_type(fork, index)) : "nothing";
}

/* Two entities of one type are told apart by as much of their uuids as that takes. */
static struct diff_part judge_divergence(const struct comparison *entities)
{
	const struct fork *a = entities->a, *b = entities->b;
	uint32_t at = entities->first_divergence;
	const char *type = type_at(a, at);
	char in_a[UUID_LENGTH + 1], in_b[UUID_LENGTH + 1];
	int digits = SHORT_UUID;

	if (at >= a->count || at >= b->count || !g_str_equal(type, type_at(b, at)))
		return PART(DIFF_DIFFERENT, DIVERGES "%s, B %s", at, type, type_at(b, at));
	if (!g_str_equal(fork_type(a, at), fork_type(b, at)))
		return PART(DIFF_DIFFERENT, DIVERGES "%s, B %s", at, fork_type(a, at),
			    fork_type(b, at));
	g_strlcpy(in_a, FORK_UUID(a, at), sizeof(in_a));
	g_strlcpy(in_b, FORK_UUID(b, at), sizeof(in_b));
	if (strncmp(in_a, in_b, digits) == 0)
		digits = UUID_LENGTH;
	return PART(DIFF_DIFFERENT, DIVERGES "%s %.*s, B %s %.*s", at, type, digits, in_a, type,
		    digits, in_b);
}

static bool order_differs(const struct comparison *entities)
{
	return !entities->options.unordered && entities->first_divergence != NO_INDEX;
}

/*
 * What one side seems to lack may lie in what was not read, so only a change to something that
 * both have is a difference then. The same holds for the blocks.
 */
static struct diff_part judge_entities(const struct diff_verdict *verdict,
				       const struct comparison *entities)
{
	const struct fork *a = entities->a, *b = entities->b;
	size_t moved = verdict->changed_dimension->len;

	if (fork_is_invalid(a) || fork_is_invalid(b))
		return PART(DIFF_INVALID, "A side with issues matches nothing");
	if ((a->issue_count || b->issue_count) && !entities->changed_count && !moved)
		return PART(DIFF_INCOMPLETE, "Not every entity may have been read");
	if (comparison_selects_nothing(entities))
		return PART(DIFF_UNDECIDED, "The selection matches no entity on either side");
	if (order_differs(entities))
		return judge_divergence(entities);
	if (moved)
		return PART(DIFF_DIFFERENT, "The entities differ, and %zu changed dimension",
			    moved);
	if (entities->awaits_nbt && !entities->finding_count)
		return PART(DIFF_UNDECIDED, "No entity differs so far");
	if (entities->identical)
		return PART(DIFF_IDENTICAL, "The entities are the same");
	if (entities->options.unordered)
		return PART(DIFF_DIFFERENT, "The entities differ");
	return PART(DIFF_DIFFERENT, "The order is the same, but the entities differ");
}

static struct diff_part judge_blocks(const struct block_comparison *blocks)
{
	if (!blocks)
		return PART(DIFF_UNDECIDED, "The blocks have not been compared");
	if (blocks->damage.count)
		return PART(DIFF_INVALID, "Damage in %zu %s", blocks->damage.count,
			    text_plural(blocks->damage.count, "chunk", "chunks"));
	if (blocks->unread->len && !blocks->changes)
		return PART(DIFF_INCOMPLETE, "Not every block may have been read");
	if (blocks->changed_count && !blocks->changes)
		return PART(DIFF_DIFFERENT,
			    "No block changed, but %zu %s generated or on one side only",
			    blocks->changed_count,
			    text_plural(blocks->changed_count, "chunk is", "chunks are"));
	if (blocks->changed_count)
		return PART(DIFF_DIFFERENT, "The blocks differ at %u %s", blocks->sites->len,
			    text_plural(blocks->sites->len, "site", "sites"));
	return PART(DIFF_IDENTICAL, "The blocks of %zu %s are the same", blocks->chunks[0],
		    text_plural(blocks->chunks[0], "chunk", "chunks"));
}

static void list_dimension_limits(GPtrArray *narrowed, const struct diff_scope *scope,
				  const struct comparison *entities)
{
	g_autofree char *id = scope->dimension ? text_full_id(scope->dimension) : NULL;
	const struct fork *save = NULL;

	if (scope->two_saves) {
		if (id)
			g_ptr_array_add(narrowed, g_strdup_printf("%s only", id));
		return;
	}
	if (entities->a->is_save || entities->b->is_save)
		save = entities->a->is_save ? entities->a : entities->b;
	if (save)
		g_ptr_array_add(narrowed,
				g_strdup_printf("entities of %s only", fork_dimension(save)));
	if (id && scope->blocks)
		g_ptr_array_add(narrowed, g_strdup_printf("blocks of %s only", id));
}

static char *describe_selection(const struct comparison *entities)
{
	const char *select = entities->options.select;
	size_t count = entities->a->count + entities->only_in_b;

	if (!count)
		return g_strdup_printf("the selection %s matches nothing", select);
	return g_strdup_printf("selection %s only, %zu %s", select, count,
			       text_plural(count, "entity", "entities"));
}

void diff_verdict_list_options(GPtrArray *narrowed, const struct diff_scope *scope)
{
	const struct compare_options *options = &scope->compare;
	size_t ignored = options->ignore ? g_strv_length(options->ignore) : 0;

	if (options->no_nbt)
		g_ptr_array_add(narrowed, g_strdup("NBT not compared"));
	if (ignored)
		g_ptr_array_add(narrowed, g_strdup_printf("%zu %s ignored", ignored,
							  text_plural(ignored, "path", "paths")));
	if (options->tolerance > 0)
		g_ptr_array_add(narrowed, g_strdup_printf("tolerance %s",
							  number_brief(options->tolerance).text));
	if (options->match_index && scope->entities)
		g_ptr_array_add(narrowed, g_strdup("paired by index"));
	if (options->match_nearest && scope->entities)
		g_ptr_array_add(narrowed, g_strdup("paired by nearest"));
}

static void list_limits(GPtrArray *narrowed, const struct diff_scope *scope,
			const struct comparison *entities)
{
	const struct compare_options *options = &scope->compare;

	if (scope->entities && options->select)
		g_ptr_array_add(narrowed, describe_selection(entities));
	if (scope->entities && entities->awaits_nbt)
		g_ptr_array_add(narrowed, g_strdup("NBT not compared yet"));
	if (!scope->entities)
		g_ptr_array_add(narrowed, g_strdup("entities not compared"));
	else if (!scope->blocks && (entities->a->has_world || entities->b->has_world))
		g_ptr_array_add(narrowed, g_strdup("blocks not compared"));
	list_dimension_limits(narrowed, scope, entities);
	diff_verdict_list_options(narrowed, scope);
}

static const char *find_cause(const struct diff_verdict *verdict, const struct comparison *entities)
{
	if (verdict->result == DIFF_UNDECIDED && verdict->entities.result == DIFF_UNDECIDED)
		return comparison_selects_nothing(entities) ? "none selected" : "NBT unread";
	if (verdict->result == DIFF_UNDECIDED)
		return "blocks unread";
	if (verdict->result == DIFF_INCOMPLETE)
		return "files unread";
	if (verdict->result == DIFF_IDENTICAL && verdict->narrowed->len)
		return entities && entities->options.select ? "selection" : "narrowed, but";
	if (verdict->result != DIFF_DIFFERENT)
		return NULL;
	if (verdict->entities.result != DIFF_DIFFERENT)
		return "blocks";
	if (order_differs(entities))
		return entities->options.match_index || entities->options.match_nearest
			       ? "order MISMATCH"
			       : "orderHash MISMATCH";
	if (verdict->blocks.result == DIFF_DIFFERENT)
		return "entities and blocks";
	return entities->options.unordered ? "entities" : "same order, but";
}

static char *format_line(const struct diff_verdict *verdict)
{
	g_autoptr(GString) limits = g_string_new(NULL);

	if (verdict->unread->len)
		g_string_append(limits, "some world data was not read");
	for (guint i = 0; i < verdict->narrowed->len; i++)
		g_string_append_printf(limits, "%s%s", limits->len ? "; " : "",
				       (const char *)verdict->narrowed->pdata[i]);
	if (!limits->len)
		return g_strdup(verdict->word);
	return g_strdup_printf("%s (%s)", verdict->word, limits->str);
}

struct diff_verdict *diff_verdict_new(const struct diff_scope *scope,
				      const struct comparison *entities,
				      const struct block_comparison *blocks)
{
	struct diff_verdict *verdict = g_new0(struct diff_verdict, 1);

	verdict->changed_dimension = g_array_new(FALSE, FALSE, sizeof(uint32_t));
	verdict->narrowed = g_ptr_array_new_with_free_func(g_free);
	verdict->unread = g_ptr_array_new_with_free_func(g_free);
	if (scope->entities) {
		if (scope->two_saves)
			find_changed_dimensions(verdict->changed_dimension, entities);
		add_unread_of(verdict, entities->a);
		add_unread_of(verdict, entities->b);
		verdict->entities = judge_entities(verdict, entities);
	}
	if (scope->blocks) {
		for (guint i = 0; blocks && i < blocks->unread->len; i++)
			add_unread(verdict, blocks->unread->pdata[i]);
		verdict->blocks = judge_blocks(blocks);
	}
	save_coverage_list(verdict->narrowed, entities, blocks);
	list_limits(verdict->narrowed, scope, entities);
	if (scope->two_saves && scope->entities)
		verdict->never_read = SAVE_NEVER_COMPARED;
	else if (scope->blocks || entities->a->is_save || entities->b->is_save)
		verdict->never_read = SAVE_NEVER_READ;
	/* The results are listed so that a later one outweighs an earlier. */
	verdict->result = MAX(verdict->entities.result, verdict->blocks.result);
	verdict->word = words[verdict->result];
	verdict->cause = find_cause(verdict, entities);
	verdict->line = format_line(verdict);
	return verdict;
}

void diff_verdict_free(struct diff_verdict *verdict)
{
	g_free(verdict->line);
	g_free(verdict->entities.sentence);
	g_free(verdict->blocks.sentence);
	g_array_unref(verdict->changed_dimension);
	g_ptr_array_unref(verdict->narrowed);
	g_ptr_array_unref(verdict->unread);
	g_free(verdict);
}
