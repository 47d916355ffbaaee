/* The question that the user must agree to before a restore or a replay may change a world. */
#pragma once

#include "ui/restore/bridge_session.h"
#include "ui/restore/supervisor.h"

/* The supervisor must have a plan. `warning` is the world guard's, or NULL. For g_free. */
char *arming_question(const struct supervisor *supervisor, const struct restore_options *options,
		      const struct destination *destination, const char *warning);
