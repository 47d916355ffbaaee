#include "ui/views/site_row.h"

#include <inttypes.h>
#include <string.h>

#include "base/text.h"

#define MOST_IDS 4 /* of each of the placed, the removed and the altered */

size_t site_count(const struct session *session)
{
	const struct block_comparison *blocks = session_blocks(session);

	return blocks && blocks->sites ? blocks->sites->len : 0;
}

const struct site *site_at(const struct session *session, size_t index)
{
	return &g_array_index(session_blocks(session)->sites, struct site, index);
}

/* A site at which only the contents of blocks changed is as large as their number. */
static char *size_text(const struct site *site)
{
	uint64_t size = site->blocks ? site->blocks : site->block_entities;

	return g_strdup_printf("%" PRIu64 " %s", size, text_plural(size, "block ", "blocks"));
}

void site_columns_fit(struct site_columns *columns, const struct site *site)
{
	g_autofree char *size = size_text(site);
	g_autofree char *place = site_place(site);

	columns->size = MAX(columns->size, text_cells(size));
	columns->place = MAX(columns->place, text_cells(place));
}

/* Names fewer ids if that lets the row say what was removed as well as what was placed. */
static char *summary_within(const struct site *site, int cells)
{
	for (size_t most = MOST_IDS;; most--) {
		char *summary = site_summary(site, most);

		if (most == 1 || text_cells(summary) <= cells)
			return summary;
		g_free(summary);
	}
}

void site_row_draw(const struct site *site, struct site_columns columns, struct pen *pen)
{
	g_autofree char *size = size_text(site);
	g_autofree char *place = site_place(site);
	g_autofree char *summary = NULL;

	pen_column(pen, CHANGED | BOLD, columns.size, "%s", size);
	pen_column(pen, ACCENT, -MAX(MIN(columns.place, pen_room(pen) / 2), text_cells(place)),
		   "%s", place);
	summary = summary_within(site, pen_room(pen));
	pen_text(pen, PLAIN, summary);
}

void site_row_text(const struct site *site, GString *out)
{
	g_autofree char *place = site_place(site);
	g_autofree char *summary = site_summary(site, 0);

	g_string_append_printf(out, "%s %s", place, summary);
	for (guint i = 0; site->counts && i < site->counts->len; i++)
		g_string_append_printf(out, " %s",
				       g_array_index(site->counts, struct site_count, i).id);
}

static bool has_part_in(const struct site *site, const struct site_box *box)
{
	for (guint i = 0; i < site->parts->len; i++)
		if (site_boxes_near(&g_array_index(site->parts, struct site_part, i).box, box, 0))
			return true;
	return false;
}

const struct site *site_find(const struct session *session, const char *dimension,
			     const struct site_box *box)
{
	const struct site *largest = NULL;

	for (size_t i = 0; i < site_count(session); i++) {
		const struct site *site = site_at(session, i);

		if (!g_str_equal(site->dimension, dimension))
			continue;
		if (memcmp(&site->box, box, sizeof(*box)) == 0)
			return site;
		if (!largest && has_part_in(site, box))
			largest = site;
	}
	return largest;
}
