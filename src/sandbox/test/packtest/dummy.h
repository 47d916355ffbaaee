/* `dummy` makes fake players and acts for them. */
#pragma once

#include "sandbox/test/packtest/session.h"

extern const struct form packtest_dummy_forms[];

/* Makes a fake player join where the source is. */
struct entity *dummy_spawn(struct world *world, const char *name, const struct source *source,
			   GError **error);
