/* Copies a fork's own two files, without its world. */
#pragma once

#include "fork/fork.h"

/*
 * Writes them into `dir`, which is created if need be, the records byte for byte. A selection is
 * written as subset_save does it. A fork that has changed since it was loaded is ERROR_CHANGED.
 */
bool fork_copy(const struct fork *fork, const char *dir, struct task *task, GError **error);
