/* Predicates of entities, and the loot conditions that combine predicates. */
#pragma once

#include "sandbox/predicate/item.h"

predicate_fn predicate_entity, predicate_effects;
/* `json` is a loot condition, or a list of conditions that must all hold. */
predicate_fn predicate_conditions;
