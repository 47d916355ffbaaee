/* A save's level.dat. */
#pragma once

#include "nbt/binary.h"

#define LEVEL_FILE "level.dat"

/* Each returns the Data compound, for the caller to free, or NULL if it cannot be read. */
struct nbt *level_parse(struct bytes stored);
struct nbt *level_read(const char *save_dir);
