/* Regular expressions. */
#pragma once

#include "base/error.h"

/*
 * Whether `text`, which need not be valid UTF-8, has a match. A search that gives up, as at the
 * backtracking limit, is false with ERROR_INPUT set: a caller must not take it for "no match".
 */
bool regex_search(const GRegex *pattern, const char *text, GError **error);
