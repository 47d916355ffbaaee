#include "cli/report/items.h"

#include <inttypes.h>

#include "base/text.h"
#include "cli/report/columns.h"
#include "cli/report/json.h"
#include "cli/report/output.h"
#include "cli/report/text.h"

static const char *scope_note(const struct item_comparison *items)
{
	if (!items->entities)
		return ", counting containers only";
	return items->has_containers ? "" : ", counting entities only";
}

static void say_moves(const struct item_comparison *items, size_t top)
{
	size_t routine = top ? items->routine : 0, count = items->moves->len - routine;
	size_t shown = report_rows(count, top);

	if (items->past_limit)
		say("  not followed: there are over %d gains and losses", ITEM_CHANGE_LIMIT);
	for (size_t i = 0; i < shown && !output_failed(); i++) {
		g_autofree char *text =
			item_move_text(items, &g_array_index(items->moves, struct item_move, i));

		say("  %s", text);
	}
	if (shown < count)
		say("  and %zu more (--top 0 lists them all)", count - shown);
	if (routine)
		say("  %zu %s came or went with mobs or on the ground (--top 0 lists them)",
		    routine, text_plural(routine, "stack", "stacks"));
}

static void say_totals(const struct item_comparison *items, size_t count, size_t top)
{
	const struct item_total *totals = (void *)items->totals->data;
	size_t shown = report_rows(count, top);
	g_autoptr(columns_t) table = NULL;
	bool generated = false;

	for (size_t i = 0; i < shown; i++)
		generated |= totals[i].generated != 0;
	table = columns_new(generated ? "lrrrr" : "lrrr");
	columns_add_each(table, "item", "A", "B", "delta", generated ? "generated" : NULL, NULL);
	for (size_t i = 0; i < shown; i++) {
		report_count_row(table, (struct count_row){totals[i].id, totals[i].a, totals[i].b});
		if (generated)
			columns_add(table, "%+" PRId64, totals[i].generated);
	}
	report_finish_table(table, count, top);
}

void report_items(const struct item_comparison *items, size_t top)
{
	size_t apart = items->only_generated, count = items->totals->len - apart;
	g_autoptr(GString) summary = g_string_new(NULL);

	if (!items->totals->len && !items->moves->len && !items->past_limit)
		return;
	if (count)
		g_string_printf(summary, "%zu %s", count,
				text_plural(count, "total differs", "totals differ"));
	else
		g_string_assign(summary, "no total differs");
	if (apart)
		g_string_append_printf(summary, ", besides %zu that only generated chunks changed",
				       apart);
	say_colored(COLOR_HEADING, "items:", " %s%s", summary->str, scope_note(items));
	say_moves(items, top);
	if (count)
		say_totals(items, count, top);
	else
		say_blank();
}

static json_object *holder_json(const struct item_comparison *items,
				const struct item_holder *holder, int side)
{
	double block[3] = {holder->pos[0], holder->pos[1], holder->pos[2]};
	const struct fork *fork;
	json_object *entry;

	if (!holder->type)
		return NULL;
	fork = item_holder_fork(items, holder, side);
	entry = json_object_new_object();
	json_set_string(entry, "type", holder->type);
	json_set_string(entry, "uuid", fork ? FORK_UUID(fork, holder->record) : NULL);
	json_set_string(entry, "dimension",
			fork ? fork_record_dimension(fork, holder->record) : holder->dimension);
	if (!fork)
		json_set(entry, "pos", json_new_vector(block));
	else if (fork->records[holder->record].flags & RECORD_HAS_POS)
		json_set(entry, "pos", json_new_vector(fork->records[holder->record].pos));
	else
		json_set(entry, "pos", NULL);
	return entry;
}

void report_items_json(const struct item_comparison *items)
{
	g_autoptr(json_object) totals = json_object_new_object();
	g_autoptr(json_object) generated = json_object_new_object();

	for (guint i = 0; i < items->totals->len; i++) {
		const struct item_total *total =
			&g_array_index(items->totals, struct item_total, i);
		json_object *entry = json_set_object(totals, total->id);

		json_set_integer(entry, "a", total->a);
		json_set_integer(entry, "b", total->b);
		if (total->generated)
			json_set_integer(generated, total->id, total->generated);
	}
	say_json_open("items", totals);
	say_json_close('}');
	say_json_open("itemsGenerated", generated);
	say_json_close('}');
	say_json_array("itemMoves");
	for (guint i = 0; i < items->moves->len && !output_failed(); i++) {
		const struct item_move *move = &g_array_index(items->moves, struct item_move, i);
		g_autoptr(json_object) entry = json_object_new_object();

		json_set_string(entry, "id", move->id);
		json_set_integer(entry, "count", move->count);
		json_set(entry, "from", holder_json(items, &move->from, 0));
		json_set(entry, "to", holder_json(items, &move->to, 1));
		json_set_bool(entry, "altered", move->altered);
		say_json_item(entry, !i);
	}
	say_json_close(']');
}
