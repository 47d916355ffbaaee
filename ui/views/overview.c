/*
 * The Overview gives the verdict, and has four lists under one cursor: the largest sites, the
 * findings, the crowds, and the count of each type.
 */
#include "compare/generated.h"
#include "ui/views/map_places.h"
#include "ui/views/overview_draw.h"
#include "ui/views/site.h"

#define MOST_SITES 5U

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
	if (is_site(view, row))
		return site_place(site_at(view->session, row));
	if (crowd_at(view, row))
		return crowd_row_place(*crowd_at(view, row));
	if (is_type(view, row))
		return g_strdup(type_at(view, row).type);
	return session_uuid(view->session, overview_entity(view, row));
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
