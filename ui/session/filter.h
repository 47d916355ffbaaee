/*
 * What a user types to filter or search: a query, words such as is:gone and path:Health that ask
 * for a change, or both. A filter never changes.
 */
#pragma once

#include "select/query.h"

enum change_kind {
	CHANGE_GONE = 1 << 0,
	CHANGE_NEW = 1 << 1,
	CHANGE_CHANGED = 1 << 2,
	CHANGE_MOVED = 1 << 3,
	CHANGE_REORDERED = 1 << 4,
};

/* An entity must match the query, one of the kinds and one of the paths, where there are any. */
struct filter {
	char *text;	     /* as it was typed */
	struct query *query; /* NULL if it only asks for a change */
	unsigned kinds;	     /* a set of enum change_kind */
	GPtrArray *paths;    /* of text */
};

/* NULL, with error set, if it is malformed. */
struct filter *filter_parse(const char *text, GError **error);
/* Takes a reference to the query. */
struct filter *filter_of_query(struct query *query);
struct filter *filter_ref(struct filter *filter);
void filter_unref(struct filter *filter);

typedef struct filter filter_t;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(filter_t, filter_unref)

bool filter_asks_for_change(const struct filter *filter);
/* Returns the text of its query if that is a selector, and otherwise NULL. */
const char *filter_selector(const struct filter *filter);
/* Tells whether a changed path is one of the filter's, or lies above or below one. */
bool filter_wants_path(const struct filter *filter, const char *changed);
/* Tells whether one of the filter's paths is exactly this one. */
bool filter_names_path(const struct filter *filter, const char *path);
