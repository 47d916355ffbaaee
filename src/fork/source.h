/* Reads entities.jsonl in ranges of lines, which threads can parse independently. */
#pragma once

#include "base/file.h"
#include "base/text.h"

/* The file is cut into ranges of this size, and a range owns the lines that start in it. */
#define SOURCE_RANGE_SIZE (512 << 10)

/* Walks the lines of one range after another. Zero it to start; free `buffer` at the end. */
struct range_reader {
	char *buffer;
	size_t capacity;
	uint64_t offset;	/* in the file, of the buffer's first byte */
	const char *next, *end; /* the lines still to come */
	uint32_t lines;		/* passed so far in this range, blank ones included */
};

size_t source_range_count(const struct file *source);

/* A line past JSON_SIZE_LIMIT may come cut short, but still longer than that. */
bool source_read_range(const struct file *source, size_t range, struct range_reader *reader,
		       GError **error);

/* The next line that is not blank, without its line end. Valid until the next range is read. */
bool range_next_line(struct range_reader *reader, struct span *line);
