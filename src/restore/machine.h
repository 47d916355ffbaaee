/* The inside of the restore machine, for its stages. To add one, list it in restore.c. */
#pragma once

#include "restore/restore.h"

/* Why the last summon did not go through, and the verdict if the user stops there. */
struct stall {
	char *reason;
	enum restore_verdict verdict;
};

struct restore {
	struct plan *plan;
	struct fork *fork; /* the plan's */
	struct bridge *bridge;
	struct restore_options options;
	restore_observer observe;
	void *data;

	struct restore_progress progress;
	struct restore_outcome *outcome; /* it has a summary once the verdict is in */
	size_t stage;			 /* in the table that is being worked through */
	uint8_t *states;		 /* an enum summon_state for each record of the window */
	struct stall stall;
	GString *command;

	char *snapshot_name;
	struct chunk_loader *chunks;
	struct fork *before; /* the world before the first summon; only its records may be read */
	char *blind_reason;  /* why there is no such snapshot */
};

enum stage_status {
	STAGE_AGAIN,
	STAGE_DONE,   /* also after machine_conclude */
	STAGE_FAILED, /* with the error set */
};

/* A stage does a little at each call, so that the caller can show it and stop it. */
typedef enum stage_status stage_fn(struct restore *restore, struct task *task, GError **error);

stage_fn stage_plan, stage_destination, stage_lengths;
stage_fn stage_force_chunks, stage_await_chunks, stage_release_advice;
stage_fn stage_baseline, stage_proof;

void chunk_loader_free(struct chunk_loader *loader);

/* Sends the next record's command, and then passes it or stalls. */
void summon_next(struct restore *restore, struct task *task);

/* Moves past the riders that come next. After the last record, verifying begins. */
void summon_pass_riders(struct restore *restore);

/* Moves past the next record, and its riders. */
void summon_pass(struct restore *restore);

/* Whether a snapshot can show this record: it needs its uuid, which travels in its nbt. */
bool summon_is_traceable(const struct record *record);

void machine_tell(struct restore *restore, enum restore_event_kind kind, const char *format, ...)
	G_GNUC_PRINTF(3, 4);

/* Adds a line to the outcome's notes. */
void machine_note(struct restore *restore, const char *format, ...) G_GNUC_PRINTF(2, 3);

enum summon_state machine_state(const struct restore *restore, size_t index);
void machine_set_state(struct restore *restore, size_t index, enum summon_state state,
		       const char *text);

/* Gives the verdict, unless it is in already. Only the closing stages run after this. */
void machine_conclude(struct restore *restore, enum restore_verdict verdict, const char *format,
		      ...) G_GNUC_PRINTF(3, 4);
