/* The methods that write and list snapshots, and the snapshots that other methods take. */
#pragma once

#include "fork/fork.h"
#include "lab/methods.h"

/* Returns `name` for g_free, or another if a snapshot of that name would replace a recording. */
char *lab_safe_name(const struct lab *lab, const struct fork *fork, const char *name);
/* Takes a snapshot of the fork's dimension under such a name, and loads it. */
struct fork *lab_live_fork(struct lab *lab, const struct fork *fork, const char *name,
			   GError **error);
