/* Which pairs differ in their NBT, and at which paths. The values are not kept. */
#pragma once

#include "compare/compare.h"

/* Sets `nbt`, `paths`, `faults` and MARK_NBT, on every core. Progress is in records of A. */
bool nbt_changes_find(struct comparison *comparison, struct task *task, GError **error);
