/*
 * The Overview gives the verdict, and has four lists under one cursor: the largest sites, the
 * findings, the crowds, and the count of each type.
 */
#include "base/text.h"
#include "compare/generated.h"
#include "ui/views/crowd_rows.h"
#include "ui/views/finding_list.h"
#include "ui/views/map_places.h"
#include "ui/views/overview_items.h"
#include "ui/views/overview_sides.h"
#include "ui/views/overview_verdict.h"
#include "ui/views/site.h"
#include "ui/views/site_row.h"
#include "ui/views/views.h"

#define FEWEST_LIST_LINES 8 /* the sides are left out if they would leave the lists fewer */
#define FEWEST_LINES_WITH_ITEMS 6
#define MOST_SITES 5U

enum list {
	SITES,
	FINDINGS,
	CROWDS,
	TYPES,
	LIST_COUNT
};

struct overview {
	size_t sites;	  /* how many of the largest are listed */
	bool has_blocks;  /* the rows were listed after the blocks came in */
	bool wants_sites; /* a cursor on the first row goes to the sites when they come in */
	struct site_columns site_columns;
	GPtrArray *findings; /* those that the filter keeps; borrowed from the comparison */
	struct crowd_rows crowds;
	GArray *types; /* of struct count_row, counted under the filter */
	struct histogram histogram;
	struct finding_list list;
	struct view_section sections[LIST_COUNT]; /* as last drawn */
};

static size_t finding_count(const struct view *view)
{
	const struct overview *overview = view->state;

	return overview->findings ? overview->findings->len : 0;
}

static size_t first_finding(const struct view *view)
{
	return ((const struct overview *)view->state)->sites;
}

static size_t first_crowd(const struct view *view)
{
	return first_finding(view) + finding_count(view);
}

static size_t first_type(const struct view *view)
{
	return first_crowd(view) + ((const struct overview *)view->state)->crowds.count;
}

/* Returns NULL for any other kind of row. */
static const struct crowd_row *crowd_at(const struct view *view, size_t row)
{
	const struct overview *overview = view->state;

	if (row < first_crowd(view) || row >= first_type(view))
		return NULL;
	return &overview->crowds.rows[row - first_crowd(view)];
}

static bool is_site(const struct view *view, size_t row)
{
	return row < first_finding(view);
}

static bool is_type(const struct view *view, size_t row)
{
	return row != NO_ROW && row >= first_type(view);
}

static size_t overview_row_count(const struct view *view)
{
	const struct overview *overview = view->state;

	return first_type(view) + (overview->types ? overview->types->len : 0);
}

/* Returns NULL for any other kind of row, and for NO_ROW. */
static const struct finding *finding_at(const struct view *view, size_t row)
{
	const struct overview *overview = view->state;

	if (is_site(view, row) || row >= first_crowd(view))
		return NULL;
	return overview->findings->pdata[row - first_finding(view)];
}

static struct count_row type_at(const struct view *view, size_t row)
{
	const struct overview *overview = view->state;

	return g_array_index(overview->types, struct count_row, row - first_type(view));
}

static void clear_rows(struct overview *overview)
{
	g_clear_pointer(&overview->findings, g_ptr_array_unref);
	g_clear_pointer(&overview->types, g_array_unref);
}

static void overview_clear(struct view *view)
{
	clear_rows(view->state);
	finding_list_clear(&((struct overview *)view->state)->list);
}

/* Maps each type's name to its count on this side. */
static GHashTable *count_types(const struct session *session, enum side side)
{
	GHashTable *counts = g_hash_table_new(g_str_hash, g_str_equal);
	const struct fork *fork = session_fork(session, side);

	for (size_t i = 0; fork && i < fork->type_count; i++)
		g_hash_table_insert(
			counts, (char *)fork->types[i].name,
			GSIZE_TO_POINTER(session_matches(session)
						 ? session_matches(session)->by_type[side][i]
						 : fork->types[i].count));
	return counts;
}

