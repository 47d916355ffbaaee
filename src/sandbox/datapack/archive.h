/* The files of one datapack, be it a folder or a zip. Names are relative, with slashes. */
#pragma once

#include "base/error.h"

#define ARCHIVE_FILE_LIMIT (16 << 20)

struct archive *archive_open(const char *path, GError **error);
void archive_free(struct archive *archive);

/* Returns false for a name that would lead out of the pack. */
bool archive_has(const struct archive *archive, const char *name);
/* Returns the bytes of a file in the pack, with a NUL after them, for the caller to free. */
char *archive_read(const struct archive *archive, const char *name, size_t *length, GError **error);
/* Returns the file's path as messages show it, for the caller to free. */
char *archive_path(const struct archive *archive, const char *name);

/* The files in FOLDER/NAMESPACE/KIND and below, less "FOLDER/", sorted. The caller unrefs. */
GPtrArray *archive_list(const struct archive *archive, const char *folder, const char *kind);
