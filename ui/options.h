/* What the command line hands to the explorer. Its strings outlive the explorer. */
#pragma once

#include "restore/restore.h"

struct explorer_options {
	const char *paths[2];	/* of side A, and of side B or NULL */
	const char *folder;	/* to browse, where there are no paths */
	const char *dimension;	/* of a save; may be NULL */
	bool blocks, no_blocks; /* as the flags of those names */
	struct bridge_options bridge;
	struct restore_options restore; /* its check.compare also compares A with B */
	size_t from, limit;
	bool lab; /* use the built-in lab, not `bridge` */
	bool mouse;
};
