/* `mcfork find` lists the entities that match a selector. */
#include "base/number.h"
#include "base/text.h"
#include "cli/cli.h"
#include "cli/report/columns.h"
#include "cli/report/json.h"
#include "cli/report/output.h"
#include "select/query.h"

static void print_table(const struct fork *fork, const GArray *indexes)
{
	g_autoptr(columns_t) table = columns_new("rlll");
	g_autoptr(GString) position = g_string_new(NULL);

	for (guint i = 0; i < indexes->len; i++) {
		uint32_t index = g_array_index(indexes, uint32_t, i);
		const struct record *record = &fork->records[index];

		g_string_truncate(position, 0);
		for (int axis = 0; axis < 3 && record->flags & RECORD_HAS_POS; axis++) {
			g_string_append(position, axis ? " " : "");
			number_append_fixed(position, record->pos[axis]);
		}
		columns_add(table, "%u", index);
		columns_add_each(table,
				 record->flags & RECORD_HAS_UUID ? FORK_UUID(fork, index) : "-",
				 fork_type(fork, index), position->len ? position->str : "-", NULL);
	}
	columns_print(table);
}

static void print_json(const struct fork *fork, const GArray *indexes)
{
	g_autoptr(json_object) report = json_object_new_array();

	for (guint i = 0; i < indexes->len; i++) {
		uint32_t index = g_array_index(indexes, uint32_t, i);
		const struct record *record = &fork->records[index];
		json_object *hit = report_add_object(report);

		json_set_integer(hit, "index", index);
		json_set_string(hit, "uuid",
				record->flags & RECORD_HAS_UUID ? FORK_UUID(fork, index) : NULL);
		json_set_string(hit, "type", fork_type(fork, index));
		json_set(hit, "pos",
			 record->flags & RECORD_HAS_POS ? json_new_vector(record->pos) : NULL);
	}
	say_json(report);
}

static int run_find(const struct invocation *call, GError **error)
{
	g_autoptr(query_t) query = query_new(call->operands[1], error);
	g_autoptr(fork_t) fork = query ? cli_load_input(call, error) : NULL;
	g_autoptr(GArray) indexes = fork ? query_list(query, fork, call->task, error) : NULL;

	if (!query)
		g_prefix_error(error, "the selector: ");
	if (!indexes)
		return EXIT_COULD_NOT_TELL;
	if (fork->issue_count)
		say_warning("%s has %zu %s, so the search may miss records; see mcfork inspect",
			    fork->dir, fork->issue_count,
			    text_plural(fork->issue_count, "issue", "issues"));
	if (call->flags.json) {
		print_json(fork, indexes);
	} else {
		print_table(fork, indexes);
		say_aside("found %u of %zu %s", indexes->len, fork->count,
			  text_plural(fork->count, "entity", "entities"));
	}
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
	.flags = FLAG(DIMENSION) | FLAG(JSON),
	.run = run_find,
};