static void list_types(struct overview *overview, const struct session *session)
{
	const struct comparison *comparison = session_comparison(session);
	const struct fork *fork = session_fork(session, A);
	g_autoptr(GHashTable) a = count_types(session, A);
	g_autoptr(GHashTable) b = count_types(session, B);

	overview->types = g_array_new(FALSE, FALSE, sizeof(struct count_row));
	overview->histogram = (struct histogram){0};
	for (size_t i = 0; i < (comparison ? comparison->count_rows : fork->type_count); i++) {
		const char *type = comparison ? comparison->counts[i].type : fork->types[i].name;
		struct count_row row = {.type = type,
					.a = GPOINTER_TO_SIZE(g_hash_table_lookup(a, type)),
					.b = GPOINTER_TO_SIZE(g_hash_table_lookup(b, type))};

		if (!row.a && !row.b)
			continue;
		g_array_append_val(overview->types, row);
		histogram_add(&overview->histogram, row);
	}
	if (comparison)
		g_array_sort(overview->types, count_row_compare);
}

static void list_rows(struct view *view)
{
	struct overview *overview = view->state;
	const struct comparison *comparison = session_comparison(view->session);
	const struct matches *matches = session_matches(view->session);
	g_autoptr(GPtrArray) findings = NULL;

	clear_rows(overview);
	/* The filter is about entities here, so sites and crowds make way for what it keeps. */
	overview->sites = matches ? 0 : MIN(site_count(view->session), MOST_SITES);
	overview->site_columns = (struct site_columns){0};
	for (size_t i = 0; i < overview->sites; i++)
		site_columns_fit(&overview->site_columns, site_at(view->session, i));
	overview->has_blocks = session_blocks(view->session);
	overview->findings = g_ptr_array_new();
	if (comparison)
		findings = generated_findings_last(comparison, session_blocks(view->session), NULL);
	for (guint i = 0; findings && i < findings->len; i++)
		if (!matches || matches_entity(matches, finding_entity(findings->pdata[i])))
			g_ptr_array_add(overview->findings, findings->pdata[i]);
	overview->crowds = crowd_rows_pick(matches ? NULL : session_crowds(view->session));
	list_types(overview, view->session);
}

static void overview_reset(struct view *view)
{
	struct overview *overview = view->state;
	struct anchor *anchor = &view->anchor;
	size_t earlier_sites = overview->sites, earlier_crowd = first_crowd(view);

	overview->wants_sites = !anchor->set || anchor->row < earlier_sites;
	finding_list_reset(&overview->list, view);
	list_rows(view);
	/* The rows below the sites and the findings move as those lists grow or shrink. */
	if (!overview->wants_sites && anchor->row != NO_ROW) {
		if (anchor->row && anchor->row >= earlier_crowd)
			anchor->row = anchor->row - earlier_crowd + first_crowd(view);
		else
			anchor->row = anchor->row - earlier_sites + overview->sites;
	}
	view_go_to(view, 0);
}

/*
 * This also runs when the sites come in. The cursor stays on its finding or its type, and goes to
 * the top if that is now hidden, or if it was only waiting there for the sites.
 */
static void overview_apply_filter(struct view *view)
{
	struct overview *overview = view->state;
	size_t row = view_row(view), found = 0;
	const struct finding *finding = finding_at(view, row);
	const char *type = is_type(view, row) ? type_at(view, row).type : NULL;
	bool was_at_top = row == 0;
	bool blocks_came = !overview->has_blocks && session_blocks(view->session);

	list_rows(view);
	if (was_at_top && overview->wants_sites && (overview->sites || blocks_came)) {
		overview->wants_sites = false;
		view_go_to(view, 0);
		return;
	}
	for (row = first_finding(view); row < overview_row_count(view); row++)
		if (finding_at(view, row) ? finding_at(view, row) == finding
					  : is_type(view, row) && type_at(view, row).type == type)
			found = row;
	view_go_to(view, found);
}

static struct row_entity overview_entity(const struct view *view, size_t row)
{
	return finding_at(view, row) ? finding_entity(finding_at(view, row)) : NO_ENTITY;
}

static void overview_row_text(const struct view *view, size_t row, GString *out)
{
	if (is_site(view, row))
		site_row_text(site_at(view->session, row), out);
	else if (crowd_at(view, row))
		g_string_append(out, crowd_at(view, row)->crowd->type);
	else if (is_type(view, row))
		g_string_append(out, type_at(view, row).type);
}

