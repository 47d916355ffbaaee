/* The stages that check the destination and set the game up, and those that undo the setup. */
#pragma once

#include "restore/machine.h"

/* These only ask, before anything in the game is changed and after a lost connection. */
stage_fn stage_plan, stage_destination, stage_same_world, stage_lengths;

/* The tick state. Only with the freeze option is it ever changed, and then it is put back. */
stage_fn stage_pause, stage_tick_state, stage_freeze, stage_put_ticks_back;

/* Lets a frozen game run, so that killed entities can go. Returns STAGE_AGAIN on success. */
enum stage_status ticks_unfreeze(struct restore *restore, GError **error);
