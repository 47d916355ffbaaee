/* The browser lists the forks, runs and saves of a folder or the bridge, and opens one or two. */
#include "base/text.h"
#include "ui/restore/bridge_session.h"
#include "ui/session/snapshot_groups.h"
#include "ui/session/snapshot_list.h"
#include "ui/views/views.h"

#define TICK_CELLS 11
#define COUNT_CELLS 8
#define TIME_CELLS 16

struct browser {
	char *folder;
	char *bridge_folder; /* where the bridge's snapshots are, once that is known */
	bool from_bridge;
	bool as_runs;	  /* every folder of forks is listed as a run */
	char *grouped_by; /* the flags under which the groups were asked for */
	unsigned port;
	GPtrArray *entries; /* NULL until there is a list */
	size_t saves;	    /* how many of the entries are saves */
	char *marked[2];    /* folders, which may be in either list */
	int name_cells;
};

static size_t browser_row_count(const struct view *view)
{
	const struct browser *browser = view->state;

	return browser->entries ? browser->entries->len : 0;
}

static const struct catalog_entry *entry_at(const struct view *view, size_t row)
{
	return row < browser_row_count(view) ? ((struct browser *)view->state)->entries->pdata[row]
					     : NULL;
}

/* Lists the entries anew, with the cursor on that of this folder, which may be NULL. */
static void relist_at(struct view *view, const char *dir)
{
	view_relist(view, 0);
	for (size_t row = 0; row < browser_row_count(view); row++)
		if (g_strcmp0(entry_at(view, row)->dir, dir) == 0)
			view_go_to(view, row);
}

static void grouped(void *owner, void *data, const GError *error)
{
	struct view *view = owner;
	const struct browser *browser = view->state;
	const struct catalog_entry *under = entry_at(view, view_row(view));

	if (error) {
		app_say(view->app, BAD, "%s", error->message);
		return;
	}
	snapshot_groups_apply(data, browser->entries);
	relist_at(view, under ? under->dir : NULL);
}

/* It has no label, so that Esc still goes back while it runs. */
static const struct job_ops grouping_job = {
	.work = snapshot_groups_work, .done = grouped, .free = snapshot_groups_free};

/* Starts to find the groups, unless that was done for this list and today's flags. */
static void update_groups(struct view *view)
{
	struct browser *browser = view->state;
	const struct flags *flags = &view->app->options.flags;
	const struct diff_options options = {.compare = flags_compare(flags),
					     .dimension = flags->dimension,
					     .blocks = flags->blocks};
	g_auto(GStrv) arguments =
		flags_to_arguments(flags, FLAGS_COMPARE | FLAG(BLOCKS) | FLAG(DIMENSION));
	g_autofree char *wanted = g_strjoinv(" ", arguments);

	if (!browser->entries || g_strcmp0(wanted, browser->grouped_by) == 0)
		return;
	g_free(browser->grouped_by);
	browser->grouped_by = g_steal_pointer(&wanted);
	for (guint i = 0; i < browser->entries->len; i++)
		((struct catalog_entry *)browser->entries->pdata[i])->group = 0;
	jobs_start(view->app->jobs, &grouping_job, view,
		   snapshot_groups_new(browser->entries, &options));
}

static void listed(void *owner, void *data, const GError *error)
{
	struct view *view = owner;
	struct browser *browser = view->state;
	struct snapshot_list *request = data;
	const struct catalog_entry *under = entry_at(view, view_row(view));
	g_autofree char *wanted = g_strdup(request->taken || !under ? request->taken : under->dir);

	if (error) {
		app_say(view->app, BAD, "%s", error->message);
		return;
	}
	g_clear_pointer(&browser->entries, g_ptr_array_unref);
	browser->entries = g_steal_pointer(&request->entries);
	browser->saves = 0;
	for (size_t row = 0; row < browser_row_count(view); row++)
		browser->saves += entry_at(view, row)->is_save;
	browser->from_bridge = request->from_bridge;
	browser->port = request->port;
	if (request->from_bridge) {
		g_free(browser->bridge_folder);
		browser->bridge_folder = g_steal_pointer(&request->folder);
	}
	g_clear_pointer(&browser->grouped_by, g_free);
	update_groups(view);
	relist_at(view, wanted);
	if (request->taken)
		app_say(view->app, GOOD, "Took %s", request->taken);
}

static const struct job_ops listing_job = {.label = "Listing snapshots",
					   .work = snapshot_list_work,
					   .done = listed,
					   .free = snapshot_list_free};

static void list(struct view *view, bool from_bridge, const char *new_name)
{
	const struct browser *browser = view->state;
	struct bridge_options bridge = {0};
	struct snapshot_list request;

	if (from_bridge && !bridge_session_options(view->app, &bridge))
		return;
	request = (struct snapshot_list){
		.bridge = bridge,
		.folder = g_strdup(from_bridge ? browser->bridge_folder : browser->folder),
		.from_bridge = from_bridge,
		.runs = browser->as_runs ? CATALOG_ALL_RUNS : CATALOG_RECORDED_RUNS,
		.new_name = g_strdup(new_name),
		.snapshot_key = keymap_key(SCOPE_BROWSER, ACTION_SNAPSHOT)};
	jobs_start(view->app->jobs, &listing_job, view, g_memdup2(&request, sizeof(request)));
}

