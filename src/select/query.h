/* What a user types to find records: plain text, #INDEX or a selector. A query never changes. */
#pragma once

#include "fork/fork.h"

/* NULL, with error set, if it is malformed or asks what no fork records. */
struct query *query_new(const char *text, GError **error);
/* The records of exactly this type, as spelled. Its text is @e[type=...]. */
struct query *query_for_type(const char *type);
struct query *query_ref(struct query *query);
void query_unref(struct query *query);
DEFINE_AUTOPTR(query, query_unref)

const char *query_text(const struct query *query);
/* Whether it is plain text, and so neither a selector nor #INDEX. */
bool query_is_text(const struct query *query);
/* NULL unless the query is a selector. */
const struct selector *query_selector(const struct query *query);

/*
 * Whether `text` holds the query, which is never so for a selector or #INDEX. Case counts only if
 * the query has a capital letter. A search that gives up is false, with the error set.
 */
bool query_matches_text(const struct query *query, const char *text, GError **error);

/*
 * A flag for each record, for the caller to free: whether it is selected, or its uuid, type or NBT
 * text holds the query. NULL if the file has changed, the task is cancelled, or a selector meets a
 * record that it cannot test.
 */
bool *query_run(const struct query *query, const struct fork *fork, struct task *task,
		GError **error);

/* The same records as indexes (uint32_t): in a selector's order, or else in tick order. */
GArray *query_list(const struct query *query, const struct fork *fork, struct task *task,
		   GError **error);

/*
 * The same records as a selection (fork/subset.h), together with whatever rides or carries them.
 * It may have no record. NULL as for query_run.
 */
struct fork *query_select(const struct query *query, struct fork *fork, struct task *task,
			  GError **error);

/* The indexes (uint32_t) of the records whose uuid begins with this text, in any case. */
GArray *query_list_uuid_start(const char *start, const struct fork *fork);
