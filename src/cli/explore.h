/* Opening the explorer, which the bare command and `demo` both do. */
#pragma once

#include "cli/cli.h"

#define FLAGS_EXPLORER \
	(FLAG(MOUSE) | FLAG(BLOCKS) | FLAG(NO_BLOCKS) | FLAG(DIMENSION) | FLAG(LAB) | FLAG(TOP) | \
	 FLAG(JSON) | FLAGS_COMPARE | FLAGS_RESTORE | FLAGS_CHECK | FLAGS_BRIDGE)

/* Explores the call's operands. With no terminal, or with --json, it prints their report. */
int explore(const struct invocation *call, GError **error);