static void browser_open(struct view *view, const struct view *under)
{
	const struct app *app = view->app;
	struct browser *browser = view->state;

	(void)under;
	if (!browser->folder && app->options.folder) {
		browser->folder = g_strdup(app->options.folder);
	} else if (!browser->folder) {
		g_autofree char *shown = session_fork(app->session, A)
						 ? g_strdup(session_fork(app->session, A)->dir)
						 : fork_locate(app->options.paths[A]);
		g_autofree char *dir = g_canonicalize_filename(shown, NULL);

		browser->folder = g_path_get_dirname(dir);
	}
	list(view, browser->from_bridge, NULL);
}

static void browser_clear(struct view *view)
{
	struct browser *browser = view->state;

	g_free(browser->folder);
	g_free(browser->grouped_by);
	g_free(browser->bridge_folder);
	g_free(browser->marked[A]);
	g_free(browser->marked[B]);
	g_clear_pointer(&browser->entries, g_ptr_array_unref);
}

static void browser_row_text(const struct view *view, size_t row, GString *out)
{
	const struct catalog_entry *entry = entry_at(view, row);

	g_string_append_printf(out, "%s %s", entry->name, entry->order_hash);
	if (entry->is_save)
		g_string_append_printf(out, "%s %s", entry->version ?: "", entry->level_name ?: "");
}

static bool in_group(const struct view *view, size_t row, unsigned group)
{
	return entry_at(view, row) && entry_at(view, row)->group == group;
}

static const char *bracket(const struct view *view, size_t row)
{
	unsigned group = entry_at(view, row)->group;

	if (!group)
		return " ";
	if (!in_group(view, row - 1, group))
		return "╭";
	return in_group(view, row + 1, group) ? "│" : "╰";
}

/* A fork's tick, or a run's length. */
static char *describe_ticks(const struct catalog_entry *entry)
{
	if (entry->is_run)
		return g_strdup_printf("%zu %s", entry->frames,
				       text_plural(entry->frames, "frame", "frames"));
	return entry->has_tick ? g_strdup_printf("%" G_GINT64_FORMAT, entry->tick) : g_strdup("");
}

/* A path that is too long loses its start, since its end tells it from the others. For g_free. */
static char *shorten_path(const char *name, int cells)
{
	if (text_cells(name) <= cells || !strchr(name, '/'))
		return g_strdup(name);
	while (*name && text_cells(name) >= cells)
		name = g_utf8_find_next_char(name, NULL);
	return g_strconcat("…", name, NULL);
}

static void browser_draw_row(const struct view *view, size_t row, struct pen *pen)
{
	const struct browser *browser = view->state;
	const struct catalog_entry *entry = entry_at(view, row);
	g_autofree char *time = entry->created_at ? text_time(entry->created_at) : g_strdup("");
	g_autofree char *tick = describe_ticks(entry);
	g_autofree char *name = shorten_path(entry->name, browser->name_cells - entry->is_run);
	struct pen mark = pen_take(pen, 2);

	for (int side = A; side <= B; side++)
		if (g_strcmp0(browser->marked[side], entry->dir) == 0)
			pen_text(&mark, side_style(side) | BOLD | REVERSE, side_letter(side));
	pen_column(pen, entry->problem || entry->issue_count ? BAD : PLAIN, -browser->name_cells,
		   "%s%s", name, entry->is_run ? "/" : "");
	pen_column(pen, PLAIN, TICK_CELLS, "%s", tick);
	if (entry->is_save) {
		pen_column(pen, PLAIN, COUNT_CELLS, "%s", entry->version ?: "save");
		pen_column(pen, PLAIN, -FORK_HASH_LENGTH - 1, " %s", entry->level_name ?: "");
	} else {
		pen_column(pen, PLAIN, COUNT_CELLS, "%zu", entry->count);
		pen_text(pen, entry->group ? GOOD | BOLD : BAD,
			 entry->problem || entry->issue_count ? "✗" : bracket(view, row));
		pen_column(pen, entry->group ? GOOD : QUIET, -FORK_HASH_LENGTH, "%s",
			   entry->problem ? "unreadable" : entry->order_hash);
	}
	pen_printf(pen, QUIET, "%.*s", TIME_CELLS, time);
}

static void draw_status(const struct view *view, const struct catalog_entry *entry,
			struct pen *status)
{
	const struct browser *browser = view->state;

