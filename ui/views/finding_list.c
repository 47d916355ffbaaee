#include "ui/views/finding_list.h"

#include "base/text.h"
#include "ui/columns.h"
#include "ui/views/entity_pane.h"

#define FEWEST_TITLE_CELLS 6
#define FEWEST_PHRASE_CELLS 26 /* a place that would leave fewer loses its decimals */
#define MORE_CELLS ((int)sizeof(", +10 more") - 1)

static const struct {
	const char *mark;
	unsigned style;
} looks[FINDING_KIND_COUNT] = {
	[FINDING_GONE] = {"−", BAD},
	[FINDING_NEW] = {"+", GOOD},
	[FINDING_CHANGED] = {"~", CHANGED},
	[FINDING_REORDERED] = {"↕", CHANGED},
};

void finding_list_clear(struct finding_list *list)
{
	g_clear_pointer(&list->descriptions, descriptions_free);
	g_clear_pointer(&list->pane, entity_pane_free);
}

void finding_list_reset(struct finding_list *list, const struct view *view)
{
	finding_list_clear(list);
	list->descriptions = descriptions_new(view->app->jobs, view->session);
	list->pane = entity_pane_new(view->app->jobs, view->session);
	list->title_cells = FEWEST_TITLE_CELLS;
}

struct row_entity finding_entity(const struct finding *finding)
{
	return (struct row_entity){{finding->a, finding->b}};
}

void finding_list_prepare(struct finding_list *list, const struct finding *finding, int most)
{
	const struct finding_details *details = descriptions_finding(list->descriptions, finding);

	if (details)
		list->title_cells = MAX(list->title_cells, text_cells(details->title));
	list->title_cells = MIN(list->title_cells, MAX(most, FEWEST_TITLE_CELLS));
}

void finding_draw_mark(const struct finding *finding, struct pen *pen)
{
	pen_printf(pen, looks[finding->kind].style | BOLD, "%s ", looks[finding->kind].mark);
}

void finding_list_draw_title(const struct finding_list *list, const struct finding *finding,
			     const struct session *session, struct pen *pen)
{
	const struct finding_details *details = descriptions_finding(list->descriptions, finding);
	struct row_entity entity = finding_entity(finding);
	enum side side = row_entity_side(entity);
	const char *type = fork_type(session_fork(session, side), entity.index[side]);

	pen_column(pen, details && details->name ? BOLD : PLAIN, -list->title_cells, "%s",
		   details ? details->title : text_short_id(type));
	pen_take(pen, 1);
}

/* The first phrase is always drawn, and a later one only if all of it fits. */
static void draw_phrases(const GArray *phrases, struct pen *pen)
{
	for (guint i = 0; i < phrases->len; i++) {
		const char *text = g_array_index(phrases, struct phrase, i).text;
		int needed = 2 + text_cells(text) + (i + 1 < phrases->len ? MORE_CELLS : 0);

		if (i && needed > pen_room(pen)) {
			if (pen_room(pen) >= MORE_CELLS - 1)
				pen_printf(pen, QUIET, ", +%u more", phrases->len - i);
			else
				pen_text(pen, QUIET, "…");
			return;
		}
		pen_text(pen, QUIET, i ? ", " : "");
		pen_text(pen, i ? PLAIN : CHANGED, text);
	}
}

static void draw_place_at_end(const struct finding_details *details, int kept, struct pen *pen)
{
	const struct record *record = &details->fork->records[details->index];
	int room = pen_room(pen) - kept - 2;
	g_autofree char *blocks = NULL;

	if (text_cells(details->place) <= room) {
		pen_end(pen, QUIET, " %s ", details->place);
	} else if (record->flags & RECORD_HAS_POS) {
		blocks = coordinate_place(record->pos, 0);
		if (text_cells(blocks) <= pen_room(pen) * 3 / 5)
			pen_end(pen, QUIET, " %s ", blocks);
	}
}

void finding_list_draw_change(const struct finding_list *list, const struct finding *finding,
			      bool with_place, struct pen *pen)
{
	const struct finding_details *details = descriptions_finding(list->descriptions, finding);
	const char *word = finding_kind_word(finding->kind);
	bool has_phrases = details && details->phrases->len;

	if (details && has_phrases && with_place)
		draw_place_at_end(details, FEWEST_PHRASE_CELLS, pen);
	else if (details && !has_phrases)
		draw_place_at_end(details, text_cells(word), pen);
	if (has_phrases)
		draw_phrases(details->phrases, pen);
	else
		pen_text(pen, looks[finding->kind].style, word);
}

void finding_list_draw_pane(struct finding_list *list, const struct finding *finding,
			    struct area *body)
{
	struct area area = entity_pane_take_area(body);
	const struct finding_details *details = descriptions_finding(list->descriptions, finding);

	if (area.width)
		entity_pane_draw(list->pane, finding_entity(finding),
				 details ? details->title : NULL, details ? details->phrases : NULL,
				 area);
}

char *finding_list_path(const struct finding_list *list, const struct finding *finding)
{
	const struct finding_details *details = descriptions_finding(list->descriptions, finding);

	for (guint i = 0; details && i < details->phrases->len; i++)
		if (g_array_index(details->phrases, struct phrase, i).path)
			return g_strdup(g_array_index(details->phrases, struct phrase, i).path);
	return NULL;
}
