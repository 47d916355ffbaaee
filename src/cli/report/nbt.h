/* The NBT part of a comparison's text report. */
#pragma once

#include "compare/compare.h"

/* The paths that changed, then the most telling entities. False if cancelled, or a file changed. */
bool report_nbt(const struct comparison *comparison, size_t top, struct task *task, GError **error);

/* For the caller to free. Unless `whole`, a long one is cut to where it first leaves `other`. */
char *report_value(const char *value, const char *other, bool whole);
