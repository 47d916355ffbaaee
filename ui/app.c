#include "ui/app.h"

#include <string.h>

#include "base/text.h"

#define SHOWN_WHEN_COPIED 200

/* A selector or a change is about entities, so a view of other things takes no notice of one. */
static const struct matches *filter_of(const struct view *view)
{
	const struct matches *matches = session_matches(view->session);

	if (view == view->app->browser)
		return view->app->browser_filter;
	if (view->ops->ignores_selectors && matches &&
	    (filter_selector(matches->filter) || filter_asks_for_change(matches->filter)))
		return NULL;
	return matches;
}

const struct filter *app_filter(const struct app *app)
{
	if (!app->browsing)
		return session_filter(app->session);
	return app->browser_filter ? app->browser_filter->filter : NULL;
}

void app_set_filter(struct app *app, struct filter *filter)
{
	if (!app->browsing) {
		session_use_filter(app->session, filter);
	} else if (filter && (filter_selector(filter) || filter_asks_for_change(filter))) {
		app_say(app, BAD, "The browser lists forks, so only text filters it.");
	} else {
		g_clear_pointer(&app->browser_filter, matches_unref);
		app->browser_filter = filter ? matches_new(filter, NULL, NULL, NULL) : NULL;
		app->browser->filter_stale = true;
	}
}

bool app_row_matches(const struct view *view, size_t row, const struct matches *matches,
		     GString *scratch)
{
	g_autoptr(GError) error = NULL;

	if (matches_entity(matches, view_entity(view, row)))
		return true;
	if (!view->ops->row_text || filter_asks_for_change(matches->filter))
		return false;
	view->ops->row_text(view, row, g_string_truncate(scratch, 0));
	if (scratch->len && query_matches_text(matches->filter->query, scratch->str, &error))
		return true;
	/* A row that could not be judged is shown, with the reason. */
	if (error)
		app_say(view->app, BAD, "%s", error->message);
	return error != NULL;
}

/* Filters rows for one slice of time. Returns true if rows are left. */
static bool filter_some_rows(struct view *view)
{
	const struct matches *matches = filter_of(view);
	gint64 deadline = g_get_monotonic_time() + APP_SLICE_MICROSECONDS;
	g_autoptr(GString) scratch = g_string_new(NULL);

	for (uint32_t each; (each = view->tried) < view->kept_of;) {
		if (app_row_matches(view, each, matches, scratch))
			g_array_append_val(view->kept, each);
		if (++view->tried % 256 == 0 && g_get_monotonic_time() > deadline)
			return true;
	}
	if (view->awaited != NO_ROW)
		view_go_to(view, view->awaited);
	view->awaited = NO_ROW;
	return false;
}

static void apply_filter(struct view *view)
{
	size_t row = view->kept && view->awaited != NO_ROW ? view->awaited : view_row(view);

	view->filter_stale = false;
	view->kept_of = view->ops->row_count(view);
	g_clear_pointer(&view->kept, g_array_unref);
	if (view->ops->apply_filter) {
		view->ops->apply_filter(view);
	} else if (filter_of(view)) {
		view->kept = g_array_new(FALSE, FALSE, sizeof(uint32_t));
		view->tried = 0;
		view->awaited = row;
		filter_some_rows(view);
	} else if (row != NO_ROW) {
		view_go_to(view, row);
	}
}

bool app_continue_filter(struct app *app)
{
	struct view *view = app_view(app);

	return view && view_is_filtering(view) && filter_some_rows(view);
}

struct view *app_view(struct app *app)
{
	struct view *view = session_fork(app->session, A) ? app->tabs->pdata[app->tab] : NULL;
	bool overlay = app->overlays->len > 0;

	if (overlay)
		view = app->overlays->pdata[app->overlays->len - 1];
	else if (app->browsing)
		view = app->browser;
	if (view && view->stale)
		view_reset(view);
	if (view && !overlay &&
	    (view->filter_stale || (filter_of(view) && !view->ops->apply_filter &&
				    view->kept_of != view->ops->row_count(view))))
		apply_filter(view);
	return view;
}

