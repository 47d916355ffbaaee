/* How two forks differ. Once made, a comparison never changes. */
#pragma once

#include "fork/fork.h"

struct count_row {
	const char *type; /* as spelled; borrowed from a fork */
	size_t a, b;
};

/* One entity on both sides, whose position or velocity differs. */
struct delta {
	uint32_t a, b; /* its index on each side */
	double size;   /* the length of B's vector less A's */
};

struct deltas {
	struct delta *items; /* by size, largest first, then uuid */
	size_t count;
	size_t compared; /* the pairs that have the vector on both sides */
};

struct comparison {
	struct fork *a, *b;	   /* it holds a reference to each */
	uint32_t first_divergence; /* NO_INDEX if the orders are the same, uuid for uuid */
	uint32_t *in_b, *in_a;	   /* each record's partner on the other side, or NO_INDEX */
	size_t only_in_a, only_in_b;
	struct count_row *counts; /* by the larger count, then name */
	size_t count_rows;
	bool same_counts;
	uint32_t *retyped; /* indexes in A whose partner has another type */
	size_t retyped_count;
	struct deltas position, velocity;
	size_t other_nbt_text; /* pairs whose NBT is spelled differently; no part of the verdict */
	bool identical;	       /* no difference at all, and neither side has an issue */
};

/* NULL only if it is cancelled. */
struct comparison *compare_forks(struct fork *a, struct fork *b, struct task *task, GError **error);
struct comparison *comparison_ref(struct comparison *comparison);
void comparison_unref(struct comparison *comparison);

typedef struct comparison comparison_ptr;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(comparison_ptr, comparison_unref)

/* The position for RECORD_HAS_POS, and the velocity for RECORD_HAS_VEL. */
const double *record_vector(const struct record *record, enum record_flag which);
