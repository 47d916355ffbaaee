/* What the browser says of a save. Only its level.dat is read, and a zip is not unpacked. */
#pragma once

#include "fork/catalog.h"

/* A save is its own folder or a zip. A server's folder stands for all of its dimensions' folders.
 */
enum catalog_save listed_save_kind(const char *path);
/* Fills in an entry's level name, version, tick and time, as far as they are known. */
void listed_save_read(struct catalog_entry *entry);
