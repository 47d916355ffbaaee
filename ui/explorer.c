#include "ui/explorer.h"

#include "ui/load.h"
#include "ui/search.h"
#include "ui/views/views.h"

#define FRAME_MS 80

static const struct view_ops *const tabs[] = {
	&overview_view, &order_view, &deltas_view, &restore_view, &issues_view,
};

struct app *explorer_new(const struct explorer_options *options)
{
	struct app *app = g_new(struct app, 1);

	*app = (struct app){
		.options = *options,
		.jobs = jobs_new(),
		.prompt = prompt_new(),
		.search = search_new(),
		.tabs = g_ptr_array_new_with_free_func((GDestroyNotify)view_free),
		.overlays = g_ptr_array_new_with_free_func((GDestroyNotify)view_free),
		.farewell = g_ptr_array_new_with_free_func(g_free),
	};
	for (size_t i = 0; i < G_N_ELEMENTS(tabs); i++)
		g_ptr_array_add(app->tabs, view_new(tabs[i], app));
	load_paths(app, options->paths[A], options->paths[B]);
	return app;
}

GPtrArray *explorer_free(struct app *app)
{
	GPtrArray *farewell = app->farewell;

	g_ptr_array_unref(app->overlays);
	g_ptr_array_unref(app->tabs);
	jobs_free(app->jobs);
	prompt_free(app->prompt);
	search_free(app->search);
	load_clear(app);
	g_free(app->message);
	g_clear_error(&app->failure);
	g_free(app);
	return farewell;
}

static void quit(void *app, const char *answer)
{
	(void)answer;
	((struct app *)app)->quit = true;
}

static void ask_to_quit(struct app *app)
{
	if (app_busy(app))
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
	if (!jobs_cancel(app->jobs, NULL) && !was_searching)
		app_pop(app);
	else if (app->forks[A])
		app_say(app, PLAIN, "Cancelled.");
	else
		app->quit = true;
}

/* The shared actions that need something on the screen. */
static void act_on_view(struct app *app, struct view *view, enum action action)
{
	struct subject subject = view_subject(view, view_row(view));
	enum side side = subject.index[A] != NO_INDEX ? A : B;

	switch (action) {
	case ACTION_LEFT:
	case ACTION_RIGHT:
		if (!app->overlays->len)
			show_neighbour(app, action == ACTION_LEFT ? -1 : 1);
		break;
	case ACTION_OPEN:
		if (subject.index[side] != NO_INDEX)
			view_go_to_record(app_show(app, &order_view), side, subject.index[side]);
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
		if (!app_pop(app))
			ask_to_quit(app);
		break;
	case ACTION_CANCEL:
		cancel(app, was_searching);
		break;
	case ACTION_HELP:
		help_toggle(app);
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

int explorer_update(struct app *app)
{
	bool searching, ticking = false;

	jobs_collect(app->jobs);
	app_view(app);
	searching = search_continue(app);
	for (guint i = 0; i < app->tabs->len; i++) {
		struct view *view = app->tabs->pdata[i];

		if (view->ops->update && view->ops->update(view))
			ticking = true;
	}
	if (searching)
		return 0;
	return ticking || jobs_running(app->jobs, NULL) ? FRAME_MS : -1;
}
