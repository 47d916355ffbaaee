/* The two runs that `mcfork demo` opens. They are made up, and the same every time. */
#pragma once

#include "base/error.h"

/* Writes the forks dir/before and dir/after, creating the folders if need be. */
bool demo_write(const char *dir, GError **error);
