/* The explorer's state, and what every view may ask of it. Only the event loop touches it. */
#pragma once

#include "ui/options.h"
#include "ui/term/prompt.h"
#include "ui/view.h"

/* Long work on the event loop takes this much of a turn, so that keys are still answered. */
#define APP_SLICE_MICROSECONDS 1500

struct app {
	struct explorer_options options;
	struct session *session;

	struct jobs *jobs;
	struct prompt *prompt;
	struct search *search;
	struct console *console;
	struct lab *lab; /* NULL until it is needed */
	GAsyncQueue *lab_warnings;
	char *armed;  /* the guard_world_identity that the user has agreed to change, or NULL */
	bool sending; /* a restore has a request under way, or is about to */

	GPtrArray *tabs;     /* of struct view */
	guint tab;	     /* the one that is shown */
	GPtrArray *overlays; /* a stack of views over it, such as the help */
	struct view *browser;
	struct matches *browser_filter; /* for the names in its list; or NULL */
	bool browsing;			/* the browser is shown in place of the tabs */

	bool options_unapplied; /* a flag of the comparison was edited after it was made */

	bool playing;	      /* the frames of a run follow each other by themselves */
	gint64 next_frame_at; /* on the monotonic clock */

	char *report_path; /* where the last report was asked for, or NULL */

	char *message; /* in the status line until the next key */
	unsigned message_style;
	GPtrArray *exit_lines; /* lines to print once the terminal is given back */
	GError *failure;       /* why it had to quit */
	char *clipboard;       /* for the terminal to take */
	bool quit, repaint;
};

/* Returns the view on top, brought up to date, or NULL while there is nothing to show. */
struct view *app_view(struct app *app);
/* Goes on applying the filter to that view. True if there is more to do. */
bool app_continue_filter(struct app *app);
/* Returns how many tabs can be shown. The last is the Timeline, which needs a run. */
guint app_tab_count(const struct app *app);
/* Shows a tab, and closes the overlays. */
struct view *app_show(struct app *app, const struct view_ops *ops);
/* The same for the tab with this key. An unknown key changes nothing. */
struct view *app_show_numbered(struct app *app, char key);
struct view *app_push(struct app *app, const struct view_ops *ops);
/* Opens an overlay, or closes it if it is on top. */
void app_toggle(struct app *app, const struct view_ops *ops);
/* Closes the top overlay. Returns false if none was open. */
bool app_pop(struct app *app);

/*
 * A view's jobs and prompts name the view or its state as their owner. These two cancel them, so
 * that none acts on a view that is gone, or on what a tab knew before the forks or the plan
 * changed.
 */
void app_free_view(struct view *view);
void app_outdate_tab(struct view *tab);

/* Calls `mark` on the tabs, the overlays and the browser. */
void app_each_view(struct app *app, void (*mark)(struct view *view));

void app_say(struct app *app, unsigned style, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Hands text to the clipboard, its controls escaped. NULL says that there is nothing to copy. */
void app_copy(struct app *app, const char *text);

/* Returns what some view is in the middle of, or NULL. */
const char *app_busy(const struct app *app);

/* Closes the overlays and starts to load two paths, of which `b` may be NULL. */
void app_load(struct app *app, const char *a, const char *b);
/* Reads the files again with today's options, unless a view is busy. */
void app_reload(struct app *app);
/* Applies changed flags of the comparison to the forks that are open. */
void app_compare_again(struct app *app);

/* The browser has a filter of its own. These mean that one while it is shown. NULL is no filter. */
const struct filter *app_filter(const struct app *app);
void app_set_filter(struct app *app, struct filter *filter);

/* Tells whether a row's entity or its text matches. `scratch` is overwritten. */
bool app_row_matches(const struct view *view, size_t row, const struct matches *matches,
		     GString *scratch);
