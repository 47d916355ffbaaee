/* `worldborder` sets the border, which stops no entity and takes a new size at once. */
#include <math.h>

#include "sandbox/command/args/coordinates.h"

#define BORDER_WIDEST 59999968
#define BORDER_FARTHEST 29999984

enum border_setting {
	DAMAGE_AMOUNT,
	DAMAGE_BUFFER,
	WARNING_DISTANCE,
	WARNING_TIME
};

/* The game counted these times in seconds until 1.21.11, and in ticks since. */
static double seconds_given(const struct call *call)
{
	double time = call_integer(call, "time", 0);

	return version_at_least(call->world->policy.version, "1.21.11") ? time / 20 : time;
}

static bool border_resize(struct call *call, GError **error G_GNUC_UNUSED)
{
	struct world_border *border = &call->world->border;
	double old = border->size, size = call_real(call, "size", 0) + (call->variant ? old : 0);

	if (size == old)
		return call_fail(call, "Nothing changed. The world border is already that size");
	if (size < 1)
		return call_fail(call, "World border cannot be smaller than 1 block wide");
	if (size > BORDER_WIDEST)
		return call_fail(call, "World border cannot be bigger than %d blocks wide",
				 BORDER_WIDEST);
	border->size = border->target_size = size;
	border->lerp_seconds = seconds_given(call);
	return call_succeed(call, (int32_t)(size - old),
			    "Set the world border to %.1f block(s) wide", size);
}

static bool border_center(struct call *call, GError **error G_GNUC_UNUSED)
{
	struct world_border *border = &call->world->border;
	double pos[3];

	call_position(call, "pos", pos);
	if (pos[0] == border->center_x && pos[2] == border->center_z)
		return call_fail(call,
				 "Nothing changed. The world border is already centered there");
	if (fabs(pos[0]) > BORDER_FARTHEST || fabs(pos[2]) > BORDER_FARTHEST)
		return call_fail(call, "World border cannot be further out than %d blocks",
				 BORDER_FARTHEST);
	border->center_x = pos[0];
	border->center_z = pos[2];
	return call_succeed(call, 0, "Set the center of the world border to %.2f, %.2f", pos[0],
			    pos[2]);
}

static bool border_get(struct call *call, GError **error G_GNUC_UNUSED)
{
	double size = CLAMP(floor(call->world->border.size + 0.5), 0, BORDER_WIDEST);

	return call_succeed(call, (int32_t)size, "The world border is currently %.0f block(s) wide",
			    size);
}

static bool border_adjust(struct call *call, GError **error G_GNUC_UNUSED)
{
	struct world_border *border = &call->world->border;
	const struct setting {
		double *field;
		const char *name, *unit;
	} settings[] = {
		[DAMAGE_AMOUNT] = {&border->damage_amount, "damage", "per block each second"},
		[DAMAGE_BUFFER] = {&border->damage_buffer, "damage buffer", "block(s)"},
		[WARNING_DISTANCE] = {&border->warning_distance, "warning distance", "block(s)"},
		[WARNING_TIME] = {&border->warning_time, "warning time", "second(s)"},
	};
	const struct setting *setting = &settings[call->variant];
	double given = call_real(call, "amount",
				 call_integer(call, "blocks", call_integer(call, "time", 0)));
	double value = call->variant == WARNING_TIME ? seconds_given(call) : given;

	if (*setting->field == value)
		return call_fail(call,
				 "Nothing changed. The world border %s is already that amount",
				 setting->name);
	*setting->field = value;
	return call_succeed(call, (int32_t)given, "Set the world border %s to %g %s", setting->name,
			    value, setting->unit);
}

const struct form worldborder_forms[] = {
	{"worldborder set <size:real> [<time:time>]", border_resize, false},
	{"worldborder add <size:real> [<time:time>]", border_resize, true},
	{"worldborder center <pos:vec2>", border_center, 0},
	{"worldborder get", border_get, 0},
	{"worldborder damage amount <amount:real(0..2147483647)>", border_adjust, DAMAGE_AMOUNT},
	{"worldborder damage buffer <amount:real(0..2147483647)>", border_adjust, DAMAGE_BUFFER},
	{"worldborder warning distance <blocks:int(0..2147483647)>", border_adjust,
	 WARNING_DISTANCE},
	{"worldborder warning time <time:time>", border_adjust, WARNING_TIME},
	{0},
};
