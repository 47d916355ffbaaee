/* Reads a file that its owner may rewrite while it is open, which is why it is never mapped. */
#pragma once

#include <stdint.h>
#include <sys/stat.h>

#include "base/error.h"

struct file {
	char *path;
	int fd;		    /* -1 unless it is open */
	struct stat status; /* when it was opened */
};

/* Takes over `path`. Close it even if this fails. */
bool file_open(struct file *file, char *path, GError **error);
void file_close(struct file *file);
DEFINE_AUTO(file, file_close)

/* Reads exactly `length` bytes. A file that has shrunk is ERROR_CHANGED. */
bool file_read(const struct file *file, uint64_t offset, size_t length, void *out, GError **error);

/* False, with ERROR_CHANGED, unless the file at `path` is still as `then` describes it. */
bool file_unchanged(const char *path, const struct stat *then, GError **error);
bool fail_changed(GError **error, const char *path);
