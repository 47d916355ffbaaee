/* Predicates of what only a player has. */
#pragma once

#include "sandbox/predicate/predicate.h"

/* It does not hold for any other entity. */
predicate_fn predicate_player;
