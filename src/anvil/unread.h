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

/*
 * Patterns, to be matched without case, for the names of world data. The first covers Anvil,
 * McRegion, Linear, Cubic Chunks, Slime, SectorFile, Bedrock, and Alpha's chunks.
 */
#define UNREAD_WORLD_FILE \
	"\\.(mc[acr]|(b_)?linear|[23]dr|slime|sfe?|ldb)\\b|^c\\.-?[0-9a-z]+\\.-?[0-9a-z]+\\.dat$"
#define UNREAD_REGION_LIKE "^[rc]\\.-?[0-9]+\\.-?[0-9]"
#define UNREAD_WORLD_FOLDER "^(region|entities|dimensions|DIM-?[0-9]+)$"

/* Why a file of this name's region format is not read, and what to do; NULL for any other name. */
const char *unread_describe_format(const char *name);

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
