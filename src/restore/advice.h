/* How to go on after a restore that ended early. */
#pragma once

#include "restore/machine.h"

stage_fn stage_resume_advice;
