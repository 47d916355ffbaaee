/* Predicates of item stacks, locations and blocks. */
#pragma once

#include "sandbox/predicate/predicate.h"
#include "sandbox/world/blocks.h"

predicate_fn predicate_item, predicate_location, predicate_block, predicate_state;

/* Returns the block that holds the input's position. */
struct cell_pos predicate_cell(const struct predicate_input *input);
