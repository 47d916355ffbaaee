/* A restore's shared state, and its sending of records. To add a stage, list it in restore.c. */
#pragma once

#include "bridge/game.h"
#include "restore/restore.h"
#include "run/run.h"

/* Why the last summon did not go through, and the verdict if the user stops there. */
struct stall {
	char *reason;
	enum restore_verdict verdict;
};

/* The server's loop counter when it was first asked for. Only a pause stops it. */
struct loop_count {
	int64_t tick; /* -1 if there is none to watch */
	gint64 seen_at;
};

struct removal {
	GArray *targets; /* of struct uuid: this round's */
	guint next, rounds;
	bool saved;	   /* the game took a save-all afterwards */
	size_t kills;	   /* sent, in all rounds */
	gint64 settled_at; /* when the last target will have finished dying */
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
	unsigned failures;	  /* of the next record, retries included */
	GHashTable *skip_reasons; /* by index: how each record failed before it was skipped */
	GString *command;
	size_t mounts_sent;		   /* of those that follow the next record's summon */
	const struct run_folder *replayed; /* the run whose first frame this is, or NULL */
	bool begun;			   /* the guards let it through */
	bool interrupted;		   /* it ended early, and could be taken up again */
	size_t present;			   /* records that resuming found there */
	bool out_of_step; /* no reply can be believed any more, so the restore is over */
	struct loop_count loop;
	struct tick_state ticks;
	unsigned put_back_attempts;
	struct removal removal;

	char *world;	   /* its guard_world_identity, once the bridge has answered */
	bool reconnecting; /* the connection was lost, so another world may answer next */
	char *snapshot_name;
	struct chunk_loader *chunks;
	bool *before_chosen; /* chosen_in_world of `before`; NULL without a selection */
	struct fork *before; /* the world before the first summon; only its records may be read */
	char *no_snapshot_reason; /* why there is no such snapshot */
};

enum stage_status {
	STAGE_AGAIN,
	STAGE_DONE,   /* also after machine_conclude */
	STAGE_FAILED, /* with the error set */
};

/* A stage does a little at each call, so that the caller can show it and stop it. */
typedef enum stage_status stage_fn(struct restore *restore, struct task *task, GError **error);

/* Whether the user or the connection cut a call short, as opposed to its being turned down. */
bool machine_is_interruption(const GError *error);

/* Whether this error, or an earlier one given here, says that the daemon is out of step. */
bool machine_is_out_of_step(struct restore *restore, const GError *error);

/* Sleeps for a moment, for a stage that is waiting. */
enum stage_status machine_wait(void);

/* Tells what a guard found. One that failed also refuses the restore, for that reason. */
void machine_guard(struct restore *restore, enum guard guard, enum guard_state state,
		   const char *format, ...) G_GNUC_PRINTF(4, 5);

void machine_emit(struct restore *restore, enum restore_event_kind kind, const char *format, ...)
	G_GNUC_PRINTF(3, 4);

/* Adds a line to the outcome's notes. */
void machine_note(struct restore *restore, const char *format, ...) G_GNUC_PRINTF(2, 3);

enum summon_state machine_record_state(const struct restore *restore, size_t index);
void machine_set_record_state(struct restore *restore, size_t index, enum summon_state state,
			      const char *text);

/* Sets the state of the next record, which failed. A failed retry also gets a warning. */
void machine_tell_failure(struct restore *restore, enum summon_state state, const char *reason);

/* Gives the verdict, unless it is in already. Only the closing stages run after this. */
void machine_conclude(struct restore *restore, enum restore_verdict verdict, const char *format,
		      ...) G_GNUC_PRINTF(3, 4);

/* Sends the next record's summon and the mounts that follow it, and then passes it or stalls. */
void summon_next(struct restore *restore, struct task *task);

/* Moves past the carried riders that come next. After the last record, verifying begins. */
void summon_advance_riders(struct restore *restore);

/* Moves past the next record, and its riders. */
void summon_advance(struct restore *restore);

/* Whether a snapshot can show this record: it needs its uuid, which travels in its nbt. */
bool summon_is_traceable(const struct restore *restore, size_t index);

/* Whether the world had this rider on its vehicle before anything was sent. */
bool summon_found_mounted(const struct restore *restore, const struct mount *mount);

/* Whether a command of the window brings an entity with this record's uuid. */
bool summon_brings(const struct restore *restore, size_t index);
