/* Parses one range of lines into records, and finds the issues that concern a single line. */
#pragma once

#include "fork/table.h"

/* For a record whose `order` is absent or no integer. */
#define NO_ORDER INT64_MIN

struct batch {
	struct table table; /* its indexes and line numbers count from the range's start */
	GArray *orders;	    /* each record's `order`, an int64_t */
	GString *uuids;	    /* each record's uuid as spelled, joined with ":" */
	bool too_long;	    /* its last line is past the limit */
};

/* Parses the lines that remain in `reader`. */
struct batch *batch_parse(struct range_reader *reader);
void batch_free(struct batch *batch);
