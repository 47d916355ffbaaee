#include "ui/views/overview_items.h"

#include <inttypes.h>

#include "base/text.h"

#define LINES_OF_A_MOVE 2
#define INDENT 3 /* of a move's second line */

static size_t total_count(const struct item_comparison *items)
{
	return items->totals->len - items->only_generated;
}

static GPtrArray *wrap_move(const struct item_diff *item_diff, guint index, int width)
{
	return text_wrap(item_diff->lines->pdata[index], width - INDENT, LINES_OF_A_MOVE);
}

int overview_items_height(const struct session *session, int width)
{
	const struct item_diff *item_diff = session_item_diff(session);
	int height;

	if (!item_diff)
		return 0;
	height = total_count(item_diff->items) > 0;
	for (guint i = 0; i < item_diff->lines->len; i++) {
		g_autoptr(GPtrArray) lines = wrap_move(item_diff, i, width);

		height += (int)lines->len;
	}
	return height ? height + 1 : 0;
}

static void draw_totals(const struct item_comparison *items, struct pen pen)
{
	pen_text(&pen, QUIET, " Totals");
	for (size_t i = 0; i < total_count(items) && pen_room(&pen) > 0; i++) {
		const struct item_total *total =
			&g_array_index(items->totals, struct item_total, i);

		pen_printf(&pen, PLAIN, "  %s", text_short_id(total->id));
		pen_printf(&pen, QUIET, " %" PRId64 " → %" PRId64, total->a, total->b);
	}
}

/* Returns how many moves it drew. */
static guint draw_moves(const struct item_diff *item_diff, struct area area)
{
	guint drawn = 0;

	for (; drawn < item_diff->lines->len && area.height > 0; drawn++) {
		g_autoptr(GPtrArray) lines = wrap_move(item_diff, drawn, area.width);

		if (drawn && (int)lines->len > area.height)
			break;
		for (guint i = 0; i < lines->len && area.height > 0; i++) {
			struct pen pen = area_line(&area);

			pen_printf(&pen, PLAIN, "%*s%s", i ? INDENT : 1, "",
				   (const char *)lines->pdata[i]);
		}
	}
	return drawn;
}

void overview_items_draw(const struct session *session, struct area area)
{
	const struct item_diff *item_diff = session_item_diff(session);
	const struct item_comparison *items = item_diff->items;
	size_t moves = items->moves->len - items->routine;
	struct area rule = area_top(&area, 1);
	g_autofree char *title = NULL;
	guint drawn;

	if (total_count(items)) {
		struct area last = area_bottom(&area, 1);

		draw_totals(items, area_line(&last));
	}
	drawn = draw_moves(item_diff, area);
	title = drawn < moves ? g_strdup_printf("Items, %u of %zu moves", drawn, moves)
			      : g_strdup("Items");
	area_rule(&rule, title);
}
