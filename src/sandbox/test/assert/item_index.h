/*
 * Indexes of a list's items by the fields that assertions ask about, so that an assertion for each
 * item does not read the whole list each time. An index only leaves out items that cannot match.
 */
#pragma once

#include "sandbox/test/assert/matcher.h"

struct item_index;

/* It borrows the list, which must not change. Nothing is built until a field is asked for often. */
struct item_index *item_index_new(const struct nbt *list);
void item_index_free(struct item_index *index);

/*
 * Returns, in the list's order, items among which are all that satisfy every clause. The caller
 * unrefs the array. It is NULL if no index helps.
 */
GPtrArray *item_index_narrow(struct item_index *index, struct clause *const *clauses, size_t count);
