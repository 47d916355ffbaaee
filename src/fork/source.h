/* entities.jsonl as bytes and lines. It is read, never mapped: the mod rewrites it in place. */
#pragma once

#include <stdint.h>
#include <sys/stat.h>

#include "base/error.h"

/* The file is cut into ranges of this size, and a range owns the lines that start in it. */
#define SOURCE_RANGE_SIZE (512 << 10)

struct source {
	char *path;
	int fd;		    /* -1 unless it is open */
	struct stat status; /* when it was opened */
};

struct span {
	const char *text; /* not terminated, and it may hold NULs */
	size_t length;
};

/* Walks the lines of one range after another. Zero it to start; free `buffer` at the end. */
struct range_reader {
	char *buffer;
	size_t capacity;
	uint64_t offset;	/* in the file, of the buffer's first byte */
	const char *next, *end; /* the lines still to come */
	uint32_t lines;		/* passed so far in this range, blank ones included */
};

/* Takes over `path`. Close it even if this fails. */
bool source_open(struct source *source, char *path, GError **error);
void source_close(struct source *source);

/* Exactly `length` bytes. A file that has shrunk is ERROR_CHANGED. */
bool source_read(const struct source *source, uint64_t offset, size_t length, char *out,
		 GError **error);

size_t source_range_count(const struct source *source);

/* A line past JSON_SIZE_LIMIT may come cut short, but still longer than that. */
bool source_read_range(const struct source *source, size_t range, struct range_reader *reader,
		       GError **error);

/* The next line that is not blank, without its line end. Valid until the next range is read. */
bool range_next_line(struct range_reader *reader, struct span *line);

/* False, with ERROR_CHANGED, unless the file at `path` is still as `then` describes it. */
bool file_unchanged(const char *path, const struct stat *then, GError **error);
bool fail_changed(GError **error, const char *path);
