/* `mcfork show` prints entities or a block with all of their NBT, or a whole NBT file. */
#include <string.h>

#include "anvil/block_at.h"
#include "anvil/nbt_file.h"
#include "anvil/unread.h"
#include "cli/cli.h"
#include "cli/report/entity.h"
#include "cli/report/output.h"
#include "fork/line.h"
#include "nbt/snbt.h"
#include "sandbox/test/assert/value.h"
#include "select/query.h"
#include "select/traits.h"

/* The start of a uuid comes first, since as plain text it would also be found inside others. */
static GArray *list_wanted(const struct fork *fork, const struct query *query, struct task *task,
			   GError **error)
{
	g_autoptr(GArray) indexes = query_list_uuid_start(query_text(query), fork);

	return indexes->len ? g_steal_pointer(&indexes) : query_list(query, fork, task, error);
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

static int show_entities(const struct invocation *call, const char *what, GError **error)
{
	g_autoptr(query_t) query = query_new(what, error);
	g_autoptr(fork_t) fork = query ? cli_load_for_query(call, query, error) : NULL;
	g_autoptr(GArray) indexes = fork ? list_wanted(fork, query, call->task, error) : NULL;
	bool as_json = call->flags.json;

	if (!query)
		g_prefix_error(error, "the selector: ");
	if (!indexes)
		return EXIT_COULD_NOT_TELL;
	report_search_issues(fork);
	if (!indexes->len) {
		if (as_json)
			say("[]");
		say_aside("no entity of %s matches '%s'", fork->dir, what);
		return fork_lacks_world_data(fork) ? EXIT_COULD_NOT_TELL : EXIT_FINDING;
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

/* Adds the NBT, which may be NULL, and prints the object as an array's only item. */
static void print_only_item(json_object *item, const struct nbt *nbt)
{
	g_autofree char *text = nbt ? snbt_print(nbt) : NULL;

	json_set(item, "nbt", nbt ? value_to_json(nbt, false) : NULL);
	json_set_string(item, "snbt", text);
	say("[");
	say_json_item(item, true);
	say("]");
}

static void print_block_json(const struct block_at *block, const char *name)
{
	g_autoptr(json_object) item =
		report_block_json(block->id, block->pos, name, block->dimension);

	json_set_string(item, "state", block->state);
	json_set(item, "properties",
		 block->properties ? value_to_json(block->properties, false)
				   : json_object_new_object());
	print_only_item(item, block->nbt);
}

static void print_block(const struct block_at *block, const char *name)
{
	say("%s%s%s", block->state, name ? " " : "", name ? name : "");
	say("position: %d %d %d in %s", block->pos[0], block->pos[1], block->pos[2],
	    block->dimension);
	if (block->nbt) {
		say("nbt:");
		report_tree(block->nbt, 2);
	}
}

/* The chunk may be missing only because it lies in a file that is not read. */
static int explain_missing_chunk(const struct invocation *call, const struct block_at *block,
				 GError **error)
{
	const struct unread_options wanted = {.dimension = block->dimension,
					      .range =
						      chunk_range_of_blocks(block->pos, block->pos),
					      .blocks_only = true};
	const struct save *world = input_world(call->inputs[0], NULL);
	g_autoptr(GPtrArray) unread = g_ptr_array_new_with_free_func(g_free);

	if (!unread_find(world, &wanted, unread, call->task, error))
		return EXIT_COULD_NOT_TELL;
	save_name_source_in_all(world, unread);
	if (unread->len) {
		fail(error, ERROR_INPUT, "that block may be in what cannot be read: %s",
		     (const char *)unread->pdata[0]);
		return EXIT_COULD_NOT_TELL;
	}
	if (call->flags.json)
		say("[]");
	say_aside("%s has no chunk %d,%d in %s, so no block at %d %d %d", call->operands[0],
		  block->pos[0] >> 4, block->pos[2] >> 4, block->dimension, block->pos[0],
		  block->pos[1], block->pos[2]);
	return EXIT_FINDING;
}

static int show_block(const struct invocation *call, const int32_t pos[3], GError **error)
{
	const struct save *world = input_open_world(call->inputs[0], call->task, error);
	g_autoptr(block_at_t) block =
		world ? block_at_read(world, call->flags.dimension, pos, error) : NULL;
	g_autofree char *name = block && block->nbt ? traits_name(block->nbt) : NULL;

	save_name_source_in_error(world, error);
	if (!block)
		return EXIT_COULD_NOT_TELL;
	if (!block->generated)
		return explain_missing_chunk(call, block, error);
	if (block->unfinished)
		say_warning("the game has not finished generating this chunk");
	(call->flags.json ? print_block_json : print_block)(block, name);
	return EXIT_YES;
}

static int show_file(const struct invocation *call, GError **error)
{
	g_autoptr(nbt_t) nbt = nbt_file_read(call->operands[0], error);
	g_autoptr(json_object) item = json_object_new_object();

	if (!nbt)
		return EXIT_COULD_NOT_TELL;
	if (call->flags.json) {
		json_set_string(item, "path", call->operands[0]);
		print_only_item(item, nbt);
	} else {
		report_tree(nbt, 0);
	}
	return EXIT_YES;
}

/* Elsewhere a level.dat stands for its save, but here it is the file that is wanted. */
static bool is_nbt_file(const struct input *input)
{
	if (input->kind == INPUT_OTHER_FILE)
		return true;
	return g_regex_match_simple("\\.(dat|dat_old|nbt)$", input->path, G_REGEX_RAW, 0) &&
	       g_file_test(input->path, G_FILE_TEST_IS_REGULAR);
}

static int run_show(const struct invocation *call, GError **error)
{
	const struct input *input = call->inputs[0];
	int32_t pos[3];

	if (call->operand_count == 1)
		return is_nbt_file(input) ? show_file(call, error) : show_entities(call, "", error);
	/* A fork with no world has no blocks, so there the numbers are text to search for. */
	if ((input->world || input->kind != INPUT_FORK) &&
	    block_at_parse_pos(call->operands[1], pos))
		return show_block(call, pos, error);
	return show_entities(call, call->operands[1], error);
}

const struct subcommand show_command = {
	.name = "show",
	.operands = "FORK|SAVE|FILE [WHAT]",
	.min_operands = 1,
	.max_operands = 2,
	.max_inputs = 1,
	.summary =
		"Print NBT: of entities (a uuid, #INDEX, a selector), a block (X,Y,Z) or a file.",
	.flags = FLAG(DIMENSION) | FLAG(JSON),
	.run = run_show,
};
