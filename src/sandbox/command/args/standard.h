/* The argument types that many commands take. */
#pragma once

#include "sandbox/command/call.h"

/* Finds a type in the table at the end of standard.c, or returns NULL. */
const struct arg_type *standard_arg_type(const char *name);
/* The `clear` of any type that leaves its value in arg->nbt. */
void arg_clear_nbt(struct arg *arg);
