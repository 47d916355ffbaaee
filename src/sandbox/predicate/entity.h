/* Predicates of entities, and the loot conditions that combine predicates. */
#pragma once

#include "sandbox/predicate/item.h"

predicate_fn predicate_entity, predicate_effects;
/* A loot condition, or a list of them that must all hold. */
predicate_fn predicate_conditions;
