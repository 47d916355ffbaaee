/* What the two sides are called on the screen. The two labels are never the same. */
#pragma once

#include "run/run.h"

/*
 * Each label is its folder's name, after as many of the folders above as tell the two apart. `b`
 * may be NULL, and then so is its label. The caller frees them.
 */
void labels_make(const struct fork *a, const struct fork *b, char *labels[2]);
void labels_of_runs(const struct run_folder *a, const struct run_folder *b, char *labels[2]);

/* Drops the start of a label if cutting it to `cells` would hide how it differs. For g_free. */
char *label_shorten(const char *label, const char *other, int cells);
