/* Forks and saves are only ever read. Code that writes to a user's path asks here first. */
#pragma once

#include "base/error.h"

/*
 * False, with the reason, if `path` is a fork or a save or lies in one, through links too. The path
 * need not exist yet, and may be meant for a file or a folder.
 */
bool protect_check_path(const char *path, GError **error);

/*
 * The same for a report, which replaces the file at `path`. It also refuses to replace one of the
 * `inputs` (NULL-terminated, or NULL), or a file of a kind that mcfork reads, since an input may
 * have named it. A file that is empty or begins with `signature` is taken for an earlier report.
 */
bool protect_check_report(const char *path, const char *const *inputs, const char *signature,
			  GError **error);
