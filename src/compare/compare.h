/* How two forks differ. Once made, a comparison never changes. */
#pragma once

#include "fork/fork.h"

/* The path of a change to a record's NBT as a whole: it is absent on one side, or malformed. */
#define WHOLE_NBT "{}"

struct compare_options {
	bool no_nbt;
	bool match_index;   /* pair by place in the order, and leave uuids out */
	bool match_nearest; /* pair by uuid, and the rest by type and place */
	bool unordered;	    /* the order is storage order, and is no part of the comparison */
	double tolerance;   /* for the length of a vector's change, and for each float or double */
	/*
	 * NULL-ended path texts, or NULL. Each applies to an entity and to its passengers. What
	 * one selects of Pos or Motion is left out of the record's own vector too.
	 */
	char **ignore;
	/*
	 * NULL, or a query (select/query.h). Only what it picks on either side is compared, each
	 * with its partner. The comparison's `a` and `b` are then selections of the given forks.
	 */
	const char *select;
	/*
	 * With match_nearest or match_index, NULL or the pairs of an earlier frame, from B's struct
	 * uuid to A's; see partners_to_table. They stay pairs, and one whose partner has gone gets
	 * no other.
	 */
	GHashTable *earlier;
	/* Only who differs is wanted, so the NBT of a pair that has another mark is not read. */
	bool count_only;
};

enum mark {
	MARK_REORDERED = 1 << 0,
	MARK_RETYPED = 1 << 1,
	MARK_POSITION = 1 << 2,
	MARK_VELOCITY = 1 << 3,
	MARK_NBT = 1 << 4,
	MARK_RIDING = 1 << 5, /* compare/riding.h says how */
};

/* An index on each side, or NO_INDEX for a gap. */
struct pair {
	uint32_t a, b;
};

struct count_row {
	const char *type; /* as spelled; borrowed from a fork, or from a block comparison */
	size_t a, b;
};

/* For qsort: the largest change first, then by the larger count, then by name. */
int count_row_compare(const void *first, const void *second);

/* One entity on both sides, whose position or velocity differs. */
struct delta {
	uint32_t a, b; /* its index on each side */
	double size;   /* the length of B's vector less A's, on the axes that count */
};

struct deltas {
	struct delta *items; /* by size, largest first, then uuid */
	size_t count;
	size_t compared; /* the pairs that have the vector on both sides */
	bool ignored;	 /* on every axis, so that none was compared */
};

/* One entity on both sides, whose NBT differs. compare/changes.h gives the values. */
struct nbt_delta {
	uint32_t a, changes;
	const char *path;      /* its rarest changed path, as `paths` spells it */
	bool items_may_differ; /* false if it surely holds the same items on both sides */
};

struct path_count {
	const char *path; /* with every index left out, as in Items[].count */
	size_t entities;
};

/* A record whose NBT does not parse, and so was compared as text. */
struct nbt_fault {
	bool in_b;
	uint32_t index;
	const char *message; /* it ends with the column, counted in the NBT text */
};

struct comparison {
	struct fork *a, *b; /* it holds a reference to each */
	struct compare_options options;
	/*
	 * NO_INDEX if the orders are the same: pair for pair, or with match_index type for type.
	 * With `unordered` it is always NO_INDEX, even if an entity is on one side only.
	 */
	uint32_t first_divergence;
	uint32_t *in_b, *in_a; /* each record's partner on the other side, or NO_INDEX */
	size_t only_in_a, only_in_b;
	/* Both orders merged. A reordered entity has two rows, one at each side's place. */
	struct pair *aligned;
	size_t aligned_count;
	uint8_t *marks;		  /* for each record of A, a set of enum mark */
	size_t reordered_count;	  /* the fewest entities whose moving explains B's order */
	size_t changed_count;	  /* pairs with any mark but MARK_REORDERED */
	struct count_row *counts; /* in the order of count_row_compare */
	size_t count_rows;
	bool same_counts;
	uint32_t *retyped; /* indexes in A whose partner has another type */
	size_t retyped_count;
	struct deltas position, velocity;
	size_t riding_count;   /* pairs with MARK_RIDING */
	struct nbt_delta *nbt; /* those with the rarest paths first, then those with more changes */
	size_t nbt_count;
	struct path_count *paths; /* most often first, then by name */
	size_t path_count;
	struct nbt_fault *faults; /* A's, then B's, by index; only of pairs whose text differs */
	size_t fault_count;
	struct finding *findings; /* the most telling first; see compare/findings.h */
	size_t finding_count;
	bool identical;	 /* no difference at all, and neither side has an issue */
	bool awaits_nbt; /* NBT has yet to be compared, so it is not identical; see compare_nbt */

	/* Private to this folder. */
	struct {
		struct fork *a, *b;
		uint32_t *in_b, *in_a;
		uint32_t *index_of_a; /* where each selected record of A is; NULL if all are */
	} all; /* the forks as they were given and their pairing, before any selection */
	struct comparison *before_nbt; /* NULL, or the owner of all that NBT does not change */
	struct rules *rules;
	GStringChunk *strings;
	GHashTable *paths_by_name;
};

/*
 * It keeps a copy of `options`, which may be NULL. NULL if it is cancelled, if a path to ignore is
 * malformed, or if a fork's files have changed since they were loaded.
 */
struct comparison *compare_forks(struct fork *a, struct fork *b,
				 const struct compare_options *options, struct task *task,
				 GError **error);
/*
 * These are compare_forks in two steps, so that the order and the counts can be shown early. The
 * second takes a comparison that `awaits_nbt`, and leaves it as it is.
 */
struct comparison *compare_before_nbt(struct fork *a, struct fork *b,
				      const struct compare_options *options, struct task *task,
				      GError **error);
struct comparison *compare_nbt(struct comparison *before, struct task *task, GError **error);
struct comparison *comparison_ref(struct comparison *comparison);
void comparison_unref(struct comparison *comparison);
DEFINE_AUTOPTR(comparison, comparison_unref)

/* Whether it has a selection that picks no record on either side, which proves nothing. */
bool comparison_selects_nothing(const struct comparison *comparison);

/* The position for RECORD_HAS_POS, and the velocity for RECORD_HAS_VEL. */
const double *record_vector(const struct record *record, enum record_flag which);
