/* Takes out of a zip the files of its saves that mcfork reads, or names as unread. */
#pragma once

#include "base/folder.h"
#include "base/task.h"

#define UNZIP_ENTRY_LIMIT 2000000
#define UNZIP_GIB_LIMIT 64 /* of the files that are taken out */

/* Reads only the zip's index. False, with the reason, if it holds no save or is past a limit. */
bool unzip_check(const char *path, GError **error);

/* A new temporary folder with those files. It holds no links, and nothing is written outside it. */
temp_folder *unzip_saves(const char *path, struct task *task, GError **error);
