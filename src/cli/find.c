/* `mcfork find` lists the entities that match a selector, and can save them as a fork. */
#include "base/text.h"
#include "cli/cli.h"
#include "cli/report/columns.h"
#include "cli/report/entity.h"
#include "cli/report/output.h"
#include "compare/findings.h"
#include "fork/subset_save.h"
#include "input/protect.h"
#include "select/explain.h"

struct matches {
	const struct query *query;
	struct fork *fork;
	const GArray *indexes;
	struct task *task;
};

/* NULL if the file has changed or the task is cancelled. */
static char *explain(const struct matches *matches, uint32_t index, GError **error)
{
	if (!task_continues(matches->task, error))
		return NULL;
	return explain_match(matches->query, matches->fork, index, error);
}

static bool print_table(const struct matches *matches, GError **error)
{
	const struct fork *fork = matches->fork;
	g_autoptr(columns_t) table = columns_new("rllll");

	for (guint i = 0; i < matches->indexes->len; i++) {
		uint32_t index = g_array_index(matches->indexes, uint32_t, i);
		bool has_uuid = fork->records[index].flags & RECORD_HAS_UUID;
		g_autofree char *position = report_entity_position(fork, index);
		g_autofree char *name = record_name(fork, index);
		g_autofree char *matched = explain(matches, index, error);

		if (!matched)
			return false;
		columns_add(table, "%u", index);
		columns_add_each(table, has_uuid ? FORK_UUID(fork, index) : "-",
				 fork_type(fork, index), position, NULL);
		if (*matched)
			columns_add(table, "%s%s(%s)", name ? name : "", name ? "  " : "", matched);
		else
			columns_add(table, "%s", name ? name : "");
	}
	columns_print(table);
	say_aside("found %u of %zu %s", matches->indexes->len, fork->count,
		  text_plural(fork->count, "entity", "entities"));
	return true;
}

static bool print_json(const struct matches *matches, GError **error)
{
	g_autoptr(json_object) report = json_object_new_array();

	for (guint i = 0; i < matches->indexes->len; i++) {
		uint32_t index = g_array_index(matches->indexes, uint32_t, i);
		g_autofree char *matched = explain(matches, index, error);
		json_object *hit = report_entity_json(matches->fork, index);

		json_object_array_add(report, hit);
		if (!matched)
			return false;
		json_set_string(hit, "matched", *matched ? matched : NULL);
	}
	say_json(report);
	return true;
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
	struct matches matches;

	if (!query) {
		g_prefix_error(error, "the selector: ");
		return EXIT_COULD_NOT_TELL;
	}
	if (out && (!fork_check_vacant(out, error) || !protect_check_path(out, error)))
		return EXIT_COULD_NOT_TELL;
	fork = cli_load_input(call, error);
	indexes = fork ? query_list(query, fork, call->task, error) : NULL;
	if (!indexes)
		return EXIT_COULD_NOT_TELL;
	report_search_issues(fork);
	matches = (struct matches){query, fork, indexes, call->task};
	if ((out && !save(&matches, out, error)) ||
	    !(call->flags.json ? print_json : print_table)(&matches, error))
		return EXIT_COULD_NOT_TELL;
	return indexes->len ? EXIT_YES : EXIT_FINDING;
}

const struct subcommand find_command = {
	.name = "find",
	.operands = "FORK SELECTOR",
	.min_operands = 2,
	.max_operands = 2,
	.max_inputs = 1,
	.summary =
		"List the entities that match a selector, such as @e[type=cow], or hold some text.",
	.flags = FLAG(DIMENSION) | FLAG(OUT) | FLAG(JSON),
	.run = run_find,
};
