/* The verdict, from one snapshot before the first summon and one after the last. */
#pragma once

#include "restore/machine.h"

stage_fn stage_proof;
