/* Decides which record of B is the partner of each record of A, and which of them are compared. */
#pragma once

#include "compare/compare.h"

/*
 * Sets `in_a`, `in_b`, the counts of those on one side only, and `first_divergence`. With a
 * selection it pairs the whole forks, and then replaces `a` and `b` by what is selected of them.
 */
bool partners_find(struct comparison *comparison, struct task *task, GError **error);

/* What A calls the entity that has this uuid in B, be it selected or not. */
struct uuid partners_uuid_in_a(const struct comparison *comparison, struct uuid in_b);

/*
 * For the caller to unref: the pairing as compare_options takes it in `earlier`. It includes the
 * pairs that this comparison was given, and those outside its selection.
 */
GHashTable *partners_to_table(const struct comparison *comparison);

/* Whether pairing by uuid found no pair though both sides have records, so that nearest may help.
 */
bool partners_share_no_uuid(const struct comparison *comparison);
