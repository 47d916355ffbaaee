#include "cli/report/crowds.h"

#include "base/text.h"
#include "cli/report/json.h"
#include "cli/report/output.h"

#define CROWDS_NAMED 3

static void append_crowd(GString *line, const struct crowd *crowd, bool is_chunk)
{
	const char *type = text_short_id(crowd->type);

	if (crowd->of_type == crowd->entities)
		g_string_append_printf(line, "%zu %s", crowd->entities, type);
	else
		g_string_append_printf(line, "%zu entities (%zu %s)", crowd->entities,
				       crowd->of_type, type);
	if (is_chunk)
		g_string_append_printf(line, " in chunk %d,%d, fullest at", crowd->chunk[0],
				       crowd->chunk[1]);
	else
		g_string_append(line, " at");
	g_string_append_printf(line, " %d %d %d", crowd->block[0], crowd->block[1],
			       crowd->block[2]);
}

/* A chunk is left out if nearly all of its crowd is in one block, since the block says more. */
static bool is_worth_naming(const struct crowd *crowd, bool is_chunk)
{
	bool is_one_pile = crowd->in_block * 10 >= crowd->entities * 9;

	return crowd->crowded && !(is_chunk && is_one_pile);
}

static void print_line(const struct crowd *list, size_t count, bool is_chunk)
{
	g_autoptr(GString) line = g_string_new(NULL);

	for (size_t i = 0; i < MIN(count, CROWDS_NAMED); i++)
		if (is_worth_naming(&list[i], is_chunk))
			append_crowd(g_string_append(line, line->len ? "; " : ""), &list[i],
				     is_chunk);
	if (line->len)
		say("crowded %s: %s", is_chunk ? "chunks" : "blocks", line->str);
}

void report_crowds(const struct fork *fork)
{
	g_autoptr(crowds_t) crowds = crowds_find(fork);

	print_line(crowds->blocks, crowds->block_count, false);
	print_line(crowds->chunks, crowds->chunk_count, true);
}

static json_object *add_crowd(json_object *array, const struct crowd *crowd)
{
	json_object *row = json_object_new_object();

	json_set_string(row, "dimension", crowd->dimension);
	json_set(row, "chunk", report_integers_json(crowd->chunk, 2));
	json_set_integer(row, "entities", (int64_t)crowd->entities);
	json_set_string(row, "type", crowd->type);
	json_set_integer(row, "ofType", (int64_t)crowd->of_type);
	json_set(row, "block", report_integers_json(crowd->block, 3));
	json_object_array_add(array, row);
	return row;
}

void report_crowds_json(const struct fork *fork, json_object *report)
{
	g_autoptr(crowds_t) crowds = crowds_find(fork);
	json_object *chunks = json_set_array(report, "crowds");
	json_object *blocks = json_set_array(report, "crowdedBlocks");

	for (size_t i = 0; i < crowds->chunk_count; i++)
		json_set_integer(add_crowd(chunks, &crowds->chunks[i]), "inBlock",
				 (int64_t)crowds->chunks[i].in_block);
	for (size_t i = 0; i < crowds->block_count && crowds->blocks[i].crowded; i++)
		add_crowd(blocks, &crowds->blocks[i]);
}
