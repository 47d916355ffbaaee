/* The kinds of argument that many commands take. */
#pragma once

#include "sandbox/command/call.h"

/*
 * bool int long real word string token rest id id_or_tag time range entity entities player players
 * holder holders vec3 vec2 block_pos column_pos rotation compound nbt path. NULL for any other.
 */
const struct arg_type *standard_arg_type(const char *name);
/* The `clear` of any type that leaves its value in arg->nbt. */
void arg_clear_nbt(struct arg *arg);
