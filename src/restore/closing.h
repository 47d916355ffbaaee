/* The closing stages: the verdict, and how to go on after a restore that ended early. */
#pragma once

#include "restore/machine.h"

/* The proof rests on one snapshot before the first summon and one after the last. */
stage_fn stage_proof, stage_resume_advice;
