#include "ui/views/overview_verdict.h"

#include <string.h>

#include "base/text.h"
#include "ui/views/views.h"

#define MOST_LISTED 2U /* of the unread files */
#define MARK_CELLS 3
#define SENTENCE_LINES 2

/* `view_key` is that of the view that has the details. */
static void draw_part(struct diff_part part, char view_key, struct area *area)
{
	static const char *const marks[] = {[DIFF_IDENTICAL] = "✓",
					    [DIFF_UNDECIDED] = "·",
					    [DIFF_INCOMPLETE] = "!",
					    [DIFF_DIFFERENT] = "≠",
					    [DIFF_INVALID] = "✗"};
	bool has_details = part.result != DIFF_IDENTICAL && part.result != DIFF_INCOMPLETE;
	g_autofree char *sentence = g_strconcat(part.sentence, ".", NULL);
	g_autoptr(GPtrArray) lines = text_wrap(sentence, area->width - MARK_CELLS, SENTENCE_LINES);
	struct pen pen = {0};

	for (guint i = 0; i < lines->len; i++) {
		pen = area_line(area);
		pen_printf(&pen, result_style(part.result) | BOLD, " %s %s",
			   i ? " " : marks[part.result], (const char *)lines->pdata[i]);
	}
	if (has_details && pen_room(&pen) >= (int)strlen(" See 6."))
		pen_printf(&pen, QUIET, " See %c.", view_key);
}

/* This tells a change that all entities share from one that stands out. */
static void draw_paths(const struct comparison *comparison, struct pen pen)
{
	pen_text(&pen, QUIET, "   NBT");
	for (size_t i = 0; i < comparison->path_count && pen_room(&pen) > 0; i++) {
		pen_printf(&pen, PLAIN, " %s", comparison->paths[i].path);
		pen_printf(&pen, QUIET, " ×%zu ", comparison->paths[i].entities);
	}
}

void overview_verdict_draw(const struct session *session, struct area *area)
{
	const struct diff_verdict *verdict = session_verdict(session);
	const struct comparison *comparison = session_comparison(session);
	struct pen pen;

	area_rule(area, "Verdict");
	if (!g_str_equal(verdict->line, verdict->word)) {
		pen = area_line(area);
		pen_printf(&pen, result_style(verdict->result) | BOLD, " %s", verdict->line);
	}
	if (verdict->entities.sentence) {
		const struct view_ops *details =
			comparison->first_divergence != NO_INDEX ? &order_view : &deltas_view;

		if (verdict->entities.result == DIFF_INVALID)
			details = &issues_view;
		draw_part(verdict->entities, details->key, area);
	}
	if (verdict->entities.sentence && comparison->finding_count) {
		pen = area_line(area);
		pen_take(&pen, 2);
		draw_summary(&pen, comparison);
	}
	if (comparison->path_count && comparison->nbt_count > 1)
		draw_paths(comparison, area_line(area));
	if (verdict->blocks.sentence)
		draw_part(verdict->blocks, blocks_view.key, area);
	for (guint i = 0; i < MIN(verdict->unread->len, MOST_LISTED); i++) {
		pen = area_line(area);
		pen_printf(&pen, BAD, "   Not read: %s", (const char *)verdict->unread->pdata[i]);
	}
	if (verdict->result == DIFF_IDENTICAL && verdict->never_read) {
		g_autofree char *text = g_strdup_printf("Never read: %s.", verdict->never_read);
		struct area lines = area_top(area, 2);

		area_left(&lines, 2);
		area_paragraph(&lines, QUIET, text);
	}
}
