/* `mcfork find` lists the entities and blocks that match, and can save the entities as a fork. */
#include "base/text.h"
#include "cli/cli.h"
#include "cli/report/columns.h"
#include "cli/report/entity.h"
#include "cli/report/output.h"
#include "cli/report/progress.h"
#include "compare/findings.h"
#include "fork/subset_save.h"
#include "input/protect.h"
#include "select/block_search.h"
#include "select/explain.h"

#define UNREAD_NAMED 5

struct matches {
	const struct query *query;
	struct fork *fork;
	const GArray *indexes;
	struct task *task;
	bool as_json;
	size_t printed; /* the rows so far */
	struct progress_thread *bar;
};

/* NULL if the file has changed or the task is cancelled. */
static char *explain(const struct matches *matches, uint32_t index, GError **error)
{
	if (!task_continues(matches->task, error))
		return NULL;
	return explain_match(matches->query, matches->fork, index, error);
}

/* For g_free: the position, and the dimension where that is not the overworld. */
static char *name_place(const char *position, const char *dimension)
{
	if (g_str_equal(dimension, SAVE_OVERWORLD))
		return g_strdup(position);
	return g_strconcat(position, " in ", text_short_id(dimension), NULL);
}

static bool print_table(const struct matches *matches, GError **error)
{
	const struct fork *fork = matches->fork;
	g_autoptr(columns_t) table = columns_new("rllll");

	for (guint i = 0; i < matches->indexes->len; i++) {
		uint32_t index = g_array_index(matches->indexes, uint32_t, i);
		bool has_uuid = fork->records[index].flags & RECORD_HAS_UUID;
		g_autofree char *position = report_entity_position(fork, index);
		g_autofree char *place =
			fork->dimensions ? name_place(position, fork_record_dimension(fork, index))
					 : g_strdup(position);
		g_autofree char *name = record_name(fork, index);
		g_autofree char *matched = explain(matches, index, error);

		if (!matched)
			return false;
		columns_add(table, "%u", index);
		columns_add_each(table, has_uuid ? FORK_UUID(fork, index) : "-",
				 fork_type(fork, index), place, NULL);
		if (*matched)
			columns_add(table, "%s%s(%s)", name ? name : "", name ? "  " : "", matched);
		else
			columns_add(table, "%s", name ? name : "");
	}
	columns_print(table);
	return true;
}

/* The array is printed a row at a time, since a world's matches may not fit in memory. */
static void print_json_row(struct matches *matches, json_object *row)
{
	if (!matches->printed)
		say_json_array(NULL);
	say_json_item(row, !matches->printed++);
}

static bool print_json(struct matches *matches, GError **error)
{
	for (guint i = 0; i < matches->indexes->len; i++) {
		uint32_t index = g_array_index(matches->indexes, uint32_t, i);
		g_autofree char *matched = explain(matches, index, error);
		g_autoptr(json_object) hit = report_entity_json(matches->fork, index);

		if (!matched)
			return false;
		json_set_string(hit, "matched", *matched ? matched : NULL);
		json_set_string(hit, "dimension", fork_record_dimension(matches->fork, index));
		print_json_row(matches, hit);
	}
	return true;
}

static void print_block_row(const struct block_match *match)
{
	g_autofree char *position =
		g_strdup_printf("%d %d %d", match->pos[0], match->pos[1], match->pos[2]);
	g_autofree char *place = name_place(position, match->dimension);

	say("  block  %-22s  %-16s  %s%s(%s)", match->type, place, match->name ? match->name : "",
	    match->name ? "  " : "", *match->matched ? match->matched : "nbt");
}

static bool print_block(const struct block_match *match, void *data, GError **error)
{
	struct matches *matches = data;
	g_autoptr(json_object) row = NULL;

	/* From here on the rows show the progress, and a bar would be drawn through them. */
	g_clear_pointer(&matches->bar, progress_unwatch);
	if (matches->as_json) {
		row = report_block_json(match->type, match->pos, match->name, match->dimension);
		json_set_string(row, "matched", *match->matched ? match->matched : NULL);
		print_json_row(matches, row);
	} else {
		print_block_row(match);
	}
	return !output_failed() ||
	       fail(error, ERROR_INPUT, "the search stopped, since its output cannot be written");
}

static void warn_of_unread(const GPtrArray *lines)
{
	size_t count = lines ? lines->len : 0;

	for (size_t i = 0; i < MIN(count, UNREAD_NAMED); i++)
		say_warning("not searched: %s", (const char *)lines->pdata[i]);
	if (count > UNREAD_NAMED)
		say_warning("not searched: more besides; see mcfork inspect");
}

