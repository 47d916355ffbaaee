/* Every table of forms and every kind of argument. To add a command, write its file in game/. */
#pragma once

#include "sandbox/command/call.h"

/* Each ends with NULL. A root's forms may be spread over several tables. */
extern const struct form *const command_tables[];
extern const struct arg_type *const argument_types[];
