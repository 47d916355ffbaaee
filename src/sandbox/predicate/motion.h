/* Predicates of where an entity is, how it moves, and the flags of its pose. */
#pragma once

#include "sandbox/predicate/predicate.h"

/* Each needs the input's entity. A distance is measured from the input's position. */
predicate_fn predicate_distance, predicate_movement, predicate_flags, predicate_entity_location,
	predicate_stepping_on, predicate_movement_affected_by;
