/* Pairs the entities of two saves that share a uuid, as those in copied chunks do. */
#pragma once

#include "compare/compare.h"

/*
 * Among the records whose uuid either side repeats, this pairs those that are the same, and then
 * those in the same chunk. It sets `in_a` and `in_b` for them, and leaves the rest unpaired.
 */
void repeats_pair(struct comparison *comparison);
