/* `seed` reports the world's seed. */
#include <inttypes.h>

#include "sandbox/command/call.h"

static bool seed_query(struct call *call, GError **error G_GNUC_UNUSED)
{
	return call_succeed(call, (int32_t)call->world->seed, "Seed: [%" PRId64 "]",
			    call->world->seed);
}

const struct form seed_forms[] = {
	{"seed", seed_query, 0},
	{0},
};
