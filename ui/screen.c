#include "ui/screen.h"

#include <inttypes.h>
#include <string.h>

#include "base/text.h"
#include "ui/columns.h"
#include "ui/session/labels.h"

/* Below this height only the view and the footer are drawn. */
#define FULL_HEIGHT 8
#define TABS_LINE 1
#define LABEL_CELLS 8
/* With less room than this, the header leaves all of it to the two sides. */
#define ROOM_FOR_PROGRAM_NAME 44
/* A longer ignored path is counted in the header, not named. */
#define IGNORED_CELLS 14

static void draw_verdict(const struct fork *a, const struct diff_verdict *verdict, struct pen *pen)
{
	if (!verdict) {
		pen_end(pen, (a->issue_count ? BAD : GOOD) | BOLD | REVERSE, " %s ",
			fork_validity(a, "VALID"));
		return;
	}
	pen_end(pen, result_style(verdict->result) | BOLD | REVERSE, " %s ", verdict->word);
	if (verdict->cause)
		pen_end(pen, PLAIN, " %s ", verdict->cause);
}

static void draw_ignored(const struct comparison *comparison, struct pen *pen)
{
	char **paths = comparison->options.ignore;
	unsigned count = paths ? g_strv_length(paths) : 0;

	if (count == 1 && text_cells(paths[0]) <= IGNORED_CELLS)
		pen_end(pen, CHANGED | BOLD, " %s ignored ", paths[0]);
	else if (count)
		pen_end(pen, CHANGED | BOLD, " %u %s ignored ", count,
			text_plural(count, "path", "paths"));
}

static void draw_side(const struct session *session, enum side side, struct pen *pen, int room)
{
	const struct fork *fork = session_fork(session, side);
	const char *label = session_label(session, side);
	g_autofree char *shown = NULL;
	g_autoptr(GString) details = g_string_new(NULL);
	int name_cells = text_cells(label);

	g_string_printf(details, " %zu", fork->count);
	if (fork->meta.has_tick && name_cells + (int)details->len + 12 < room)
		g_string_append_printf(details, " @%" G_GINT64_FORMAT, fork->meta.tick);
	/* The label matters more than the count, and of a run the step says more. */
	if (session_shows_frames(session) ||
	    MIN(name_cells, LABEL_CELLS) + (int)details->len + 5 > room)
		g_string_truncate(details, 0);
	name_cells = MAX(MIN(name_cells, room - (int)details->len - 5), 1);
	shown = label_shorten(label, session_label(session, !side), name_cells);
	pen_printf(pen, side_style(side) | BOLD, "  %s ", side_letter(side));
	pen_column(pen, BOLD, -name_cells, "%s", shown);
	pen_text(pen, QUIET, details->str);
}

static bool names_selection(const struct diff_verdict *verdict)
{
	return verdict && verdict->cause && strstr(verdict->cause, "select");
}

static void draw_step(const struct app *app, struct pen *pen)
{
	const struct timeline *timeline = session_timeline(app->session);

	pen_end(pen, result_style(timeline->result) | BOLD | REVERSE, " %s ", timeline->brief);
	pen_end(pen, PLAIN, " of %" PRId64 "%s  ", timeline_last_step(timeline),
		timeline_is_unfinished(timeline) ? " so far" : "");
	pen_end(pen, BOLD, " %sstep %" PRId64, app->playing ? "▸ " : "",
		session_step(app->session));
}

static void draw_header(const struct app *app, struct pen pen)
{
	const struct fork *a = session_fork(app->session, A), *b = session_fork(app->session, B);

	if (session_shows_frames(app->session))
		draw_step(app, &pen);
	else if (a)
		draw_verdict(a, session_verdict(app->session), &pen);
	if (b)
		draw_ignored(session_comparison(app->session), &pen);
	if (a && a->selection &&
	    (session_shows_frames(app->session) || !names_selection(session_verdict(app->session))))
		pen_end(&pen, CHANGED | BOLD, " selection ");
	if (!b || pen_room(&pen) >= ROOM_FOR_PROGRAM_NAME)
		pen_text(&pen, ACCENT | BOLD | REVERSE, " mcfork ");
	if (a)
		draw_side(app->session, A, &pen, pen_room(&pen) / (b ? 2 : 1));
	if (b)
		draw_side(app->session, B, &pen, pen_room(&pen));
}

/* Of two sides, only the Map is of one dimension. */
static void draw_dimension(const struct session *session, const struct view *shown, struct pen *pen)
{
	const char *name = text_short_id(session_dimension(session));

	if (!session_fork(session, A)->is_save ||
	    (session_fork(session, B) && shown->ops->key != TAB_MAP))
		return;
	if (pen_room(pen) > LABEL_CELLS / 2)
		pen_column(pen, BOLD, pen_room(pen) - 1, "%s", name);
}

