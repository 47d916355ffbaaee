/* `mcfork show` prints entities with all of their NBT. */
#include <string.h>

#include "cli/cli.h"
#include "cli/report/entity.h"
#include "cli/report/output.h"
#include "fork/line.h"
#include "nbt/snbt.h"
#include "sandbox/test/assert/value.h"
#include "select/query.h"

/* The start of a uuid comes first, since as plain text it would also be found inside others. */
static GArray *list_wanted(const struct fork *fork, const char *what, struct task *task,
			   GError **error)
{
	g_autoptr(GArray) indexes = query_list_uuid_start(what, fork);
	g_autoptr(query_t) query = NULL;

	if (indexes->len)
		return g_steal_pointer(&indexes);
	query = query_new(what, error);
	if (query)
		return query_list(query, fork, task, error);
	g_prefix_error(error, "the selector: ");
	return NULL;
}

static void print_json(const struct fork *fork, uint32_t index, const struct nbt *nbt,
		       const char *text, bool first)
{
	g_autoptr(json_object) entity = report_entity_json(fork, index);

	json_set_string(entity, "dimension", fork_record_dimension(fork, index));
	json_set(entity, "nbt", nbt ? value_to_json(nbt, false) : NULL);
	json_set_string(entity, "snbt", *text ? text : NULL);
	say_json_item(entity, first);
}

/* NBT that is malformed is printed as text, with a warning. */
static bool print_entity(const struct fork *fork, uint32_t index, bool as_json, bool first,
			 GError **error)
{
	g_autoptr(GString) stored = g_string_new(NULL);
	g_autoptr(GError) fault = NULL;
	g_autoptr(nbt_t) nbt = NULL;
	g_autofree char *text = NULL;

	if (!fork_read_nbt(fork, index, stored, error))
		return false;
	text = span_to_string((struct span){stored->str, stored->len});
	if (stored->len)
		nbt = snbt_parse_sized(stored->str, stored->len, SNBT_RECORDED, &fault);
	if (fault)
		say_warning("%s/" FORK_ENTITIES_FILE ": line %u: malformed nbt: %s", fork->dir,
			    fork->records[index].line, fault->message);
	if (as_json) {
		print_json(fork, index, nbt, text, first);
		return true;
	}
	if (!first)
		say_blank();
	report_entity_tree(fork, index, nbt);
	if (fault)
		say("nbt: %s", text);
	return true;
}

static int run_show(const struct invocation *call, GError **error)
{
	const char *what = call->operand_count > 1 ? call->operands[1] : "";
	g_autoptr(fork_t) fork = cli_load_input(call, error);
	g_autoptr(GArray) indexes = fork ? list_wanted(fork, what, call->task, error) : NULL;
	bool as_json = call->flags.json;

	if (!indexes)
		return EXIT_COULD_NOT_TELL;
	report_search_issues(fork);
	if (!indexes->len) {
		if (as_json)
			say("[]");
		say_aside("no entity of %s matches '%s'", fork->dir, what);
		return EXIT_FINDING;
	}
	/* The array is printed an entity at a time, since all of them may not fit in memory. */
	if (as_json)
		say("[");
	for (guint i = 0; i < indexes->len && !output_failed(); i++)
		if (!task_continues(call->task, error) ||
		    !print_entity(fork, g_array_index(indexes, uint32_t, i), as_json, !i, error))
			return EXIT_COULD_NOT_TELL;
	if (as_json)
		say("]");
	return EXIT_YES;
}

const struct subcommand show_command = {
	.name = "show",
	.operands = "FORK [WHAT]",
	.min_operands = 1,
	.max_operands = 2,
	.max_inputs = 1,
	.summary = "Print entities with their NBT: by a uuid or its start, #INDEX or a selector.",
	.flags = FLAG(DIMENSION) | FLAG(JSON),
	.run = run_show,
};
