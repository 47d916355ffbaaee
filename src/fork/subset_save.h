/* Writes a selection to disk, as a fork of its own. */
#pragma once

#include "fork/fork.h"

/*
 * Each record keeps all of its line but `order`. A fork that is invalid is refused, since the copy
 * would be valid and so hide that records may be missing. On failure nothing is left in `dir`.
 */
bool subset_save(const struct fork *subset, const char *dir, struct task *task, GError **error);