static void draw_tabs(const struct app *app, const struct view *shown, struct pen pen)
{
	if (shown && !shown->ops->key && session_fork(app->session, A))
		pen_end(&pen, ACCENT | BOLD, "[%s]", shown->ops->title);
	else if (shown && !shown->ops->key)
		pen_printf(&pen, ACCENT | BOLD, "[%s]", shown->ops->title);
	for (guint i = 0; i < app_tab_count(app) && session_fork(app->session, A); i++) {
		const struct view *view = app->tabs->pdata[i];
		int cells = (int)strlen(view->ops->title) + (int)strlen("[1 ]");

		/* At 80 columns, the eighth tab fits by using the blank that ends the seventh. */
		if (i && cells == pen_room(&pen) + 1 && app->tabs->pdata[i - 1] != shown)
			pen.x--;
		if (view == shown) {
			pen_printf(&pen, ACCENT | BOLD, "[%c %s]", view->ops->key,
				   view->ops->title);
		} else if (cells <= pen_room(&pen) + 1) {
			pen_printf(&pen, QUIET, " %c ", view->ops->key);
			pen_text(&pen, PLAIN, view->ops->title);
			pen_take(&pen, 1);
		} else {
			break;
		}
	}
	if (shown && shown->ops->key)
		draw_dimension(app->session, shown, &pen);
}

const struct view *screen_tab_at(const struct app *app, int x, int y)
{
	for (guint i = 0; i < app_tab_count(app) && y == TABS_LINE; i++) {
		const struct view *view = app->tabs->pdata[i];

		x -= (int)strlen(view->ops->title) + (int)strlen("[1 ]");
		if (x < 0)
			return view;
	}
	return NULL;
}

static void draw_filter(const struct app *app, struct pen pen)
{
	pen_end(&pen, QUIET, " %s clears ", KEY_FOR(EVERYWHERE, UNFILTER));
	pen_text(&pen, CHANGED | BOLD, " filter ");
	pen_text(&pen, CHANGED, app_filter(app)->text);
	if (!app->browsing && !session_matches(app->session))
		pen_text(&pen, BAD, " (not applied)");
}

static void draw_hint(const struct view *view, enum action action, struct pen *pen, bool at_end)
{
	const struct binding *binding = keymap_binding(view ? view->ops->scope : 0, action);
	struct key_name key = keymap_key(binding->scope, action);

	if ((int)(strlen(key.text) + strlen(binding->hint)) + 3 > pen_room(pen))
		return;
	if (at_end) {
		pen_end(pen, PLAIN, " %s ", binding->hint);
		pen_end(pen, ACCENT | BOLD, " %s", key.text);
	} else {
		pen_printf(pen, ACCENT | BOLD, " %s", key.text);
		/* A key with an empty hint shares the hint of the next. */
		if (*binding->hint)
			pen_printf(pen, PLAIN, " %s ", binding->hint);
	}
}

static void draw_footer(const struct app *app, const struct view *view, struct pen *pen)
{
	const enum action *hints = view ? view->ops->fixed_hints : NULL;

	if (view && view->ops->hints)
		hints = view->ops->hints(view);
	draw_hint(view, app->overlays->len ? ACTION_CANCEL : ACTION_QUIT, pen, true);
	draw_hint(view, ACTION_HELP, pen, true);
	if (view && view != app->browser && view->ops->scope != SCOPE_TIMELINE &&
	    view->ops->scope != SCOPE_RESTORE && view->ops->entity &&
	    session_shows_frames(app->session)) {
		draw_hint(view, ACTION_PREVIOUS_FRAME, pen, false);
		draw_hint(view, ACTION_NEXT_FRAME, pen, false);
	}
	for (; hints && *hints; hints++)
		draw_hint(view, *hints, pen, false);
}

static void draw_job(const char *label, double fraction, struct pen *pen)
{
	pen_printf(pen, BOLD, " %s… ", label);
	pen_end(pen, QUIET, " %s cancels ", KEY_FOR(EVERYWHERE, CANCEL));
	if (fraction >= 0) {
		pen_end(pen, PLAIN, " %3d%%", (int)(fraction * 100));
		draw_progress(pen, ACCENT, fraction);
	}
}

/* A message takes the status line, and lines of the body if it is long. */
static void draw_message(const struct app *app, struct area screen)
{
	g_autoptr(GPtrArray) lines = text_wrap(app->message, screen.width - 2, 4);
	struct area area = area_bottom(&screen, (int)lines->len), blank = area;

	while (blank.height > 0) {
		struct pen pen = area_line(&blank);

		pen_fill(&pen, PLAIN, " ");
	}
	area_paragraph(&area, app->message_style | BOLD, app->message);
}

void screen_draw(struct app *app, struct area screen)
{
	struct view *view = app_view(app);
	struct pen footer = area_last_line(&screen), status = {0}, unused = {0};
	struct area body = screen;
	double fraction;
	const char *job = jobs_progress(app->jobs, &fraction);
	bool changed = session_changed_on_disk(app->session, A) ||
		       session_changed_on_disk(app->session, B);

	if (screen.height >= FULL_HEIGHT) {
		draw_header(app, area_line(&body));
		draw_tabs(app, view, area_line(&body));
		status = area_last_line(&body);
		if (app_filter(app) && !app->overlays->len)
			draw_filter(app, area_line(&body));
	}
	if (view)
		view->ops->draw(view, body, job || changed ? &unused : &status);
	if (job)
		draw_job(job, fraction, &status);
	else if (changed)
		pen_printf(&status, BAD | BOLD,
			   " %s has changed on disk since it was read: %s reloads.",
			   side_letter(session_changed_on_disk(app->session, A) ? A : B),
			   KEY_FOR(EVERYWHERE, RELOAD));
	if (app->message)
		draw_message(app, screen);
	if (prompt_is_open(app->prompt))
		prompt_draw(app->prompt, body, &footer);
	else
		draw_footer(app, view, &footer);
}
