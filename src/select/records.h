/* A selector over a fork's records. */
#pragma once

#include "fork/fork.h"
#include "select/selector.h"

/* False if it asks what no fork records: players, scores, teams, type tags, predicates or @s. */
bool records_can_answer(const struct selector *selector, GError **error);

/*
 * The indexes (uint32_t) of the selected records, in the selector's order, measured from 0 0 0.
 * NULL if a record that has to be tested cannot be, as when its NBT is malformed. sort=random
 * draws the same records every time.
 */
GArray *records_select(const struct selector *selector, const struct fork *fork, struct task *task,
		       GError **error);
