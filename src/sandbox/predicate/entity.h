/* Predicates of entities. */
#pragma once

#include "sandbox/predicate/condition.h"
#include "sandbox/predicate/item.h"

predicate_fn predicate_entity, predicate_effects;
