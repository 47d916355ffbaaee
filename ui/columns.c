#include "ui/columns.h"

#include <string.h>

#include "base/coordinate.h"
#include "base/text.h"

#define SHORT_UUID 8
#define NARROW_TYPE 11
#define WIDE_TYPE 24
#define NAME_CELLS 16
#define MOST_DIGITS 6
#define NARROW_POS 11
#define WIDE_POS 29

const char *side_letter(enum side side)
{
	return side == A ? "A" : "B";
}

unsigned side_style(enum side side)
{
	return side == A ? SIDE_A : SIDE_B;
}

int index_cells(size_t count)
{
	int cells = 1;

	for (; count >= 10; count /= 10)
		cells++;
	return cells;
}

struct record_columns record_columns(const struct session *session, int room, bool with_pos)
{
	struct record_columns columns = {.uuid = SHORT_UUID};
	int longest = 4;

	for (int side = A; side <= B && session_fork(session, side); side++) {
		const struct fork *fork = session_fork(session, side);

		columns.index = MAX(columns.index, index_cells(fork->count));
		for (size_t i = 0; i < fork->type_count && longest < WIDE_TYPE; i++) {
			int length = (int)strlen(text_short_id(fork->types[i].name));

			longest = CLAMP(length, longest, WIDE_TYPE);
		}
	}
	room -= columns.index + columns.uuid + 3;
	columns.type = MIN(longest, NARROW_TYPE);
	if (with_pos && room > columns.type + NARROW_POS) {
		int spare = room - columns.type - NARROW_POS - 1;

		columns.pos = MIN(NARROW_POS + MAX(spare / 2, spare - (longest - columns.type)),
				  WIDE_POS);
		room -= columns.pos + 1;
	}
	columns.type = CLAMP(room, 1, longest + NAME_CELLS);
	if (room - columns.type >= UUID_LENGTH - SHORT_UUID)
		columns.uuid = UUID_LENGTH;
	return columns;
}

void draw_record_titles(struct pen *pen, struct record_columns columns, const char *title,
			unsigned style)
{
	pen_column(pen, QUIET, columns.index, "#");
	pen_column(pen, style, -columns.uuid, "%s", title);
	pen_column(pen, QUIET, -columns.type, "type");
	if (columns.pos)
		pen_column(pen, QUIET, columns.pos, "position");
}

static double floored(double value, int decimals)
{
	return g_ascii_strtod(coordinate_text(value, decimals).text, NULL);
}

/* The numbers are aligned if that fits, and are otherwise those of the block. */
static char *position_text(const struct record *record, int width)
{
	int each = (width - 2) / 3, decimals = CLAMP(each - 5, 0, 3);
	const double *pos = record->pos;
	g_autofree char *aligned = NULL;

	if (!(record->flags & RECORD_HAS_POS))
		return g_strdup("?");
	aligned = g_strdup_printf("%*.*f %*.*f %*.*f", each, decimals, floored(pos[0], decimals),
				  each, decimals, floored(pos[1], decimals), each, decimals,
				  floored(pos[2], decimals));
	return (int)strlen(aligned) <= width ? g_steal_pointer(&aligned) : coordinate_place(pos, 0);
}

void draw_record(struct pen *pen, struct record_columns columns, const struct fork *fork,
		 size_t index, const char *title, unsigned style)
{
	unsigned quiet = style == PLAIN ? QUIET : style;
	struct pen rest;

	pen_column(pen, quiet, columns.index, "%zu", index);
	rest = pen_take(pen, columns.uuid + columns.type + 2 + (columns.pos ? columns.pos + 1 : 0));
	if (columns.pos) {
		g_autofree char *position = position_text(&fork->records[index], columns.pos);

		if ((int)strlen(position) + 2 <= pen_room(&rest))
			pen_end(&rest, quiet, " %s ", position);
	}
	pen_column(&rest, style, -columns.uuid, "%.*s", columns.uuid, FORK_UUID(fork, index));
	pen_text(&rest, style, title);
}

void draw_place(struct pen *pen, unsigned style, const double pos[3])
{
	for (int decimals = MOST_DIGITS; decimals >= 0; decimals--) {
		g_autofree char *text = coordinate_place(pos, decimals);

		if ((int)strlen(text) <= pen_room(pen)) {
			pen_text(pen, style, text);
			return;
		}
	}
	pen_text(pen, style, "…");
}

