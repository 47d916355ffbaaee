/* The lab's blocks, as a save. */
#pragma once

#include "lab/lab.h"

/* Writes the overworld's blocks to a new save folder, with no block entities. */
bool lab_write_save(struct lab *lab, const char *dir, GError **error);
