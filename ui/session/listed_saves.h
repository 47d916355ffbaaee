/* What the browser says of a save. Only its level.dat is read, and a zip is not unpacked. */
#pragma once

#include "fork/catalog.h"

/* Tells whether a path is a save's own folder, or a zip that holds a save. */
bool listed_save_is(const char *path);
/* Fills in an entry's level name, version, tick and time, as far as they are known. */
void listed_save_read(struct catalog_entry *entry);
