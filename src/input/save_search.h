/* Finds the one save that a server's folder, a download or an unpacked zip holds. */
#pragma once

#include "anvil/save.h"

/*
 * Looks up to `depth` folders down, and returns the save with Bukkit's dimensions added. Returns
 * NULL with an error, which names the saves, if the user has to choose or none can be read.
 * Returns NULL with no error if there is no save at all.
 */
struct save *save_search(const char *dir, unsigned depth, GError **error);
