#include "ui/explorer.h"

#include "ui/export.h"
#include "ui/ignore.h"
#include "ui/listener.h"
#include "ui/restore/bridge_session.h"
#include "ui/restore/console.h"
#include "ui/screen.h"
#include "ui/search.h"
#include "ui/stepping.h"
#include "ui/views/block.h"
#include "ui/views/map_places.h"
#include "ui/views/views.h"

#define REDRAW_MS 80

static const struct view_ops *const tabs[] = {
	&overview_view, &order_view,  &deltas_view, &restore_view,
	&map_view,	&blocks_view, &issues_view, &timeline_view,
};

static void browse(struct app *app)
{
	g_ptr_array_set_size(app->overlays, 0);
	app->browsing = true;
	browser_view.open(app->browser, NULL);
}

struct app *explorer_new(const struct explorer_options *options)
{
	struct app *app = g_new(struct app, 1);

	*app = (struct app){
		.options = *options,
		.jobs = jobs_new(),
		.prompt = prompt_new(),
		.search = search_new(),
		.tabs = g_ptr_array_new_with_free_func((GDestroyNotify)app_free_view),
		.overlays = g_ptr_array_new_with_free_func((GDestroyNotify)app_free_view),
		.exit_lines = g_ptr_array_new_with_free_func(g_free),
	};
	app->options.flags = flags_copy(&options->flags);
	app->session = session_new(app->jobs, &app->options.flags, &explorer_listener, app);
	app->browser = view_new(&browser_view, app, app->session);
	for (size_t i = 0; i < G_N_ELEMENTS(tabs); i++)
		g_ptr_array_add(app->tabs, view_new(tabs[i], app, app->session));
	app->console = console_new(app);
	if (options->paths[A])
		app_load(app, options->paths[A], options->paths[B]);
	else
		browse(app);
	return app;
}

GPtrArray *explorer_free(struct app *app)
{
	GPtrArray *exit_lines = app->exit_lines;

	g_ptr_array_unref(app->overlays);
	g_ptr_array_unref(app->tabs);
	app_free_view(app->browser);
	g_clear_pointer(&app->browser_filter, matches_unref);
	session_free(app->session);
	jobs_free(app->jobs);
	console_free(app->console);
	bridge_session_clear(app);
	flags_clear(&app->options.flags);
	g_free(app->clipboard);
	g_free(app->report_path);
	g_free(app->armed);
	prompt_free(app->prompt);
	search_free(app->search);
	g_free(app->message);
	g_clear_error(&app->failure);
	g_free(app);
	return exit_lines;
}

static void quit(void *app, const char *answer)
{
	(void)answer;
	((struct app *)app)->quit = true;
}

/* Goes one step back towards where the explorer began, and from there quits. */
static void leave(struct app *app)
{
	bool began_browsing = !app->options.paths[A];

	if (app_pop(app))
		return;
	if (app->browsing != began_browsing && !(began_browsing && app_busy(app)))
		app->browsing = began_browsing;
	else if (app_busy(app))
		prompt_question(app->prompt, "Stop and quit?", app_busy(app), quit, app);
	else
		app->quit = true;
}

static void show_neighbour(struct app *app, int step)
{
	guint count = app_tab_count(app);

	app_show(app, tabs[(app->tab + count + step) % count]);
}

static void cancel(struct app *app, bool was_searching)
{
	/* Cancelling the first load would quit, so an open overlay is closed first. */
	if (!session_fork(app->session, A) && !was_searching && app_pop(app))
		return;
	if (app->playing) {
		app->playing = false;
	} else if (jobs_cancel(app->jobs, NULL) || was_searching) {
		app_say(app, PLAIN, "Cancelled.");
		app->quit = !session_fork(app->session, A) && !app->browsing;
	} else if (app_pop(app)) {
		return;
	} else if (app_filter(app)) {
		app_set_filter(app, NULL);
	} else if (session_fork(app->session, A)) {
		app->browsing = false;
	}
}

static void copy(struct app *app, const struct view *view)
{
	size_t row = view_row(view);
	struct row_entity entity = view_entity(view, row);
	enum side side = row_entity_side(entity);
	g_autofree char *text = NULL;

	if (view->ops->copy && row != NO_ROW)
		text = view->ops->copy(view, row);
	else if (entity.index[side] != NO_INDEX)
		text = session_uuid(app->session, entity);
	app_copy(app, text);
}

static void filter_by(void *owner, const char *text)
{
	struct app *app = owner;
	g_autoptr(GError) error = NULL;
	g_autoptr(filter_t) filter = *text ? filter_parse(text, &error) : NULL;

	if (error)
		app_say(app, BAD, "%s (%s and Up bring it back)", error->message,
			KEY_FOR(EVERYWHERE, FILTER));
	else
		app_set_filter(app, filter);
}

