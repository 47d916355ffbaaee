/* A save's entities, written as a fork whose order is that of the files. */
#pragma once

#include "anvil/uuid_repeats.h"
#include "anvil/walk.h"
#include "fork/fork.h"

/* What is done about an entity whose uuid an earlier one has. */
enum import_repeats {
	REPEATS_UNCHECKED,
	REPEATS_LISTED,
	REPEATS_SKIPPED, /* listed, and left out with whatever rides or carries it */
};

struct import_options {
	const char *dimension; /* NULL for the save's `home` */
	struct chunk_range range;
	/*
	 * For a comparison with another save: a NULL `dimension` means every one, the one named may
	 * be absent, and no made-up uuid depends on storage order.
	 */
	bool whole;
	bool players; /* each player of a dimension that is read follows its entities */
	enum import_repeats repeats;
};

/* Zero it to start. */
struct import_report {
	const char *dimension;	   /* interned */
	size_t chunks[SAVE_PARTS]; /* those that were read */
	uint64_t blocks;	   /* that are not air */
	size_t block_entities, entities;
	int oldest, newest; /* DataVersions */
	struct damage damage;
	struct uuid_repeats repeats;
	size_t skipped;	    /* entities, under REPEATS_SKIPPED */
	GPtrArray *unread;  /* of text, from unread_find */
	GArray *dimensions; /* of struct dimension_start, for those that were read */
	char *warning;	    /* why nothing was read, or NULL */
};

void import_report_clear(struct import_report *report);
DEFINE_AUTO(import_report, import_report_clear)

/* What cannot be read goes into the report. If it fails, or `out` is a fork, nothing is written. */
bool import_save(const struct save *save, const struct import_options *options, const char *out,
		 struct import_report *report, struct task *task, GError **error);
