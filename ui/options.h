/* What the command line hands to the explorer. Its strings outlive the explorer. */
#pragma once

#include "options/flags.h"

struct explorer_options {
	const char *paths[2]; /* of side A, and of side B or NULL */
	const char *folder;   /* to browse, where there are no paths */
	struct flags flags;   /* the explorer edits its own copy */
};
