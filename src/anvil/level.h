/* level.dat, for the little that a fork's meta takes from it. */
#pragma once

#include "nbt/nbt.h"

/* Returns its Data compound, for the caller to free. NULL if it is absent or unreadable. */
struct nbt *level_read(const char *save_dir);
