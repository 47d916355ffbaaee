/* The paths to ignore: reading them from a file, and finding those that select nothing. */
#pragma once

#include "compare/blocks.h"

#define IGNORE_FILE_LIMIT (1 << 20) /* in bytes */
#define IGNORE_PATH_LIMIT 1000	    /* in one file */

/*
 * Appends to `paths`, an array of text, those in a file: one a line, with # for comments. An error
 * names the file and the line.
 */
bool ignores_read_file(const char *file, GPtrArray *paths, GError **error);

/*
 * For g_strfreev: those of `paths` (which may be NULL) that select nothing in any entity or block
 * entity of either side, whether it differs or not. Either comparison may be NULL. This may read
 * both sides whole, so the explorer calls it from a job. NULL if it fails or is cancelled.
 */
char **ignores_unmatched(char *const *paths, const struct comparison *entities,
			 const struct block_comparison *blocks, struct task *task, GError **error);
