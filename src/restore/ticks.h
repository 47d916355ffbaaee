/* The tick state. Only with the freeze option is it ever changed, and then it is put back. */
#pragma once

#include "restore/machine.h"

stage_fn stage_pause, stage_tick_state, stage_freeze, stage_put_ticks_back;

/* Lets a frozen game run, so that killed entities can go. Returns STAGE_AGAIN on success. */
enum stage_status ticks_unfreeze(struct restore *restore, GError **error);
