/*
 * The records that --select or the explorer's filter chooses for a restore or a check, with
 * whatever rides or carries them. They stay in their whole fork, so they keep their indexes.
 */
#pragma once

#include "select/query.h"

/* What follows the result of a selection, such as MATCH. */
#define CHOSEN_SUFFIX " (selection)"

struct chosen {
	struct fork *fork;
	GPtrArray *queries; /* a record must match them all */
	char *text;	    /* theirs */
	bool *flags;	    /* one for each record of the fork */
	bool fork_only;	    /* it cannot be applied to an entity that the fork lacks */
	size_t count;
	size_t riding; /* those of them that only ride or carry a match */
};

/* A further condition. It has a query, or else a flag for each record of the fork. */
struct chosen_filter {
	const char *text;
	struct query *query;
	const bool *flags;
};

/*
 * Sets *found to the records that match both `select`, the flag's text, and `filter`. Either may
 * be NULL; if both are, so is *found, unless the fork has players, who are always left out. A
 * selection that matches nothing is an error.
 */
bool chosen_find(struct fork *fork, const char *select, const struct chosen_filter *filter,
		 struct chosen **found, struct task *task, GError **error);
struct chosen *chosen_ref(struct chosen *chosen);
void chosen_unref(struct chosen *chosen);

typedef struct chosen chosen_t;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(chosen_t, chosen_unref)

/* A NULL selection has every record. */
bool chosen_has(const struct chosen *chosen, size_t index);

/*
 * A flag for each entity of a snapshot, for g_free: whether it belongs to the selection. One that
 * the fork holds belongs if its record does, however it has changed since. Any other belongs if
 * the query matches it, unless the query counts records, as #INDEX and limit= do.
 */
bool *chosen_in_world(const struct chosen *chosen, const struct fork *live, struct task *task,
		      GError **error);

/* For g_free: "18 of 284 records, by @e[type=villager]". */
char *chosen_describe(const struct chosen *chosen);
