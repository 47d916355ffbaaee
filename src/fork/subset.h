/* A selection: a fork in memory that has only some of another fork's records. */
#pragma once

#include "fork/fork.h"

/*
 * The records of `fork` whose flag in `picked` is set, in the same order. `selection` says what
 * picked them. The count, the types and the order hash are the selection's own, also in its meta.
 * It has every issue of `fork`, since a record that could not be read may have belonged to it.
 */
struct fork *subset_new(struct fork *fork, const bool *picked, const char *selection);

/*
 * Also picks whatever rides or carries a picked record, and so on, since the game saves and summons
 * a vehicle with its riders as one. Returns how many records that adds.
 */
size_t subset_add_riding(const struct fork *fork, bool *picked);
