/* The entities that are there before the first summon: refusing, killing or resuming. */
#pragma once

#include "restore/machine.h"

stage_fn stage_kill_existing, stage_leftovers;
