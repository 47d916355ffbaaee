/* What in a save looks like blocks or entities, but lies where or as mcfork does not read it. */
#pragma once

#include "anvil/region.h"
#include "anvil/save.h"
#include "base/task.h"

/* What no comparison of saves covers, for a report to name beside a yes. */
#define SAVE_NEVER_COMPARED \
	"level.dat, biomes, light, POI, scheduled ticks, maps and other data files"
/* The same where the players are left out, as in an import or a comparison with a fork. */
#define SAVE_NEVER_READ "players, " SAVE_NEVER_COMPARED

struct unread_options {
	const char *dimension; /* NULL for every one */
	struct chunk_range range;
	bool blocks_only; /* leave entities/ out */
};

/*
 * Adds a line for each such file or folder to `lines`, which frees them with g_free. Of many in one
 * folder it names the first few and counts the rest. It fails only if it is cancelled.
 */
bool unread_find(const struct save *save, const struct unread_options *options, GPtrArray *lines,
		 struct task *task, GError **error);
