/* Writes the folder of a run that is being recorded. At any moment it holds a valid run. */
#pragma once

#include "fork/fork.h"
#include "restore/recorder.h"

struct frame_place {
	size_t step;
	int64_t game_time;
	size_t frames_after; /* how many are still to come */
};

/* False, with the reason, unless a new run may go there. It writes nothing. */
bool record_folder_check(const char *dir, GError **error);

/* Creates the folder and its run.json. `commands` is of struct recorder_command. */
struct record_folder *record_folder_new(const struct recorder_options *options,
					const GArray *commands, GError **error);
/* If no frame was added, this removes what was created. */
void record_folder_free(struct record_folder *folder);
DEFINE_AUTOPTR(record_folder, record_folder_free)

/*
 * The frame appears whole or not at all. The first is refused, with ERROR_LIMIT, if the disk has no
 * room for the rest at the same size.
 */
bool record_folder_add(struct record_folder *folder, const struct fork *frame,
		       const struct frame_place *place, struct task *task, GError **error);

/* What the frames take on disk. */
uint64_t record_folder_bytes(const struct record_folder *folder);
