#include "compare/items.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/text.h"
#include "compare/findings.h"
#include "compare/item_scan.h"
#include "registry/id.h"

static gboolean is_unchanged(void *id G_GNUC_UNUSED, void *value, void *data G_GNUC_UNUSED)
{
	const struct item_total *total = value;

	return total->a == total->b;
}

static int64_t change_of(const struct item_total *total)
{
	return llabs(total->b - total->a - total->generated);
}

static int by_larger_change(const void *first, const void *second)
{
	const struct item_total *a = first, *b = second;

	if (change_of(a) != change_of(b))
		return change_of(a) > change_of(b) ? -1 : 1;
	return strcmp(a->id, b->id);
}

static void list_totals(struct item_comparison *items, GHashTable *totals)
{
	const struct item_total *total;
	GHashTableIter iter;

	items->totals = g_array_new(FALSE, FALSE, sizeof(struct item_total));
	for (g_hash_table_iter_init(&iter, totals);
	     g_hash_table_iter_next(&iter, NULL, (void **)&total);) {
		g_array_append_val(items->totals, *total);
		items->only_generated += !change_of(total);
	}
	g_array_sort(items->totals, by_larger_change);
}

struct item_comparison *compare_items(const struct comparison *entities,
				      const struct block_comparison *blocks, struct task *task,
				      GError **error)
{
	g_autoptr(GHashTable) totals = g_hash_table_new_full(NULL, NULL, NULL, g_free);
	g_autoptr(GArray) changes = g_array_new(FALSE, FALSE, sizeof(struct item_change));
	struct item_scan scan = {.task = task, .totals = totals, .changes = changes};
	struct item_comparison *items;

	/* With --no-nbt, nothing that an entity or a block holds is compared. */
	scan.entities = entities && !entities->options.no_nbt ? entities : NULL;
	scan.blocks = blocks && blocks->rules ? blocks : NULL;
	if (!item_scan_changes(&scan, error))
		return NULL;
	g_hash_table_foreach_remove(totals, is_unchanged, NULL);
	if (g_hash_table_size(totals) && !item_scan_totals(&scan, error))
		return NULL;
	items = g_new0(struct item_comparison, 1);
	items->entities = scan.entities ? comparison_ref((struct comparison *)entities) : NULL;
	items->has_containers = scan.blocks;
	items->past_limit = changes->len > ITEM_CHANGE_LIMIT;
	if (items->past_limit)
		g_array_set_size(changes, 0);
	items->moves = item_moves_find(changes);
	for (guint i = 0; i < items->moves->len; i++)
		items->routine += g_array_index(items->moves, struct item_move, i).routine;
	list_totals(items, totals);
	return items;
}

void item_comparison_free(struct item_comparison *items)
{
	if (!items)
		return;
	g_array_unref(items->totals);
	g_array_unref(items->moves);
	comparison_unref(items->entities);
	g_free(items);
}

const struct fork *item_holder_fork(const struct item_comparison *items,
				    const struct item_holder *holder, int side)
{
	if (holder->dimension)
		return NULL;
	return side ? items->entities->b : items->entities->a;
}

static void append_entity(GString *text, const struct fork *fork, const struct item_holder *holder)
{
	const struct record *record = &fork->records[holder->record];
	g_autofree char *title = record_title(fork, holder->record);
	g_autofree char *place = coordinate_place(record->pos, 0);
	const char *name = text_short_id(holder->type);

	/* A title with no quoted name may name the item, which the line has said already. */
	if (g_str_has_suffix(title, "\""))
		name = title;
	else if (g_str_equal(name, "item"))
		name = "dropped item";
	g_string_append_printf(text, "%s %.8s", name, FORK_UUID(fork, holder->record));
	if (record->flags & RECORD_HAS_POS)
		g_string_append_printf(text, " at %s", place);
}

static void append_holder(GString *text, const struct item_comparison *items,
			  const struct item_holder *holder, int side)
{
	const struct fork *fork = item_holder_fork(items, holder, side);
	const char *dimension = holder->dimension;

	if (fork) {
		append_entity(text, fork, holder);
		dimension = fork->dimensions ? fork_record_dimension(fork, holder->record) : NULL;
	} else {
		g_string_append_printf(text, "%s at %d %d %d", text_short_id(holder->type),
				       holder->pos[0], holder->pos[1], holder->pos[2]);
	}
	if (dimension && !g_str_equal(text_short_id(dimension), "overworld"))
		g_string_append_printf(text, " in %s", text_short_id(dimension));
}

static const char *preposition_for(const struct item_holder *holder)
{
	if (holder->dimension)
		return "in";
	return holder->type == id_of("item") ? "as" : "with";
}

char *item_move_text(const struct item_comparison *items, const struct item_move *move)
{
	GString *text = g_string_new(NULL);

	g_string_printf(text, "%s ×%" PRId64, text_short_id(move->id), move->count);
	if (move->from.type) {
		append_holder(g_string_append(text, " left "), items, &move->from, 0);
		g_string_append_c(text, ',');
	}
	if (move->to.type) {
		g_string_append_printf(text, " turned up %s ", preposition_for(&move->to));
		append_holder(text, items, &move->to, 1);
	} else {
		g_string_append(text, " turned up nowhere");
	}
	if (move->altered)
		g_string_append(text, " (other components)");
	return g_string_free(text, FALSE);
}
