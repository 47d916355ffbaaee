#include "ui/views/map_places.h"

#include "base/text.h"
#include "ui/views/map.h"
#include "ui/views/map_draw.h"
#include "ui/views/map_fit.h"
#include "ui/views/site_row.h"

#define CLOSE_SCALE 1.0 /* at which a place is first shown */

void map_jump_to_site(struct view *view, bool forwards)
{
	struct map *map = view->state;
	size_t count = site_count(view->session);
	size_t index = map->on_site || site_under_cursor(map) == NO_ROW ? map->site
									: site_under_cursor(map);

	if (index >= count)
		index = forwards ? count - 1 : 0;
	for (size_t tried = 0; tried < count; tried++) {
		const struct site *site;

		index = (index + (forwards ? 1 : count - 1)) % count;
		site = site_at(view->session, index);
		if (session_show_dimension(view->session, site->dimension)) {
			map_go_to(view, site_point(site), site_scale(site, &map->viewport));
			map->site = index;
			map->on_site = true;
			return;
		}
	}
	app_say(view->app, PLAIN,
		session_is_reading_blocks(view->session)
			? "The blocks are still being compared."
			: "There is no site of changed blocks to show.");
}

static void show_place(struct app *app, double x, double z)
{
	struct view *view = app_show(app, &map_view);
	const struct map *map = view->state;
	bool far_out = map->fit || map->viewport.scale > CHUNK_SIDE;

	map_go_to(view, (struct map_point){x, z}, far_out ? CLOSE_SCALE : map->viewport.scale);
}

void map_show_in(struct app *app, const char *dimension, double x, double z)
{
	g_autofree char *full = text_full_id(dimension);
	const char *id = g_intern_string(full), *shown = session_dimension(app->session);

	/* One save would have to be loaded again first. */
	if (id == shown ||
	    (session_fork(app->session, B) && session_show_dimension(app->session, id)))
		show_place(app, x, z);
	else
		app_say(app, PLAIN, "The Map shows %s only.", shown);
}

void map_next_dimension(struct app *app)
{
	struct session *session = app->session;
	const struct fork *a = session_fork(session, A), *b = session_fork(session, B);

	if (!a || app->browsing)
		return;
	if (!a->is_save || (b && !b->is_save)) {
		app_say(app, PLAIN, "A fork has one dimension. Only saves can switch.");
	} else if (b && app->options.flags.dimension) {
		app_say(app, PLAIN, "Only %s was compared, because of --dimension.",
			session_dimension(session));
	} else if (session_next_dimension(session) == session_dimension(session)) {
		app_say(app, PLAIN, "No other dimension has chunks.");
	} else if (!b && app_busy(app)) {
		app_say(app, BAD, "%s", app_busy(app));
	} else {
		session_show_dimension(session, session_next_dimension(session));
		if (b)
			app_show(app, &map_view);
		else
			g_ptr_array_set_size(app->overlays, 0);
	}
}
