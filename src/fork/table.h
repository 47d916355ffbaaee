/* The records, types and issues of one range of lines, or of the whole file, while it loads. */
#pragma once

#include "fork/fork.h"
#include "fork/source.h"

/* Text that few records have, so that `struct record` has no room for it. */
struct side_text {
	uint32_t index;
	const char *text;
};

struct table {
	struct record *records; /* no GArray, which cannot pass 4 GiB or be trimmed */
	size_t count, capacity;
	uint64_t lines;
	GArray *types;				   /* struct type_count */
	GHashTable *type_numbers;		   /* a name's index in `types` */
	GArray *issues;				   /* struct issue */
	GArray *odd_uuids, *vehicles, *passengers; /* struct side_text, by index */
	GStringChunk *strings;			   /* every string that the above point to */
};

void table_init(struct table *table);
void table_clear(struct table *table);

/* Makes room for this many records in all. It may move them. */
void table_reserve(struct table *table, size_t count);

/* Room for more records at the end, not initialised. It may move the others. */
struct record *table_extend(struct table *table, size_t count);

/* Adds to a type's count, and returns its index in `types`. */
uint32_t table_count_type(struct table *table, const char *name, size_t count);

/* Adds `issue` with this message. */
void table_add_issue(struct table *table, struct issue issue, const char *format, ...)
	G_GNUC_PRINTF(3, 4);
#define FORK_ISSUE(issue_code) ((struct issue){.code = (issue_code), .index = NO_INDEX})
struct issue table_record_issue(const struct table *table, enum issue_code code, size_t index);

void table_add_text(struct table *table, GArray *texts, size_t index, const char *text);
/* NULL if that record has none. */
const char *table_find_text(const GArray *texts, size_t index);
/* For a record that may have several: the n-th that was added, or NULL. */
const char *table_find_nth_text(const GArray *texts, size_t index, size_t nth);

/* Copies `part` to the end, shifting its indexes and line numbers. */
void table_append(struct table *table, const struct table *part);

/* Once every record is in: frees the spare room, and sorts the types as `struct fork` has them. */
void table_finish(struct table *table);
void table_sort_issues(struct table *table);