	if (entry->problem)
		pen_printf(status, BAD, " %s", entry->problem);
	else if (entry->is_save)
		pen_printf(status, QUIET, " A save: %s", entry->dir);
	else if (entry->issue_count)
		pen_printf(status, BAD, " %zu %s", entry->issue_count,
			   text_plural(entry->issue_count, "issue", "issues"));
	else if (jobs_running(view->app->jobs, &grouping_job))
		pen_text(status, QUIET, " Finding those that agree…");
	else if (entry->group && *browser->grouped_by)
		pen_printf(status, GOOD, " Those in the bracket agree, with %s",
			   browser->grouped_by);
	else if (entry->group)
		pen_text(status, GOOD, " Those in the bracket have identical entities.");
}

static const char *listed_kinds(const struct browser *browser)
{
	if (!browser->saves)
		return browser->as_runs ? "Runs" : "Forks";
	if (browser->saves == browser->entries->len)
		return "Saves";
	return browser->as_runs ? "Runs and saves" : "Forks and saves";
}

static void browser_draw(struct view *view, struct area body, struct pen *status)
{
	struct browser *browser = view->state;
	const char *kind = listed_kinds(browser);
	const struct catalog_entry *under = entry_at(view, view_row(view));
	bool on_save = under && under->is_save; /* the titles are those of the cursor's row */
	g_autofree char *title =
		browser->from_bridge
			? g_strdup_printf("The bridge's snapshots, on port %u", browser->port)
			: g_strdup_printf("%s under %s", kind, browser->folder);
	struct pen titles;

	update_groups(view);
	browser->name_cells = CLAMP(
		body.width - TICK_CELLS - COUNT_CELLS - FORK_HASH_LENGTH - TIME_CELLS - 9, 12, 60);
	area_rule(&body, title);
	titles = area_line(&body);
	pen_take(&titles, 3);
	pen_column(&titles, QUIET, -browser->name_cells, "name");
	pen_column(&titles, QUIET, TICK_CELLS, "tick");
	pen_column(&titles, QUIET, COUNT_CELLS, on_save ? "version" : "entities");
	pen_column(&titles, QUIET, -FORK_HASH_LENGTH - 1, on_save ? " level name" : " orderHash");
	pen_text(&titles, QUIET, on_save ? "last played" : "time");
	view_draw_rows(view, body,
		       browser->entries
			       ? "No forks or saves here. `mcfork demo` has two to look at."
			       : "");
	view_draw_place(view, status);
	if (view_row(view) != NO_ROW)
		draw_status(view, entry_at(view, view_row(view)), status);
}

static void mark(struct browser *browser, const char *dir)
{
	enum side side = browser->marked[A] && !g_str_equal(browser->marked[A], dir) ? B : A;
	bool unmark = g_strcmp0(browser->marked[side], dir) == 0;

	g_free(browser->marked[side]);
	browser->marked[side] = unmark ? NULL : g_strdup(dir);
	if (!browser->marked[A])
		browser->marked[A] = g_steal_pointer(&browser->marked[B]);
}

static void open_marked(struct view *view, const char *dir)
{
	const struct browser *browser = view->state;
	const char *a = browser->marked[A] ? browser->marked[A] : dir;

	if (browser->marked[B])
		app_load(view->app, a, browser->marked[B]);
	else
		app_load(view->app, a, g_str_equal(a, dir) ? NULL : dir);
}

static void take_snapshot(void *view, const char *name)
{
	list(view, true, name);
}

static bool browser_act(struct view *view, enum action action)
{
	struct browser *browser = view->state;
	const struct catalog_entry *entry = entry_at(view, view_row(view));

	switch (action) {
	case ACTION_OPEN:
	case ACTION_MARK:
		if (entry && entry->problem)
			app_say(view->app, BAD, "%s", entry->problem);
		else if (entry && action == ACTION_OPEN)
			open_marked(view, entry->dir);
		else if (entry)
			mark(browser, entry->dir);
		return true;
	case ACTION_SOURCE:
	case ACTION_RELOAD:
		list(view, browser->from_bridge != (action == ACTION_SOURCE), NULL);
		return true;
	case ACTION_AS_RUNS:
		browser->as_runs = !browser->as_runs;
		list(view, browser->from_bridge, NULL);
		return true;
	case ACTION_SNAPSHOT:
		prompt_line(view->app->prompt, "Name of the new snapshot (or empty): ", "",
			    take_snapshot, view);
		return true;
	default:
		return false;
	}
}

static char *browser_copy(const struct view *view, size_t row)
{
	return g_strdup(entry_at(view, row)->dir);
}

static const enum action browser_hints[] = {ACTION_OPEN,   ACTION_MARK,	    ACTION_AS_RUNS,
					    ACTION_SOURCE, ACTION_SNAPSHOT, ACTION_SEARCH,
					    ACTION_NONE};

const struct view_ops browser_view = {
	.title = "Browser",
	.scope = SCOPE_BROWSER,
	.state_size = sizeof(struct browser),
	.open = browser_open,
	.clear = browser_clear,
	.row_count = browser_row_count,
	.row_text = browser_row_text,
	.draw = browser_draw,
	.draw_row = browser_draw_row,
	.fixed_hints = browser_hints,
	.act = browser_act,
	.copy = browser_copy,
};
