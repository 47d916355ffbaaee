/* Whether a live world holds a fork, decided from a fresh snapshot's files. */
#pragma once

#include "bridge/bridge.h"
#include "compare/compare.h"
#include "restore/chosen.h"

/* The name to ask for: `wanted`, unless that could overwrite the fork, or for NULL a new one. */
char *live_name(const struct fork *fork, struct bridge *bridge, const char *wanted,
		struct task *task, GError **error);

/*
 * Takes a snapshot of the fork's dimension as capture_fork does. NULL, with error set, unless it
 * is free of issues, is of that dimension and is what the daemon acknowledged. A radius of 0 means
 * every entity; `radius_dropped` may be NULL.
 */
struct fork *live_snapshot(const struct fork *fork, struct bridge *bridge, const char *name,
			   double radius, bool *radius_dropped, struct task *task, GError **error);

/* What goes with every verdict that is labelled "rehearsal". */
#define REHEARSAL_MEANING \
	"the lab shows whether the recording can be replayed, not what a real server will do"

struct check_options {
	struct chosen *chosen; /* only these records of the fork are checked; may be NULL */
	const char *name;      /* of the snapshot; NULL for forkverify-<UTC time> */
	bool has_radius;       /* if not, the fork's radius is used */
	double radius;
	bool full;			/* positions, velocities and NBT are part of the verdict */
	struct compare_options compare; /* its pairing and its `select` are not heeded */
};

struct check {
	struct comparison
		*comparison; /* A is the fork and B the snapshot, or a selection of each */
	char *selection;     /* its chosen_describe; NULL for a whole fork */
	bool match, full;
	bool same_vehicles; /* each entity on both sides rides what it was recorded on */
	bool rehearsal;	    /* the world was a sandbox; only check_run can tell */
	GPtrArray *notes;   /* lines of text, such as that a radius could not be used */
};

/* NULL, with error set, whenever there is no verdict. */
struct check *check_run(struct fork *fork, struct bridge *bridge,
			const struct check_options *options, struct task *task, GError **error);
/* The same verdict, on a snapshot that has already been taken. */
struct check *check_against(struct fork *fork, struct fork *live,
			    const struct check_options *options, struct task *task, GError **error);
void check_free(struct check *check);

/* MATCH or MISMATCH, which for a selection says that it is one. */
const char *check_result(const struct check *check);

/* Whether the snapshot has this record of the fork on its recorded vehicle, or likewise on none. */
bool check_rides_as_recorded(const struct fork *fork, size_t index, const struct fork *live);
DEFINE_AUTOPTR(check, check_free)
