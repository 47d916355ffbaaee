/* Parses one range of lines into records, and finds the issues that concern a single line. */
#pragma once

#include "fork/table.h"

/* For a record whose `order` is absent or no integer. */
#define NO_ORDER INT64_MIN

#define KNOWN_TYPES 64

/* A valid type that was met lately, so that its next record need not check it or look it up. */
struct known_type {
	struct span name; /* borrowed from the table */
	uint32_t number;
};

struct batch {
	struct table table; /* its indexes and line numbers count from the range's start */
	GArray *orders;	    /* each record's `order`, an int64_t */
	GString *uuids;	    /* each record's uuid as spelled, joined with ":" */
	bool too_long;	    /* its last line is past the limit */
	struct known_type known_types[KNOWN_TYPES];
};

/* Parses the lines that remain in `reader`. */
struct batch *batch_parse(struct range_reader *reader);
void batch_free(struct batch *batch);
