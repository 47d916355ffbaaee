/* The stages that only ask, before anything in the game is changed and after a lost connection. */
#pragma once

#include "restore/machine.h"

stage_fn stage_plan, stage_destination, stage_same_world, stage_lengths;
