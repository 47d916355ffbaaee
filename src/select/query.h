/* What a user types to find records: plain text, or #INDEX. A query never changes. */
#pragma once

#include "fork/fork.h"

/* NULL, with error set, if it is malformed. */
struct query *query_new(const char *text, GError **error);
struct query *query_ref(struct query *query);
void query_unref(struct query *query);

typedef struct query query_ptr;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(query_ptr, query_unref)

const char *query_text(const struct query *query);

/* Whether `text` holds the query. Case counts only if the query has a capital letter. */
bool query_matches_text(const struct query *query, const char *text);

/*
 * A flag for each record, for the caller to free: whether its uuid, type or NBT text holds the
 * query. NULL if the file has changed or the task is cancelled.
 */
bool *query_run(const struct query *query, const struct fork *fork, struct task *task,
		GError **error);