/* Returns true if a prompt was waiting for an answer. */
static bool cancel_work(struct view *view)
{
	struct app *app = view->app;

	jobs_cancel_owned(app->jobs, view);
	jobs_cancel_owned(app->jobs, view->state);
	return prompt_withdraw(app->prompt, view) || prompt_withdraw(app->prompt, view->state);
}

void app_free_view(struct view *view)
{
	cancel_work(view);
	view_free(view);
}

void app_outdate_tab(struct view *tab)
{
	tab->stale = true;
	if (cancel_work(tab))
		app_say(tab->app, BAD, "The forks were reloaded, so the question is withdrawn.");
}

void app_each_view(struct app *app, void (*mark)(struct view *view))
{
	for (guint i = 0; i < app->tabs->len; i++)
		mark(app->tabs->pdata[i]);
	for (guint i = 0; i < app->overlays->len; i++)
		mark(app->overlays->pdata[i]);
	mark(app->browser);
}

guint app_tab_count(const struct app *app)
{
	return app->tabs->len - (session_timeline(app->session) ? 0 : 1);
}

struct view *app_show(struct app *app, const struct view_ops *ops)
{
	g_ptr_array_set_size(app->overlays, 0);
	app->browsing = app->browsing && !session_fork(app->session, A);
	for (guint i = 0; i < app->tabs->len; i++)
		if (((struct view *)app->tabs->pdata[i])->ops == ops)
			app->tab = i;
	return app_view(app);
}

struct view *app_show_numbered(struct app *app, char key)
{
	for (guint i = 0; i < app_tab_count(app); i++) {
		const struct view *tab = app->tabs->pdata[i];

		if (tab->ops->key == key)
			return app_show(app, tab->ops);
	}
	return app_view(app);
}

struct view *app_push(struct app *app, const struct view_ops *ops)
{
	const struct view *under = app_view(app);
	struct view *view = view_new(ops, app, app->session);

	g_ptr_array_add(app->overlays, view);
	if (ops->open)
		ops->open(view, under);
	return view;
}

void app_toggle(struct app *app, const struct view_ops *ops)
{
	if (app_view(app) && app_view(app)->ops == ops)
		app_pop(app);
	else
		app_push(app, ops);
}

bool app_pop(struct app *app)
{
	if (!app->overlays->len)
		return false;
	g_ptr_array_set_size(app->overlays, (int)app->overlays->len - 1);
	return true;
}

void app_say(struct app *app, unsigned style, const char *format, ...)
{
	va_list args;

	g_free(app->message);
	va_start(args, format);
	app->message = g_strdup_vprintf(format, args);
	va_end(args);
	app->message_style = style;
}

void app_copy(struct app *app, const char *text)
{
	g_free(app->clipboard);
	app->clipboard = text ? text_safe(text) : NULL;
	if (!text)
		app_say(app, PLAIN, "Nothing to copy here.");
	else if (strlen(text) <= SHOWN_WHEN_COPIED)
		app_say(app, PLAIN, "Copied %s", text);
	else
		app_say(app, PLAIN, "Copied %zu bytes.", strlen(app->clipboard));
}

const char *app_busy(const struct app *app)
{
	for (guint i = 0; i < app->tabs->len; i++) {
		const struct view *view = app->tabs->pdata[i];

		if (view->ops->busy && view->ops->busy(view))
			return view->ops->busy(view);
	}
	return NULL;
}

void app_load(struct app *app, const char *a, const char *b)
{
	session_load(app->session, a, b,
		     app->browsing || app->overlays->len ? KEEP_NOTHING : KEEP_TAB);
	g_ptr_array_set_size(app->overlays, 0);
}

void app_reload(struct app *app)
{
	if (app_busy(app))
		app_say(app, BAD, "%s", app_busy(app));
	else
		session_reload(app->session);
}

void app_compare_again(struct app *app)
{
	if (!session_fork(app->session, A) && !session_is_loading(app->session))
		return;
	app->options_unapplied = true;
	session_compare_again(app->session);
}