void draw_velocity(struct pen *pen, unsigned style, const double velocity[3])
{
	char text[3 * G_ASCII_DTOSTR_BUF_SIZE];
	int digits = MOST_DIGITS;

	while (g_snprintf(text, sizeof(text), "%.*g %.*g %.*g", digits, velocity[0] + 0.0, digits,
			  velocity[1] + 0.0, digits, velocity[2] + 0.0) > pen_room(pen) &&
	       digits > 1)
		digits--;
	pen_text(pen, style, text);
}

void draw_number(struct pen *pen, unsigned style, int width, double value)
{
	char text[G_ASCII_DTOSTR_BUF_SIZE];
	int digits =
		MAX(MOST_DIGITS, MIN(g_snprintf(text, sizeof(text), "%.0f", value), ABS(width)));

	while (g_snprintf(text, sizeof(text), "%.*g", digits, value + 0.0) > ABS(width) &&
	       digits > 1)
		digits--;
	pen_column(pen, style, width, "%s", text);
}

void draw_progress(struct pen *pen, unsigned style, double fraction)
{
	struct pen done = pen_take(pen, (int)(pen_room(pen) * fraction));

	pen_fill(&done, style | BOLD, "━");
	pen_fill(pen, QUIET, "─");
}

unsigned result_style(enum diff_result result)
{
	static const unsigned styles[] = {[DIFF_IDENTICAL] = GOOD,
					  [DIFF_UNDECIDED] = PLAIN,
					  [DIFF_INCOMPLETE] = BAD,
					  [DIFF_DIFFERENT] = CHANGED,
					  [DIFF_INVALID] = BAD};

	return styles[result];
}

char *chunk_describe(const struct changed_chunk *chunk)
{
	const struct chunk_tally *tally = &chunk->tally;

	if (chunk->generated)
		return g_strdup("generated");
	if (!chunk->in[A] || !chunk->in[B])
		return g_strdup(chunk->in[A] ? "only in A" : "only in B");
	return g_strdup_printf("%u %s, %u block %s", tally->blocks,
			       text_plural(tally->blocks, "block", "blocks"), tally->block_entities,
			       text_plural(tally->block_entities, "entity", "entities"));
}

void draw_summary(struct pen *pen, const struct comparison *comparison)
{
	const struct {
		size_t count;
		const char *what;
	} parts[] = {
		{comparison->reordered_count, "reordered"},
		{comparison->changed_count, "changed"},
		{comparison->only_in_a, "only in A"},
		{comparison->only_in_b, "only in B"},
	};

	for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
		pen_text(pen, QUIET, i ? " · " : " ");
		pen_printf(pen, parts[i].count ? BOLD : QUIET, "%zu", parts[i].count);
		pen_printf(pen, parts[i].count ? PLAIN : QUIET, " %s", parts[i].what);
	}
}

#define FEWEST_NAME_CELLS 8

void histogram_add(struct histogram *histogram, struct count_row row)
{
	histogram->name_cells = MAX(histogram->name_cells, (int)strlen(row.type));
	histogram->largest = MAX(histogram->largest, MAX(row.a, row.b));
}

/* Names are counted as spelled, so the namespace is shown, but quietly. */
static void draw_name(const struct histogram *histogram, const char *name, struct pen *pen)
{
	int wanted = MAX(histogram->name_cells, FEWEST_NAME_CELLS);
	int cells = MIN(wanted, pen_room(pen) * 2 / 5);
	struct pen column = pen_take(pen, cells + 1);
	const char *path = text_short_id(name);

	if (path != name)
		pen_text(&column, QUIET, wanted <= cells ? "minecraft:" : ":");
	pen_text(&column, PLAIN, path);
}

void histogram_draw(const struct histogram *histogram, struct count_row row, size_t total,
		    struct pen *pen)
{
	int sides = total ? 1 : 2, cells = index_cells(histogram->largest) + 1, bar;
	bool differs = !total && row.a != row.b;

	draw_name(histogram, row.type, pen);
	if (total)
		pen_end(pen, QUIET, "%5.1f%% ", 100.0 * row.a / total);
	else if (differs)
		pen_end(pen, CHANGED | BOLD, "%+*zd ", cells, (gssize)(row.b - row.a));
	else
		pen_end(pen, PLAIN, "%*s ", cells, "");
	bar = pen_room(pen) / sides - cells - 2;
	for (int side = A; side < sides; side++) {
		size_t count = side == A ? row.a : row.b;

		pen_column(pen, differs ? CHANGED | BOLD : PLAIN, cells, "%zu", count);
		pen_bar(pen, side_style(side), bar, (double)count / MAX(histogram->largest, 1));
	}
}
