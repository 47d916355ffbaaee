/* The game's loot conditions, which are also what a predicate file holds. */
#pragma once

#include "sandbox/predicate/predicate.h"

/* `json` is a loot condition, or a list of conditions that must all hold. */
predicate_fn predicate_conditions;
