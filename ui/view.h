/* A view supplies rows and says how to draw one; the cursor, scrolling and search are shared. */
#pragma once

#include "ui/keymap.h"
#include "ui/session/session.h"
#include "ui/term/canvas.h"

#define NO_ROW SIZE_MAX

/* An anchor says where the cursor was before the forks changed. */
struct anchor {
	bool set;	/* the next reset puts the cursor back there */
	bool on_record; /* `side` and `uuid` name the entity of `row` */
	enum side side;
	struct uuid uuid;
	size_t row;
	bool missing; /* the last reset did not find it, and left the cursor on `other_row` */
	size_t other_row;
};

/* A view numbers all of its rows; `cursor` and `top` count only those that the filter keeps. */
struct view {
	const struct view_ops *ops;
	struct app *app;
	struct session *session;
	void *state;
	GArray *kept;	/* of uint32_t rows, ascending; NULL with no filter */
	size_t kept_of; /* how many rows there were to keep from */
	size_t tried;	/* how many of those the filter has tried */
	size_t awaited; /* the cursor's row, until it has tried them all */
	size_t cursor, top;
	struct area area; /* where the rows were last drawn */
	struct anchor anchor;
	bool centre;	   /* the next draw puts the cursor in the middle */
	bool stale;	   /* the forks have changed since it was last reset */
	bool filter_stale; /* its rows or the filter have changed since `kept` was made */
};

/* Only `title`, `row_count`, `draw` and `draw_row` are required. */
struct view_ops {
	const char *title;
	char key; /* its number in the tab line */
	enum scope scope;
	size_t state_size;
	bool ignores_selectors; /* its rows are not about entities, so only text filters them */
	/* This is called when the view opens over `under`, which may be NULL. */
	void (*open)(struct view *view, const struct view *under);
	/* This is called before the view is shown with other forks. */
	void (*reset)(struct view *view);
	void (*clear)(struct view *view);
	/* A view that filters itself has this called after a reset or a change of filter. */
	void (*apply_filter)(struct view *view);
	/* This runs on each turn of the loop, shown or not. True asks for timed redraws. */
	bool (*update)(struct view *view);
	/* Returns why the forks must stay and quitting needs a question, or NULL. */
	const char *(*busy)(const struct view *view);

	size_t (*row_count)(const struct view *view);
	struct row_entity (*entity)(const struct view *view, size_t row);
	/* Appends what a search sees of a row, beyond its subject. */
	void (*row_text)(const struct view *view, size_t row, GString *out);
	bool (*differs)(const struct view *view, size_t row);

	/* Neither does any I/O. `draw` calls view_draw_rows, which calls `draw_row`. */
	void (*draw)(struct view *view, struct area body, struct pen *status);
	void (*draw_row)(const struct view *view, size_t row, struct pen *pen);
	/* A view sets one of these two: the footer's actions, ending with ACTION_NONE. */
	const enum action *fixed_hints;
	const enum action *(*hints)(const struct view *view);
	/* Returning false passes the action on to the shared actions. */
	bool (*act)(struct view *view, enum action action);
	/* Returns what to copy in place of the entity's uuid. The caller frees it. */
	char *(*copy)(const struct view *view, size_t row);
	/* Returns the NBT path or the block rule that a row is about, or NULL. The caller frees it.
	 */
	char *(*path)(const struct view *view, size_t row);
	/* A view that is no list handles clicks, and returns true for one on the cursor. */
	bool (*click)(struct view *view, int x, int y);
};

struct view *view_new(const struct view_ops *ops, struct app *app, struct session *session);
void view_free(struct view *view);

/* Tells whether `kept` is still growing. */
bool view_is_filtering(const struct view *view);

/* These return how many rows the filter keeps, and the row at a place among them. */
size_t view_count(const struct view *view);
size_t view_row_at(const struct view *view, size_t place);

/* Returns the row under the cursor, or NO_ROW. */
size_t view_row(const struct view *view);
struct row_entity view_entity(const struct view *view, size_t row);

/* Moves the cursor to this row or the next that is kept, and centres it if out of sight. */
void view_go_to(struct view *view, size_t row);
/* Does the same for a view whose rows have changed, so that the filter runs again. */
void view_relist(struct view *view, size_t row);
/* Notes where the cursor is, while the old forks are still open. */
void view_set_anchor(struct view *view);
/* Brings a stale view up to date, and puts the cursor back on its anchor if that is set. */
void view_reset(struct view *view);

/* These are `view_ops` members for the rows of the aligned orders, or of the one fork. */
void aligned_reset(struct view *view);
size_t aligned_count(const struct view *view);
struct row_entity aligned_entity(const struct view *view, size_t row);
bool aligned_differs(const struct view *view, size_t row);

/* Does nothing unless the action is a movement. */
void view_move(struct view *view, enum action action);

/* Moves the cursor there. True if it was there already. */
bool view_click(struct view *view, int x, int y);

/* Draws the rows that fit, after a gutter of one cell, or `empty` if there are none. */
void view_draw_rows(struct view *view, struct area area, const char *empty);

/* A view with several lists under one cursor draws each as a section of its rows. */
struct view_section {
	struct area area;
	size_t first, end; /* places among the rows that the filter keeps */
	size_t top;	   /* the draw sets this */
};

/* The section that has the cursor scrolls, and any other shows its first rows. */
void view_draw_section(struct view *view, struct view_section *section);
/* As view_click, for a section that has been drawn. */
bool view_click_section(struct view *view, const struct view_section *section, int x, int y);

/* Draws "row 12 of 400" at the right of the status line. */
void view_draw_place(const struct view *view, struct pen *status);
