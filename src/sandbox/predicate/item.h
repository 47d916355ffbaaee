/* Predicates of item stacks, locations and blocks. */
#pragma once

#include "sandbox/predicate/predicate.h"

predicate_fn predicate_item, predicate_location, predicate_block, predicate_state;
