#include "ui/views/overview_draw.h"

#include "base/text.h"
#include "ui/views/overview_items.h"
#include "ui/views/overview_sides.h"
#include "ui/views/overview_verdict.h"

#define FEWEST_LIST_LINES 8 /* the sides are left out if they would leave the lists fewer */
#define FEWEST_LINES_WITH_ITEMS 6

void overview_draw_row(const struct view *view, size_t row, struct pen *pen)
{
	const struct overview *overview = view->state;
	const struct session *session = view->session;
	const struct finding *finding = finding_at(view, row);

	if (is_site(view, row)) {
		site_row_draw(site_at(session, row), overview->site_columns, pen);
		return;
	}
	if (crowd_at(view, row)) {
		crowd_row_draw(&overview->crowds, row - first_crowd(view), pen);
		return;
	}
	if (!finding) {
		histogram_draw(&overview->histogram, type_at(view, row),
			       session_comparison(session) ? 0 : session_fork(session, A)->count,
			       pen);
		return;
	}
	finding_draw_mark(finding, pen);
	finding_list_draw_title(&overview->list, finding, session, pen);
	finding_list_draw_change(&overview->list, finding, true, pen);
}

/* The sites get a third of `body` if there are findings, and otherwise up to two thirds. */
static void draw_sites(struct view *view, struct area *body)
{
	struct overview *overview = view->state;
	size_t all = site_count(view->session);
	int room = MAX(body->height * (finding_count(view) ? 1 : 2) / 3, 2);
	struct area area = area_top(body, MIN(room, (int)overview->sites + 1));
	g_autofree char *title = g_strdup_printf("%zu %s%s", all, text_plural(all, "site", "sites"),
						 all > 1 ? ", the largest first" : "");

	area_rule(&area, title);
	overview->sections[SITES] = (struct view_section){.area = area, .end = overview->sites};
	view_draw_section(view, &overview->sections[SITES]);
}

/* The findings get two thirds of `body`, and whatever the lists below do not need. */
static void draw_findings(struct view *view, struct area *body)
{
	struct overview *overview = view->state;
	size_t count = finding_count(view), first = first_finding(view), page = body->height;
	size_t near = finding_at(view, view->cursor) ? view->cursor - first : 0;
	int crowd_lines = overview->crowds.count ? (int)overview->crowds.count + 1 : 0;
	int room = MAX(body->height * 2 / 3,
		       body->height - 1 - (int)overview->types->len - crowd_lines);
	struct area area = area_top(body, MIN((size_t)MAX(room, 2), count + 1));
	g_autofree char *title =
		g_strdup_printf("%zu %s", count, text_plural(count, "finding", "findings"));

	for (size_t row = near - MIN(near, page); row < MIN(near + page, count); row++)
		finding_list_prepare(&overview->list, finding_at(view, first + row),
				     area.width * 7 / 20);
	area_rule(&area, title);
	overview->sections[FINDINGS] =
		(struct view_section){.area = area, .first = first, .end = first + count};
	view_draw_section(view, &overview->sections[FINDINGS]);
}

/* The crowds get at most half of `body`. */
static void draw_crowds(struct view *view, struct area *body)
{
	struct overview *overview = view->state;
	struct area area =
		area_top(body, MIN(MAX(body->height / 2, 2), (int)overview->crowds.count + 1));

	area_rule(&area, session_comparison(view->session) ? "Crowds in B" : "Crowds");
	overview->sections[CROWDS] = (struct view_section){
		.area = area, .first = first_crowd(view), .end = first_type(view)};
	view_draw_section(view, &overview->sections[CROWDS]);
}

static void draw_types(struct view *view, struct area area)
{
	struct overview *overview = view->state;

	area_rule(&area, session_comparison(view->session) ? "Types, A beside B" : "Types");
	overview->sections[TYPES] = (struct view_section){
		.area = area, .first = first_type(view), .end = overview_row_count(view)};
	if (overview->types->len)
		view_draw_section(view, &overview->sections[TYPES]);
	else if (overview->sites)
		area_paragraph(&area, QUIET, "No entities.");
	else
		view_draw_rows(view, area, "No entities.");
}

static void draw_status(const struct view *view, struct pen *status)
{
	size_t row = view_row(view), findings = finding_count(view);

	if (finding_at(view, row)) {
		g_autofree char *uuid = session_uuid(view->session, view_entity(view, row));

		pen_end(status, QUIET, " finding %zu of %zu ", row - first_finding(view) + 1,
			findings);
		pen_printf(status, QUIET, " %s", uuid);
		return;
	}
	if (is_site(view, row))
		pen_end(status, QUIET, " site %zu of %zu ", row + 1, site_count(view->session));
	else if (crowd_at(view, row))
		pen_end(status, QUIET, " %s shows it on the Map ", KEY_FOR(OVERVIEW, OPEN));
	else if (row != NO_ROW)
		pen_end(status, QUIET, " type %zu of %zu ", row - first_type(view) + 1,
			overview_row_count(view) - first_type(view));
	pen_printf(status, QUIET, " %s", session_fork(view->session, A)->dir);
}

void overview_draw(struct view *view, struct area body, struct pen *status)
{
	struct overview *overview = view->state;
	const struct session *session = view->session;
	const struct finding *finding = finding_at(view, view_row(view));
	int sides = overview_sides_height(session);
	int items = session_matches(session) ? 0 : overview_items_height(session, body.width);

	memset(overview->sections, 0, sizeof(overview->sections));
	if (finding_count(view))
		finding_list_draw_pane(&overview->list,
				       finding ? finding : finding_at(view, first_finding(view)),
				       &body);
	if (session_comparison(session) && body.height >= FEWEST_LIST_LINES)
		overview_verdict_draw(session, &body);
	if (body.height - sides - items >= FEWEST_LIST_LINES + (int)overview->sites)
		overview_sides_draw(session, first_crowd(view) ? area_bottom(&body, sides)
							       : area_top(&body, sides));
	if (overview->sites)
		draw_sites(view, &body);
	if (items && body.height >= FEWEST_LINES_WITH_ITEMS)
		overview_items_draw(session, area_top(&body, MIN(items, body.height / 2)));
	if (finding_count(view))
		draw_findings(view, &body);
	if (overview->crowds.count)
		draw_crowds(view, &body);
	draw_types(view, body);
	draw_status(view, status);
	descriptions_fetch(overview->list.descriptions);
}
