#include "ui/views/crowd_rows.h"

#include "anvil/save.h"
#include "base/text.h"

#define COUNT_CELLS 8

/* Returns how many of a chunk's entities are in the blocks among `rows`. */
static size_t already_named(const struct crowd_rows *rows, const struct crowd *chunk)
{
	size_t named = 0;

	for (size_t i = 0; i < rows->count; i++) {
		const struct crowd *crowd = rows->rows[i].crowd;

		if (g_str_equal(crowd->dimension, chunk->dimension) &&
		    crowd->chunk[0] == chunk->chunk[0] && crowd->chunk[1] == chunk->chunk[1])
			named += crowd->entities;
	}
	return named;
}

struct crowd_rows crowd_rows_pick(const struct crowds *crowds)
{
	struct crowd_rows rows = {0};
	size_t most = CROWD_ROWS_OF_A_KIND;

	if (!crowds)
		return rows;
	for (size_t i = 0; i < crowds->block_count && rows.count < most; i++)
		if (crowds->blocks[i].crowded)
			rows.rows[rows.count++] = (struct crowd_row){&crowds->blocks[i], false};
	most += rows.count;
	for (size_t i = 0; i < crowds->chunk_count && rows.count < most; i++) {
		const struct crowd *chunk = &crowds->chunks[i];

		if (chunk->entities >= CROWDED_CHUNK + already_named(&rows, chunk))
			rows.rows[rows.count++] = (struct crowd_row){chunk, true};
	}
	return rows;
}

char *crowd_row_place(struct crowd_row row)
{
	const struct crowd *crowd = row.crowd;
	g_autofree char *dimension = text_full_id(crowd->dimension);
	GString *place = g_string_new(NULL);

	if (row.is_chunk)
		g_string_printf(place, "chunk %d,%d", crowd->chunk[0], crowd->chunk[1]);
	else
		g_string_printf(place, "block %d %d %d", crowd->block[0], crowd->block[1],
				crowd->block[2]);
	if (!g_str_equal(dimension, SAVE_OVERWORLD))
		g_string_append_printf(place, " in %s", text_short_id(dimension));
	return g_string_free(place, FALSE);
}

void crowd_row_draw(const struct crowd_rows *rows, size_t index, struct pen *pen)
{
	const struct crowd *crowd = rows->rows[index].crowd;
	g_autofree char *place = crowd_row_place(rows->rows[index]);
	int place_cells = 0;

	for (size_t i = 0; i < rows->count; i++) {
		g_autofree char *other = crowd_row_place(rows->rows[i]);

		place_cells = MAX(place_cells, text_cells(other));
	}
	pen_column(pen, BOLD, COUNT_CELLS, "%zu", crowd->entities);
	pen_column(pen, PLAIN, -place_cells - (int)sizeof("in "), "in %s", place);
	if (crowd->of_type == crowd->entities)
		pen_printf(pen, QUIET, "all %s", text_short_id(crowd->type));
	else
		pen_printf(pen, QUIET, "%zu %s", crowd->of_type, text_short_id(crowd->type));
}
