/* The part of plan_command that planning runs for every record. */
#pragma once

#include "fork/fork.h"

/*
 * Appends what follows a command's coordinates: a space and the NBT, or nothing. It fails for the
 * same records as plan_command, but is much quicker, since it prints no numbers.
 */
bool command_append_tail(GString *out, const struct fork *fork, size_t index, GError **error);
