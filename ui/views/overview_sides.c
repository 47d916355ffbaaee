#include "ui/views/overview_sides.h"

#include "base/number.h"
#include "base/text.h"
#include "ui/columns.h"

#define LABEL_CELLS 12

static void describe_world(const struct fork *fork, GString *out)
{
	if (fork->meta.level_name)
		g_string_append_printf(out, "%s · ", fork->meta.level_name);
	g_string_append(out, text_short_id(fork_dimension(fork)));
	if (fork->meta.minecraft)
		g_string_append_printf(out, " · %s", fork->meta.minecraft);
}

static void describe_tick(const struct fork *fork, GString *out)
{
	g_autofree char *time = fork->meta.created_at ? text_time(fork->meta.created_at) : NULL;

	if (fork->meta.has_tick)
		g_string_append_printf(out, "%" G_GINT64_FORMAT "%s", fork->meta.tick,
				       time ? "  " : "");
	if (time)
		g_string_append(out, time);
}

static void describe_entities(const struct fork *fork, GString *out)
{
	g_string_append_printf(out, "%zu of %zu %s", fork->count, fork->type_count,
			       text_plural(fork->type_count, "type", "types"));
	if (fork->meta.storage_order)
		g_string_append(out, ", storage order");
	if (fork->meta.radius > 0)
		g_string_append_printf(out, "  radius %s", number_brief(fork->meta.radius).text);
}

static void describe_hash(const struct fork *fork, GString *out)
{
	if (fork->issue_count)
		g_string_append_printf(out, "%s ✗ %zu %s", fork->order_hash, fork->issue_count,
				       text_plural(fork->issue_count, "issue", "issues"));
	else
		g_string_append_printf(out, "%s ✓ valid", fork->order_hash);
}

static const struct field {
	const char *label;
	void (*describe)(const struct fork *fork, GString *out);
} fields[] = {
	{"world", describe_world},
	{"tick", describe_tick},
	{"entities", describe_entities},
	{"orderHash", describe_hash},
};

static char *field_text(const struct field *field, const struct fork *fork)
{
	GString *text = g_string_new(NULL);

	field->describe(fork, text);
	return g_string_free(text, FALSE);
}

static bool is_bad(const struct field *field, const struct fork *fork)
{
	return field->describe == describe_hash && fork->issue_count;
}

/* Issues keep their line, even if both sides have them. */
static bool is_shared(const struct field *field, const struct session *session)
{
	const struct fork *a = session_fork(session, A), *b = session_fork(session, B);
	g_autofree char *in_a = field_text(field, a);
	g_autofree char *in_b = b ? field_text(field, b) : NULL;

	return b && g_str_equal(in_a, in_b) && !is_bad(field, a);
}

static int count_shared(const struct session *session)
{
	int shared = 0;

	for (size_t i = 0; i < G_N_ELEMENTS(fields); i++)
		shared += is_shared(&fields[i], session);
	return shared;
}

int overview_sides_height(const struct session *session)
{
	int shared = count_shared(session);

	return 1 + (int)G_N_ELEMENTS(fields) - shared + (shared > 0);
}

/* The header has the ticks and the counts, so only the world is spelled out. */
static void draw_shared(const struct session *session, struct pen pen)
{
	const char *separator = "";

	pen_column(&pen, QUIET, 1 - LABEL_CELLS, " the same");
	for (size_t i = 0; i < G_N_ELEMENTS(fields); i++) {
		g_autofree char *text = field_text(&fields[i], session_fork(session, A));

		if (!*text || !is_shared(&fields[i], session))
			continue;
		pen_text(&pen, QUIET, separator);
		if (fields[i].describe == describe_entities)
			pen_text(&pen, PLAIN, "entity count");
		else
			pen_text(&pen, PLAIN,
				 fields[i].describe == describe_world ? text : fields[i].label);
		separator = ", ";
	}
}

void overview_sides_draw(const struct session *session, struct area area)
{
	int sides = session_fork(session, B) ? 2 : 1, width = (area.width - LABEL_CELLS) / sides;
	struct area rule = area_top(&area, 1);
	struct area label = area_left(&rule, LABEL_CELLS);

	area_rule(&label, sides == 2 ? "Sides" : "Fork");
	for (int side = A; side < sides; side++) {
		struct area column = area_left(&rule, side == A ? width : rule.width);
		struct pen pen = area_line(&column);

		pen_end(&pen, QUIET, "─");
		pen_printf(&pen, side_style(side) | BOLD, "%s %s ", side_letter(side),
			   session_label(session, side));
		pen_fill(&pen, QUIET, "─");
	}
	for (size_t i = 0; i < G_N_ELEMENTS(fields); i++) {
		struct pen pen;

		if (is_shared(&fields[i], session))
			continue;
		pen = area_line(&area);
		pen_column(&pen, QUIET, 1 - LABEL_CELLS, " %s", fields[i].label);
		for (int side = A; side < sides; side++) {
			const struct fork *fork = session_fork(session, side);
			g_autofree char *text = field_text(&fields[i], fork);

			pen_column(&pen, is_bad(&fields[i], fork) ? BAD | BOLD : PLAIN, 1 - width,
				   "%s", text);
		}
	}
	if (count_shared(session))
		draw_shared(session, area_line(&area));
}