static bool overview_differs(const struct view *view, size_t row)
{
	if (crowd_at(view, row))
		return false;
	return !is_type(view, row) ||
	       (session_comparison(view->session) && type_at(view, row).a != type_at(view, row).b);
}

static void overview_draw_row(const struct view *view, size_t row, struct pen *pen)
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
	struct row_entity entity = view_entity(view, row);
	enum side side = row_entity_side(entity);

	if (finding_at(view, row)) {
		pen_end(status, QUIET, " finding %zu of %zu ", row - first_finding(view) + 1,
			findings);
		pen_printf(status, QUIET, " %s",
			   FORK_UUID(session_fork(view->session, side), entity.index[side]));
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

static void overview_draw(struct view *view, struct area body, struct pen *status)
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

static const enum action *overview_hints(const struct view *view)
{
	static const enum action with_findings[] = {ACTION_OPEN,   ACTION_NEXT_LIST, ACTION_IGNORE,
						    ACTION_FILTER, ACTION_NEXT_VIEW, ACTION_OPTIONS,
						    ACTION_NONE};
	static const enum action without[] = {ACTION_NEXT_VIEW, ACTION_OPEN,   ACTION_FILTER,
					      ACTION_OPTIONS,	ACTION_BROWSE, ACTION_RELOAD,
					      ACTION_NONE};

	return finding_count(view) ? with_findings : without;
}

/* Returns the first row of the list after that of `row`, wrapping around. */
static size_t next_list(const struct view *view, size_t row)
{
	const size_t firsts[] = {first_finding(view), first_crowd(view), first_type(view)};

	for (size_t i = 0; i < G_N_ELEMENTS(firsts); i++)
		if (firsts[i] > row && firsts[i] < overview_row_count(view))
			return firsts[i];
	return 0;
}

static bool overview_act(struct view *view, enum action action)
{
	size_t row = view_row(view);
	g_autoptr(query_t) query = NULL;

	if (action == ACTION_NEXT_LIST) {
		view_go_to(view, next_list(view, row));
		return true;
	}
	if (action == ACTION_OPEN && crowd_at(view, row)) {
		const struct crowd *crowd = crowd_at(view, row)->crowd;

		map_show_in(view->app, crowd->dimension, crowd->block[0] + 0.5,
			    crowd->block[2] + 0.5);
		return true;
	}
	if (action == ACTION_OPEN && is_site(view, row)) {
		site_open(view->app, site_at(view->session, row));
		return true;
	}
	if (action != ACTION_OPEN || row == NO_ROW || finding_at(view, row))
		return false;
	query = query_for_type(type_at(view, row).type);
	session_set_filter(view->session, query);
	app_show(view->app, &order_view);
	return true;
}

static bool overview_click(struct view *view, int x, int y)
{
	const struct overview *overview = view->state;

	for (enum list list = 0; list < LIST_COUNT; list++)
		if (view_click_section(view, &overview->sections[list], x, y))
			return true;
	return false;
}

static char *overview_copy(const struct view *view, size_t row)
{
	struct row_entity entity = overview_entity(view, row);
	enum side side = row_entity_side(entity);

	if (is_site(view, row))
		return site_place(site_at(view->session, row));
	if (crowd_at(view, row))
		return crowd_row_place(*crowd_at(view, row));
	if (is_type(view, row))
		return g_strdup(type_at(view, row).type);
	return g_strdup(FORK_UUID(session_fork(view->session, side), entity.index[side]));
}

static char *overview_path(const struct view *view, size_t row)
{
	const struct overview *overview = view->state;

	return finding_at(view, row) ? finding_list_path(&overview->list, finding_at(view, row))
				     : NULL;
}

const struct view_ops overview_view = {
	.title = "Overview",
	.key = TAB_OVERVIEW,
	.state_size = sizeof(struct overview),
	.scope = SCOPE_OVERVIEW,
	.reset = overview_reset,
	.apply_filter = overview_apply_filter,
	.clear = overview_clear,
	.row_count = overview_row_count,
	.entity = overview_entity,
	.row_text = overview_row_text,
	.differs = overview_differs,
	.draw = overview_draw,
	.draw_row = overview_draw_row,
	.hints = overview_hints,
	.act = overview_act,
	.click = overview_click,
	.copy = overview_copy,
	.path = overview_path,
};
