/*
 * Where two runs part, and how the difference spreads. It is fed one step at a time, in order, and
 * keeps a few numbers for each. It belongs to one thread at a time. Its arrays only ever grow, and
 * an item never changes once it is in one.
 */
#pragma once

#include "compare/diff_verdict.h"
#include "compare/findings.h"
#include "run/run.h"

#define NO_STEP (-1)

enum step_state {
	STEP_SAME,
	STEP_DIFFERENT,
	STEP_ONLY_IN_A,
	STEP_ONLY_IN_B,
	STEP_INVALID, /* a frame has an issue or cannot be read, so nothing was compared */
};

struct step_result {
	int64_t step;
	enum step_state state;
	const char *dirs[2];  /* A's frame and B's, or NULL; owned by the divergence */
	uint32_t entities[2]; /* how many were compared on each side */
	uint32_t differing;   /* entities */
	bool order_differs;   /* the entities that both have are in another order */
	bool blocks_differ;
};

/* An entity at the step where it first differs. The divergence owns the strings. */
struct spread_entry {
	struct uuid id;	  /* as A has it; or as B has it, if A never had it */
	const char *uuid; /* as spelled */
	const char *type;
	const char *title;  /* cat "Whiskers" */
	const char *change; /* "Health 10 → 3, +2 more", or "only in A" */
	const char *path;   /* of the most telling change, as --ignore takes it; or NULL */
	enum finding_kind kind;
	int64_t step;
	uint32_t near;	 /* in `spread`, the closest that differed earlier; or NO_INDEX */
	double distance; /* to that one */
};

/* What sort of difference the first one is. */
enum origin_kind {
	ORIGIN_NONE,
	ORIGIN_ORDER,
	ORIGIN_STATE,
	ORIGIN_ORDER_AND_STATE,
	ORIGIN_ROUNDING, /* only the last digits of floats */
	ORIGIN_BLOCKS,
};

struct divergence {
	struct diff_scope scope; /* with copies of its strings */
	GArray *steps;		 /* of struct step_result */
	GArray *spread;		 /* of struct spread_entry: by step, then the most telling first */
	int64_t first_step;	 /* the first that differs, or NO_STEP */
	enum origin_kind origin_kind;
	struct comparison *origin;		/* of `first_step`, or NULL */
	struct block_comparison *origin_blocks; /* of the first step whose blocks differ, or NULL */
	int64_t first_block_step, first_order_step; /* or NO_STEP */
	uint32_t most_differing;
	/* For compare_options.earlier; NULL when pairing by uuid. It is replaced, never changed. */
	GHashTable *pairing;
	GPtrArray *faults;	  /* of text: each missing, repeated or invalid frame */
	GPtrArray *notes;	  /* of text: what else limits the verdict */
	char **unmatched_ignores; /* the paths that have selected nothing so far; may be NULL */

	/* Private to this folder. */
	struct spread *tracker;
	GStringChunk *strings;
	size_t block_steps; /* how many had their blocks compared */
	bool has_worlds;
	bool among_many;    /* the notes are merged with others, so they name no side */
	bool has_selection; /* from the options, or in how a run was recorded */
};

/* It keeps a copy of the options. */
struct divergence *divergence_new(const struct diff_options *options);
void divergence_free(struct divergence *divergence); /* takes NULL */
DEFINE_AUTOPTR(divergence, divergence_free)

/*
 * Compares the entities of the next step. It fails as compare_forks does. A fork with an issue is
 * no failure, but a fault.
 */
bool divergence_add(struct divergence *divergence, int64_t step, struct fork *a, struct fork *b,
		    struct task *task, GError **error);

/* Takes over the faults of a run's listing. `side` is 0 for A and 1 for B. */
void divergence_note_run(struct divergence *divergence, int side, const struct run_folder *run);

/* Called after each step, on any thread, but never on two at once. False stops with no error. */
typedef bool (*divergence_step_fn)(const struct divergence *divergence, void *data);

/*
 * Adds each step of two runs that comes after those it has, on every core, and notes both runs.
 * With `growing` it stops at the last step that both have, so that it can be called again with
 * refreshed listings. `stepped` may be NULL. Progress is in steps.
 */
bool divergence_add_runs(struct divergence *divergence, const struct run_folder *a,
			 const struct run_folder *b, bool growing, divergence_step_fn stepped,
			 void *data, struct task *task, GError **error);

static inline const struct step_result *divergence_step(const struct divergence *divergence,
							size_t index)
{
	return &g_array_index(divergence->steps, struct step_result, index);
}

static inline const struct spread_entry *divergence_entry(const struct divergence *divergence,
							  size_t index)
{
	return &g_array_index(divergence->spread, struct spread_entry, index);
}
