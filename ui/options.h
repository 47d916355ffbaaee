/* What the command line hands to the explorer. Its strings outlive the explorer. */
#pragma once

#include "restore/restore.h"

struct explorer_options {
	const char *paths[2]; /* of side A, and of side B or NULL */
	struct bridge_options bridge;
	struct restore_options restore;
	size_t from, limit;
};
