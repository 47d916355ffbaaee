/* One entity's values over the frames of one run, or of two. */
#pragma once

#include "compare/compare.h"
#include "nbt/nbt.h"
#include "run/run.h"

enum history_state {
	HISTORY_NO_FRAME, /* the run has no frame at this step, or it cannot be read */
	HISTORY_ABSENT,
	HISTORY_UNKNOWN, /* it is not among the records, but the frame has issues */
	HISTORY_PRESENT,
};

/* The entity in one frame. All but `state` and `fault` is zero unless it is present. */
struct history_sample {
	enum history_state state;
	char *uuid;	      /* as spelled */
	struct record record; /* its flags say whether it has `pos` and `vel` */
	/* A tag for each path: NULL if it selects none, and a list if it selects several. */
	GPtrArray *values;
	char *fault; /* what is wrong with the frame or with the entity's NBT, or NULL */
};

struct history_row {
	int64_t step;
	struct history_sample sides[2]; /* A and B */
};

struct history_request {
	struct uuid uuid;
	bool in_b;		  /* the uuid is B's, and not A's */
	const char *const *paths; /* NULL-ended NBT paths, or NULL */
	/* How the partner on the other side is found; NULL means by uuid. It is borrowed. */
	const struct compare_options *pairing;
};

struct history {
	GArray *rows; /* of struct history_row, by step */

	/* Private to history.c. */
	GPtrArray *paths;
	struct compare_options pairing;
	struct uuid uuids[2];
	bool in_b, paired;
};

/* A history with no rows yet. NULL if a path is malformed. */
struct history *history_new(const struct history_request *request, GError **error);
void history_free(struct history *history); /* takes NULL */
DEFINE_AUTOPTR(history, history_free)

/* Adds a row for the next step. Either frame may be NULL. It fails if a file has changed. */
bool history_add(struct history *history, int64_t step, struct fork *a, struct fork *b,
		 struct task *task, GError **error);

/* A row for each step of either run; `b` may be NULL. Progress is in frames. */
struct history *history_read(const struct run_folder *a, const struct run_folder *b,
			     const struct history_request *request, struct task *task,
			     GError **error);

static inline struct history_row *history_row_at(const struct history *history, size_t index)
{
	return &g_array_index(history->rows, struct history_row, index);
}
