#include "sandbox/command/targets.h"

#define HORIZONTAL_BOUND 30000000
#define VERTICAL_BOUND 20000000

const char *target_name(const struct entity *entity, char **text)
{
	*text = entity_name(entity);
	return *text;
}

const char *targets_name(const GPtrArray *targets, char **text)
{
	if (targets->len == 1)
		return target_name(targets->pdata[0], text);
	*text = g_strdup_printf("%u entities", targets->len);
	return *text;
}

GPtrArray *targets_players(struct call *call, const char *name, GError **error)
{
	const struct entity *self = call->source->self;

	if (call_arg(call, name) || (self && self->player))
		return call_entities(call, name, error);
	(void)call_fail(call, "A player is required to run this command here");
	return g_ptr_array_new();
}

static bool within(double value, double bound)
{
	return value >= -bound && value < bound;
}

bool position_is_valid(const double pos[3])
{
	return within(pos[0], HORIZONTAL_BOUND) && within(pos[1], VERTICAL_BOUND) &&
	       within(pos[2], HORIZONTAL_BOUND);
}
