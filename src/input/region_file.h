/* One region file, read as a save that holds nothing else. */
#pragma once

#include "anvil/save.h"

/* Whether a path is called like an Anvil region file, or like a copy of one. */
bool region_file_is_named(const char *path);

/* NULL, with the reason, if its name does not give its place or it holds no blocks or entities. */
struct save *region_file_open(const char *path, GError **error);