/* Carries out the shared actions that need a view on the screen. */
static void act_on_view(struct app *app, struct view *view, enum action action)
{
	const struct filter *filter = app_filter(app);
	struct row_entity entity = view_entity(view, view_row(view));

	switch (action) {
	case ACTION_LEFT:
	case ACTION_RIGHT:
		if (!app->overlays->len && !app->browsing)
			show_neighbour(app, action == ACTION_LEFT ? -1 : 1);
		break;
	case ACTION_OPEN:
		if (entity.index[row_entity_side(entity)] != NO_INDEX)
			app_push(app, &entity_details_view);
		break;
	case ACTION_OPEN_BLOCK:
		block_ask(view);
		break;
	case ACTION_COPY:
		copy(app, view);
		break;
	case ACTION_IGNORE:
		ignore_under_cursor(view);
		break;
	case ACTION_UNIGNORE:
		ignore_undo(app);
		break;
	case ACTION_COPY_COMMAND:
		export_command(app);
		break;
	case ACTION_WRITE_REPORT:
		export_report(app);
		break;
	case ACTION_FILTER:
		prompt_line(app->prompt, "filter: ", filter ? filter->text : "", filter_by, app);
		break;
	case ACTION_UNFILTER:
		app_set_filter(app, NULL);
		break;
	case ACTION_CONSOLE:
		console_open(app->console);
		break;
	case ACTION_BROWSE:
		browse(app);
		break;
	case ACTION_DIMENSION:
		map_next_dimension(app);
		break;
	case ACTION_SEARCH:
		search_ask(app);
		break;
	case ACTION_NEXT_MATCH:
	case ACTION_PREVIOUS_MATCH:
		search_next_match(app, action == ACTION_NEXT_MATCH ? 1 : -1);
		break;
	case ACTION_NEXT_DIFFERENCE:
	case ACTION_PREVIOUS_DIFFERENCE:
		search_next_difference(app, action == ACTION_NEXT_DIFFERENCE ? 1 : -1);
		break;
	case ACTION_PREVIOUS_FRAME:
	case ACTION_NEXT_FRAME:
	case ACTION_JUMP_BACK:
	case ACTION_JUMP_ON:
	case ACTION_GO_TO_STEP:
	case ACTION_PLAY:
		stepping_act(app, action);
		break;
	case ACTION_RELOAD:
		app_reload(app);
		break;
	default:
		view_move(view, action);
	}
}

void explorer_key(struct app *app, const char *key)
{
	struct view *view = app_view(app);
	enum action action = keymap_action(view ? view->ops->scope : SCOPE_EVERYWHERE, key);
	bool was_searching = search_cancel(app);

	g_clear_pointer(&app->message, g_free);
	if (prompt_is_open(app->prompt)) {
		prompt_key(app->prompt, key);
		return;
	}
	session_check_files(app->session);
	if (view && view->ops->act && view->ops->act(view, action))
		return;
	switch (action) {
	case ACTION_QUIT:
		leave(app);
		break;
	case ACTION_CANCEL:
		cancel(app, was_searching);
		break;
	case ACTION_HELP:
	case ACTION_OPTIONS:
		app_toggle(app, action == ACTION_HELP ? &help_view : &options_view);
		break;
	case ACTION_REDRAW:
		app->repaint = true;
		break;
	case ACTION_SHOW_VIEW:
		if (key[0] == TAB_TIMELINE && !session_timeline(app->session))
			app_say(app, PLAIN,
				"The Timeline needs a run, which is a folder of forks.");
		else
			app_show_numbered(app, key[0]);
		break;
	case ACTION_NEXT_VIEW:
	case ACTION_PREVIOUS_VIEW:
		show_neighbour(app, action == ACTION_NEXT_VIEW ? 1 : -1);
		break;
	default:
		if (view)
			act_on_view(app, view, action);
	}
}

void explorer_click(struct app *app, int x, int y)
{
	struct view *view = app_view(app);
	const struct view *tab = screen_tab_at(app, x, y);

	if (!view || prompt_is_open(app->prompt))
		return;
	search_cancel(app);
	g_clear_pointer(&app->message, g_free);
	if (tab)
		app_show(app, tab->ops);
	else if (view_click(view, x, y))
		explorer_key(app, "Enter");
}

int explorer_update(struct app *app)
{
	bool unfinished, ticking = false;
	int next_frame;

	jobs_collect(app->jobs);
	session_update(app->session);
	next_frame = stepping_update(app);
	unfinished = app_continue_filter(app) || search_continue(app);
	for (guint i = 0; i < app->tabs->len; i++) {
		struct view *view = app->tabs->pdata[i];

		if (view->ops->update && view->ops->update(view))
			ticking = true;
	}
	if (unfinished)
		return 0;
	if (ticking || jobs_running(app->jobs, NULL))
		return next_frame < 0 ? REDRAW_MS : MIN(next_frame, REDRAW_MS);
	return next_frame;
}
