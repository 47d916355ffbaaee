/* What the parts of the Overview share: overview.c lists the rows, and overview_draw.c draws. */
#pragma once

#include "ui/views/crowd_rows.h"
#include "ui/views/finding_list.h"
#include "ui/views/site_row.h"
#include "ui/views/views.h"

enum list {
	SITES,
	FINDINGS,
	CROWDS,
	TYPES,
	LIST_COUNT
};

struct overview {
	size_t sites;	  /* how many of the largest are listed */
	bool has_blocks;  /* the rows were listed after the blocks came in */
	bool wants_sites; /* a cursor on the first row goes to the sites when they come in */
	struct site_columns site_columns;
	GPtrArray *findings; /* those that the filter keeps; borrowed from the comparison */
	struct crowd_rows crowds;
	GArray *types; /* of struct count_row, counted under the filter */
	struct histogram histogram;
	struct finding_list list;
	struct view_section sections[LIST_COUNT]; /* as last drawn */
};

static inline size_t finding_count(const struct view *view)
{
	const struct overview *overview = view->state;

	return overview->findings ? overview->findings->len : 0;
}

static inline size_t first_finding(const struct view *view)
{
	return ((const struct overview *)view->state)->sites;
}

static inline size_t first_crowd(const struct view *view)
{
	return first_finding(view) + finding_count(view);
}

static inline size_t first_type(const struct view *view)
{
	return first_crowd(view) + ((const struct overview *)view->state)->crowds.count;
}

/* Returns NULL for any other kind of row. */
static inline const struct crowd_row *crowd_at(const struct view *view, size_t row)
{
	const struct overview *overview = view->state;

	if (row < first_crowd(view) || row >= first_type(view))
		return NULL;
	return &overview->crowds.rows[row - first_crowd(view)];
}

static inline bool is_site(const struct view *view, size_t row)
{
	return row < first_finding(view);
}

static inline bool is_type(const struct view *view, size_t row)
{
	return row != NO_ROW && row >= first_type(view);
}

static inline size_t overview_row_count(const struct view *view)
{
	const struct overview *overview = view->state;

	return first_type(view) + (overview->types ? overview->types->len : 0);
}

/* Returns NULL for any other kind of row, and for NO_ROW. */
static inline const struct finding *finding_at(const struct view *view, size_t row)
{
	const struct overview *overview = view->state;

	if (is_site(view, row) || row >= first_crowd(view))
		return NULL;
	return overview->findings->pdata[row - first_finding(view)];
}

static inline struct count_row type_at(const struct view *view, size_t row)
{
	const struct overview *overview = view->state;

	return g_array_index(overview->types, struct count_row, row - first_type(view));
}

void overview_draw(struct view *view, struct area body, struct pen *status);
void overview_draw_row(const struct view *view, size_t row, struct pen *pen);
