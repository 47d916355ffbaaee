#include "ui/explorer.h"

#include "ui/restore/bridge_session.h"
#include "ui/restore/console.h"
#include "ui/screen.h"
#include "ui/search.h"
#include "ui/session/block_diff.h"
#include "ui/session/filter.h"
#include "ui/session/load.h"
#include "ui/views/views.h"

#define REDRAW_MS 80

static const struct view_ops *const tabs[] = {
	&overview_view, &order_view,  &deltas_view, &restore_view,
	&map_view,	&blocks_view, &issues_view,
};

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
		.browser = view_new(&browser_view, app),
		.typed = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev),
		.exit_lines = g_ptr_array_new_with_free_func(g_free),
	};
	for (size_t i = 0; i < G_N_ELEMENTS(tabs); i++)
		g_ptr_array_add(app->tabs, view_new(tabs[i], app));
	app->console = console_new(app);
	if (options->paths[A])
		load_paths(app, options->paths[A], options->paths[B]);
	else
		browser_open(app);
	return app;
}

GPtrArray *explorer_free(struct app *app)
{
	GPtrArray *exit_lines = app->exit_lines;

	g_ptr_array_unref(app->overlays);
	g_ptr_array_unref(app->tabs);
	app_free_view(app->browser);
	block_diff_forget(app);
	jobs_free(app->jobs);
	console_free(app->console);
	bridge_session_clear(app);
	g_ptr_array_unref(app->typed);
	g_clear_pointer(&app->filter, query_unref);
	g_clear_pointer(&app->filtered, matches_unref);
	g_free(app->clipboard);
	g_free(app->armed);
	prompt_free(app->prompt);
	search_free(app->search);
	load_clear(app);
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

/* Back to where the explorer began, and from there out. */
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

static void show_numbered(struct app *app, char key)
{
	for (size_t i = 0; i < G_N_ELEMENTS(tabs); i++)
		if (tabs[i]->key == key)
			app_show(app, tabs[i]);
}

static void show_neighbour(struct app *app, int step)
{
	app_show(app, tabs[(app->tab + G_N_ELEMENTS(tabs) + step) % G_N_ELEMENTS(tabs)]);
}

static void cancel(struct app *app, bool was_searching)
{
	/* Cancelling the first load quits, which nobody means who only closes the help. */
	if (!app->forks[A] && !was_searching && app_pop(app))
		return;
	if (jobs_cancel(app->jobs, NULL) || was_searching) {
		app_say(app, PLAIN, "Cancelled.");
		app->quit = !app->forks[A] && !app->browsing;
	} else if (app_pop(app)) {
		return;
	} else if (app->filter) {
		filter_set(app, NULL);
	} else if (app->forks[A]) {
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
		text = g_strdup(FORK_UUID(app->forks[side], entity.index[side]));
	app_copy(app, text);
}

/* The shared actions that need something on the screen. */
static void act_on_view(struct app *app, struct view *view, enum action action)
{
	switch (action) {
	case ACTION_LEFT:
	case ACTION_RIGHT:
		if (!app->overlays->len && !app->browsing)
			show_neighbour(app, action == ACTION_LEFT ? -1 : 1);
		break;
	case ACTION_OPEN:
		entity_open(app, view_entity(view, view_row(view)));
		break;
	case ACTION_COPY:
		copy(app, view);
		break;
	case ACTION_FILTER:
		filter_ask(app);
		break;
	case ACTION_UNFILTER:
		filter_set(app, NULL);
		break;
	case ACTION_CONSOLE:
		console_open(app->console);
		break;
	case ACTION_BROWSE:
		browser_open(app);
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
	case ACTION_RELOAD:
		load_again(app);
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
	load_watch(app);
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
		help_toggle(app);
		break;
	case ACTION_OPTIONS:
		settings_open(app);
		break;
	case ACTION_REDRAW:
		app->repaint = true;
		break;
	case ACTION_SHOW_VIEW:
		show_numbered(app, key[0]);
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

	jobs_collect(app->jobs);
	unfinished = app_continue_filter(app) || search_continue(app);
	for (guint i = 0; i < app->tabs->len; i++) {
		struct view *view = app->tabs->pdata[i];

		if (view->ops->update && view->ops->update(view))
			ticking = true;
	}
	if (unfinished)
		return 0;
	return ticking || jobs_running(app->jobs, NULL) ? REDRAW_MS : -1;
}