static bool search_blocks(struct matches *matches, struct block_search *search,
			  const struct save *world, GError **error)
{
	bool ok;

	matches->bar = progress_watch("searching", matches->task);
	ok = block_search_run(search, world, matches->task, error);
	g_clear_pointer(&matches->bar, progress_unwatch);
	save_name_source_in_all(world, search->damage.messages);
	save_name_source_in_all(world, search->unread);
	save_name_source_in_error(world, error);
	/* output_finish reports lost output, and knows when a closed pipe is no error. */
	if (output_failed())
		g_clear_error(error);
	return ok;
}

static void print_total(const struct matches *matches, const struct block_search *blocks)
{
	size_t entities = matches->fork->count, searched = blocks->searched;
	g_autoptr(GString) line = g_string_new(NULL);

	g_string_printf(line, "found %u of %zu %s", matches->indexes->len, entities,
			text_plural(entities, "entity", "entities"));
	if (blocks->unread)
		g_string_append_printf(line, " and %zu of %zu block %s", blocks->matches, searched,
				       text_plural(searched, "entity", "entities"));
	say_aside("%s", line->str);
}

/* Finding nothing is an answer only if the whole world could be searched. */
static int conclude(const struct matches *matches, const struct block_search *blocks)
{
	size_t unread = blocks->unread ? blocks->unread->len : 0;
	bool entities_unread = fork_lacks_world_data(matches->fork);

	if (matches->as_json)
		say("%s", matches->printed ? "]" : "[]");
	else
		print_total(matches, blocks);
	warn_of_unread(blocks->unread);
	warn_of_unread(blocks->damage.messages);
	if (matches->indexes->len || blocks->matches)
		return EXIT_YES;
	if (!unread && !blocks->damage.count && !entities_unread)
		return EXIT_FINDING;
	complain("nothing was found, but part of %s could not be searched", matches->fork->dir);
	return EXIT_COULD_NOT_TELL;
}

static bool save(const struct matches *matches, const char *dir, GError **error)
{
	size_t found = matches->indexes->len;
	g_autoptr(fork_t) selection = NULL;

	if (!found) {
		say_aside("nothing matches, so %s was not written", dir);
		return true;
	}
	selection = query_select(matches->query, matches->fork, matches->task, error);
	if (!selection || !subset_save(selection, dir, matches->task, error))
		return false;
	say_aside("saved %zu %s as the fork %s", selection->count,
		  text_plural(selection->count, "entity", "entities"), dir);
	if (selection->count > found)
		say_aside("that includes %zu riding or carrying a match", selection->count - found);
	return true;
}

static int run_find(const struct invocation *call, GError **error)
{
	const char *out = call->flags.out;
	g_autoptr(query_t) query = query_new(call->operands[1], error);
	g_autoptr(fork_t) fork = NULL;
	g_autoptr(GArray) indexes = NULL;
	g_autoptr(save_t) world = NULL;
	struct matches matches;
	g_auto(block_search_t) blocks = {.query = query,
					 .dimension = call->flags.dimension,
					 .found = print_block,
					 .data = &matches};

	if (!query) {
		g_prefix_error(error, "the selector: ");
		return EXIT_COULD_NOT_TELL;
	}
	if (out && (!fork_check_vacant(out, error) || !protect_check_path(out, error)))
		return EXIT_COULD_NOT_TELL;
	fork = cli_load_for_query(call, query, error);
	indexes = fork ? query_list(query, fork, call->task, error) : NULL;
	if (!indexes)
		return EXIT_COULD_NOT_TELL;
	report_search_issues(fork);
	matches = (struct matches){.query = query,
				   .fork = fork,
				   .indexes = indexes,
				   .task = call->task,
				   .as_json = call->flags.json};
	if (out && !save(&matches, out, error))
		return EXIT_COULD_NOT_TELL;
	if (!(matches.as_json ? print_json(&matches, error) : print_table(&matches, error)))
		return EXIT_COULD_NOT_TELL;
	/* With --out, the exit status must say whether a fork was written. */
	if (fork->has_world && query_is_text(query) && !out)
		world = input_world_of(fork);
	if (world && !search_blocks(&matches, &blocks, world, error))
		return EXIT_COULD_NOT_TELL;
	return conclude(&matches, &blocks);
}

const struct subcommand find_command = {
	.name = "find",
	.operands = "FORK|SAVE SELECTOR|TEXT",
	.min_operands = 2,
	.max_operands = 2,
	.max_inputs = 1,
	.summary =
		"List entities by a selector, such as @e[type=cow], or whatever holds some text.",
	.flags = FLAG(DIMENSION) | FLAG(OUT) | FLAG(JSON),
	.run = run_find,
};
