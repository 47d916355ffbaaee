/* `random` uses DatapackSandbox's generator, not the game's, so manifests keep their values. */
#include <string.h>

#include "sandbox/command/call.h"
#include "sandbox/world/output.h"

/* Marsaglia's xorwow, seeded as Kotlin seeds it. */
struct xorwow {
	uint32_t x, y, z, w, v, counter;
};

static uint32_t xorwow_next(struct xorwow *g)
{
	uint32_t t = g->x ^ (g->x >> 2);

	g->x = g->y;
	g->y = g->z;
	g->z = g->w;
	g->w = g->v;
	g->v ^= t ^ (t << 1) ^ (g->v << 4);
	g->counter += 362437;
	return g->v + g->counter;
}

static struct xorwow xorwow_start(uint64_t state)
{
	uint32_t low = state, high = state >> 32;
	struct xorwow g = {.x = low, .y = high, .v = ~low, .counter = (low << 10) ^ (high >> 4)};

	for (int i = 0; i < 64; i++)
		xorwow_next(&g);
	return g;
}

/* Draws a number from 0 to n - 1, for an n below 2^31. */
static uint32_t xorwow_below(struct xorwow *g, uint32_t n)
{
	uint32_t bits;

	if (n <= 1)
		return 0;
	if ((n & (n - 1)) == 0)
		return (uint64_t)xorwow_next(g) * n >> 32;
	do
		bits = xorwow_next(g) >> 1;
	while (bits - bits % n + n - 1 > INT32_MAX);
	return bits % n;
}

static uint32_t draw(int64_t *state, uint32_t n)
{
	struct xorwow g = xorwow_start(*state);
	uint32_t value = xorwow_below(&g, n);
	uint64_t high = (uint64_t)xorwow_next(&g) << 32;

	*state = (int64_t)(high + (uint64_t)(int32_t)xorwow_next(&g));
	return value;
}

/* Computes Java's String.hashCode of ASCII text. */
static int32_t java_hash(const char *text)
{
	uint32_t hash = 0;

	for (; *text; text++)
		hash = 31 * hash + *text;
	return (int32_t)hash;
}

static int64_t *sequence_state(struct world *world, const char *name)
{
	int64_t *state = g_hash_table_lookup(world->random_sequences, name);

	if (!state) {
		state = g_new(int64_t, 1);
		*state = world->seed ^ world->game_time ^ java_hash(name);
		g_hash_table_insert(world->random_sequences, g_strdup(name), state);
	}
	return state;
}

/* The name is kept as typed, since the seed depends on the spelling. */
static const char *sequence_name(const struct call *call, GError **error)
{
	const char *name = call_arg(call, "sequence") ? call_text(call, "sequence") : "default";

	return id_parse(name, "sequence id", error) ? name : NULL;
}

static bool broadcast_roll(struct call *call, int32_t value, int32_t low, int32_t high,
			   GError **error)
{
	g_autofree char *who =
		call->source->self ? entity_name(call->source->self) : g_strdup("Server");
	g_autofree char *text =
		g_strdup_printf("%s rolled %d (from %d to %d)", who, value, low, high);
	struct output *output = output_add(call->world, "random roll", "chat", text, error);

	if (!output)
		return false;
	output_address(output, entities_players(call->world));
	return call_succeed(call, value, "%s", text);
}

static bool random_draw(struct call *call, GError **error)
{
	struct range range = call_arg(call, "range")->range;
	int32_t low = CLAMP(range.min, INT32_MIN, INT32_MAX),
		high = CLAMP(range.max, INT32_MIN, INT32_MAX);
	int64_t count = (int64_t)high - low + 1;
	const char *name = sequence_name(call, error);
	int32_t value;

	if (!name)
		return false;
	if (count > INT32_MAX)
		return call_fail(call, "The range of the random value must be at most 2147483646");
	value = low + (int32_t)draw(sequence_state(call->world, name), count);
	if (call->variant)
		return broadcast_roll(call, value, low, high, error);
	return call_succeed(call, value, "Randomized value: %d", value);
}

static bool reset_all(struct call *call, const struct arg *seed)
{
	guint count = g_hash_table_size(call->world->random_sequences);
	GHashTableIter iter;
	gpointer state;

	g_hash_table_iter_init(&iter, call->world->random_sequences);
	while (g_hash_table_iter_next(&iter, NULL, &state)) {
		if (seed)
			*(int64_t *)state = seed->integer;
		else
			g_hash_table_iter_remove(&iter);
	}
	return call_succeed(call, count, "Reset %u random sequence(s)", count);
}

static bool random_reset(struct call *call, GError **error)
{
	const struct arg *seed = call_arg(call, "seed");
	const char *name;

	if (strcmp(call_text(call, "sequence"), "*") == 0)
		return reset_all(call, seed);
	name = sequence_name(call, error);
	if (!name)
		return false;
	if (seed)
		*sequence_state(call->world, name) = seed->integer;
	else
		g_hash_table_remove(call->world->random_sequences, name);
	return call_succeed(call, 1, "Reset random sequence %s", id_of(name));
}

const struct form random_forms[] = {
	{"random value <range:range> [<sequence:token>]", random_draw, false},
	{"random roll <range:range> [<sequence:token>]", random_draw, true},
	{"random reset <sequence:token> [<seed:long>] [<with_seed:bool>] [<with_id:bool>]",
	 random_reset, 0},
	{0},
};
