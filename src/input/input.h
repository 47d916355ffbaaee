/* What a path that a user gave is. It is looked at once, here, and the result is handed down. */
#pragma once

#include "anvil/save.h"
#include "fork/fork.h"

#define RUN_FILE "run.json"

enum input_kind {
	INPUT_FORK,   /* sound or not, named by its folder, one of its files or its world/ */
	INPUT_SAVE,   /* or a zip, server or download that holds one, or a part of one */
	INPUT_RUN,    /* a recorded one, with its run.json; see also input_is_run */
	INPUT_FOLDER, /* any other folder, which may have forks under it */
	INPUT_OTHER_FILE,
	INPUT_MISSING,
	INPUT_UNREADABLE, /* such as a Bedrock world or a tar archive; `no_world` says what */
};

/* Any thread may read it, but must get `world` from input_world, which unpacks a zip. */
struct input {
	enum input_kind kind;
	char *path;	    /* as it was given */
	struct save *world; /* the save or the fork's world/, even with no regions; or NULL */
	GError *no_world;   /* why `world` is NULL */
	bool is_zip;
	GMutex unpacking;
};

/* To add a kind, tell it apart here, and read it in input_load or input_world. It never fails. */
struct input *input_new(const char *path);
void input_free(struct input *input); /* takes NULL */
DEFINE_AUTOPTR(input, input_free)

/* Whether it can be read as a run: a recorded one, or any folder with a fork directly in it. */
bool input_is_run(const struct input *input);

/* Whether a subfolder of a run is one of its frames, sound or not. */
bool input_is_frame(const char *dir);

/* The input's region files, borrowed. NULL, with the reason, if it has none. */
struct save *input_world(const struct input *input, GError **error);
/* The same, with a task that shows and can cancel the unpacking of a zip. */
struct save *input_open_world(const struct input *input, struct task *task, GError **error);

/* The region files behind a loaded fork or save, for the caller to unref. It may have none. */
struct save *input_world_of(const struct fork *fork);
/* The input that a fork was loaded from, for the caller to free. A save is not opened again. */
struct input *input_of(const struct fork *fork);

/*
 * The input's entities, as from fork_load. A save's are read from `dimension`, or with NULL from
 * the overworld, and each of its damaged chunks is an issue.
 */
struct fork *input_load(const struct input *input, const char *dimension, struct task *task,
			GError **error);

/* The same, but the players who are in that dimension of a save are records too. */
struct fork *input_load_with_players(const struct input *input, const char *dimension,
				     struct task *task, GError **error);

/* The entities and the players of every dimension of a save. */
struct fork *input_load_everywhere(const struct input *input, struct task *task, GError **error);

/* `b` may be NULL. */
bool inputs_are_saves(const struct input *a, const struct input *b);

/*
 * Loads A, and B unless it is NULL; the caller unrefs them even if this fails. Of two saves, every
 * dimension is read unless `dimension` names one, which only one of them need have. A save's
 * players are read unless the other side is a fork, which records none.
 */
bool inputs_load(const struct input *a, const struct input *b, const char *dimension,
		 struct fork *forks[2], struct task *task, GError **error);
