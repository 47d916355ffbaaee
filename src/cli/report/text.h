/* The pieces that several subcommands' reports share. `top` is the most rows, or 0 for all. */
#pragma once

#include "compare/compare.h"

struct columns;

/* "A: path (4 records, hash ..., tick 77, minecraft:overworld)", where `label` is "A". */
void report_side(const char *label, const struct fork *fork);

/* The line above one entity's changes: its uuid, its type, and its index or its dimension. */
void report_entity_heading(const struct fork *fork, uint32_t index);

/* A line for a fork that was imported, and nothing for any other. */
void report_caveat(const char *label, const struct fork *fork);

/* An indented line for each issue. On a terminal, a flood of one code is cut, with a count. */
void report_issues(const struct fork *fork);

/* "LABEL validation: 2 error(s)" and the issues; nothing if the fork is valid. */
void report_side_issues(const char *label, const struct fork *fork);

/* The "order:" lines, and "orderHash: MATCH" or "orderHash: MISMATCH". */
void report_order(const struct comparison *comparison);

/* The types whose counts differ, under these column heads; the rest in one row; and the total. */
void report_counts(const struct comparison *comparison, const char *head_a, const char *head_b);

/* The entities reordered, on one side only, or retyped. Each table ends in a blank line. */
void report_membership(const struct comparison *comparison, size_t top);

/* The position and velocity tables, and who rides what. */
void report_deltas(const struct comparison *comparison, size_t top);

/* A table of these records of A, whose partners are in another dimension. */
void report_changed_dimension(const struct comparison *comparison, const GArray *indexes,
			      size_t top);

/* A line for each option that narrowed the comparison, to stand beside the verdict. */
void report_options(const struct compare_options *options);

/* Four cells: the name, both counts and their difference. */
void report_count_row(struct columns *table, struct count_row row);
/* Prints a table that shows the first of `count` rows, and says how many it leaves out. */
void report_finish_table(const struct columns *table, size_t count, size_t top);

/* How many of `count` rows to show. */
size_t report_rows(size_t count, size_t top);

/* "MATCH" or "MISMATCH". */
const char *report_match(bool match);
