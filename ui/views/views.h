/* To add a view, write its file, declare it here and list it in explorer.c. */
#pragma once

#include "ui/app.h"
#include "ui/notes.h"

extern const struct view_ops overview_view, order_view, deltas_view, restore_view, map_view,
	blocks_view, issues_view, browser_view;

/* Each opens a view over the tabs. */
void entity_open(struct app *app, struct row_entity entity);
void settings_open(struct app *app);
void browser_open(struct app *app);

/* Each shows its tab: at a place in the world, and at one of the changed chunks. */
void map_show(struct app *app, double x, double z);
void blocks_show(struct app *app, size_t chunk);

/* Opens the list of keys, those of the view underneath first; or closes it. */
void help_toggle(struct app *app);

extern const struct view_ops messages_page, console_page;

/* Shows notes as wrapped text, unless that page is on top. It follows what is added later. */
void page_open(struct app *app, const struct view_ops *ops, GPtrArray *notes);
