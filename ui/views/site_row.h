/* A site as one row of a list, in the Overview and in Blocks. */
#pragma once

#include "ui/view.h"

/* Returns 0 until the blocks are compared. */
size_t site_count(const struct session *session);
/* The largest site is first. It is borrowed until the session's blocks change. */
const struct site *site_at(const struct session *session, size_t index);
/* Returns the site with this box, or else the largest that reaches into it, or NULL. */
const struct site *site_find(const struct session *session, const char *dimension,
			     const struct site_box *box);

/* The widths that line up a list's rows. Zero it, and then fit each site that may be drawn. */
struct site_columns {
	int size, place;
};

void site_columns_fit(struct site_columns *columns, const struct site *site);
void site_row_draw(const struct site *site, struct site_columns columns, struct pen *pen);
/* Appends what a search sees: the place, and the id of every block that changed. */
void site_row_text(const struct site *site, GString *out);
