#include "ui/listener.h"

#include "compare/partners.h"
#include "ui/ignore.h"
#include "ui/restore/bridge_session.h"
#include "ui/search.h"
#include "ui/views/views.h"

static void clear_anchor(struct view *view)
{
	view->anchor = (struct anchor){0};
}

/* A stale view has not been shown since its anchor was set, so that one still holds. */
static void set_anchor(struct view *view)
{
	if (!view->stale && view != view->app->browser)
		view_set_anchor(view);
}

static bool forks_changing(void *owner, enum keep keep)
{
	struct app *app = owner;

	if (app_busy(app)) {
		app_say(app, BAD, "%s", app_busy(app));
		return false;
	}
	app_each_view(app, keep == KEEP_PLACES ? set_anchor : clear_anchor);
	return true;
}

static void outdate(struct view *view)
{
	if (view->ops->key)
		app_outdate_tab(view);
	else
		view->stale = view != view->app->browser;
}

/* Says what may make a new comparison misleading. */
static void warn_about_comparison(struct app *app, enum keep keep)
{
	const struct comparison *comparison = session_comparison(app->session);

	if (comparison && keep != KEEP_PLACES && partners_share_no_uuid(comparison))
		app_say(app, CHANGED,
			"The sides share no uuid. Try --match nearest, which %s sets.",
			KEY_FOR(EVERYWHERE, OPTIONS));
}

static void forks_changed(void *owner, enum keep keep)
{
	struct app *app = owner;

	/* The bridge's answer would lead to a question about the old forks. */
	bridge_session_cancel(app);
	app_each_view(app, outdate);
	search_forget(app);
	/* A step to another frame changes no option, so there is nothing new to warn of. */
	if (keep != KEEP_PLACES || app->options_unapplied || !session_shows_frames(app->session))
		ignore_check(app);
	app->options_unapplied = false;
	warn_about_comparison(app, keep);
	if (app->tab >= app_tab_count(app))
		app->tab = 0;
	/* Any overlay was opened during the load, so it is in use and stays. */
	if (keep == KEEP_NOTHING) {
		app->browsing = false;
		app->tab = 0;
	}
}

/* A cursor at the top of the findings stays there, where the most telling one will be. */
static void set_anchor_for_nbt(struct view *view)
{
	bool is_ranked = view->ops == &overview_view || view->ops == &deltas_view;

	if (view->ops == &restore_view)
		return;
	if (is_ranked && !view->stale && view->cursor == 0)
		clear_anchor(view);
	else
		set_anchor(view);
}

static void nbt_arriving(void *app)
{
	app_each_view(app, set_anchor_for_nbt);
}

/* A restore is of one fork, so it goes on undisturbed. */
static void outdate_for_nbt(struct view *view)
{
	if (view->ops != &restore_view)
		outdate(view);
}

static void nbt_arrived(void *app)
{
	app_each_view(app, outdate_for_nbt);
	search_forget(app);
	ignore_check(app);
}

static void runs_opened(void *owner)
{
	struct app *app = owner;

	app->tab = app_tab_count(app) - 1;
}

/* Blocks and a site had no rows until now, so a cursor may still have to go back to its anchor. */
static void outdate_blocks(struct view *view)
{
	if (view->ops == &blocks_view || view->ops->scope == SCOPE_SITE) {
		view->stale = true;
		view->anchor.set |= view->anchor.missing;
	}
	/* The Overview lists its rows again, now with the sites, and keeps its cursor. */
	view->filter_stale |= view->ops == &overview_view;
}

static void blocks_changed(void *app)
{
	app_each_view(app, outdate_blocks);
	ignore_check(app);
}

static void outdate_filter(struct view *view)
{
	view->filter_stale = true;
}

static void filter_changed(void *app)
{
	app_each_view(app, outdate_filter);
}

/* With nothing else to show, a failure ends the explorer. */
static void failed(void *owner, const GError *error)
{
	struct app *app = owner;

	if (session_fork(app->session, A) || app->browsing) {
		app_say(app, BAD, "%s", error->message);
	} else {
		app->failure = g_error_copy(error);
		app->quit = true;
	}
}

const struct session_listener explorer_listener = {
	.forks_changing = forks_changing,
	.forks_changed = forks_changed,
	.runs_opened = runs_opened,
	.nbt_arriving = nbt_arriving,
	.nbt_arrived = nbt_arrived,
	.blocks_changed = blocks_changed,
	.filter_changed = filter_changed,
	.failed = failed,
};
