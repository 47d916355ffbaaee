/* `forceload` only records its marks, since every chunk of the sandbox is always loaded. */
#include <inttypes.h>

#include "sandbox/command/args/coordinates.h"
#include "sandbox/command/box.h"

#define FORCELOAD_LIMIT 256 /* chunks in one command */

struct chunk {
	int32_t x, z;
};

static struct cell_pos column_at(const struct call *call, const char *name)
{
	struct cell_pos pos = call_cell(call, name);

	pos.y = 0;
	return pos;
}

static bool mark_chunks(struct call *call, struct chunk low, struct chunk high, bool forced)
{
	const char *dimension = call->source->dimension;
	const char *verb = forced ? "Marked" : "Unmarked";
	const char *purpose = forced ? "to be force loaded" : "for force loading";
	struct chunk changed = low;
	int32_t count = 0;

	for (int32_t x = low.x; x <= high.x; x++) {
		for (int32_t z = low.z; z <= high.z; z++) {
			if (chunk_force(call->world, dimension, x, z, forced)) {
				changed = (struct chunk){x, z};
				count++;
			}
		}
	}
	if (count == 0)
		return call_fail(call, "No chunks were %s force loading",
				 forced ? "marked for" : "removed from");
	if (count == 1)
		return call_succeed(call, 1, "%s chunk [%d, %d] in %s %s", verb, changed.x,
				    changed.z, dimension, purpose);
	return call_succeed(call, count, "%s %d chunks in %s from [%d, %d] to [%d, %d] %s", verb,
			    count, dimension, low.x, low.z, high.x, high.z, purpose);
}

static bool forceload_change(struct call *call, GError **error G_GNUC_UNUSED)
{
	struct cell_pos a = column_at(call, "from");
	struct cell_pos b = call_arg(call, "to") ? column_at(call, "to") : a;
	struct chunk low = {MIN(a.x, b.x) >> 4, MIN(a.z, b.z) >> 4};
	struct chunk high = {MAX(a.x, b.x) >> 4, MAX(a.z, b.z) >> 4};
	int64_t area = (int64_t)(high.x - low.x + 1) * (high.z - low.z + 1);

	if (!cell_in_world(a) || !cell_in_world(b))
		return call_fail(call, OUT_OF_WORLD);
	if (area > FORCELOAD_LIMIT)
		return call_fail(
			call,
			"Too many chunks in the specified area (maximum %d, but specified %" PRId64
			")",
			FORCELOAD_LIMIT, area);
	return mark_chunks(call, low, high, call->variant);
}

static bool forceload_clear(struct call *call, GError **error G_GNUC_UNUSED)
{
	const char *dimension = call->source->dimension;
	g_autoptr(GArray) chunks = chunks_forced(call->world, dimension);

	for (guint i = 0; i < chunks->len; i++) {
		struct cell_pos chunk = g_array_index(chunks, struct cell_pos, i);

		chunk_force(call->world, dimension, chunk.x, chunk.z, false);
	}
	return call_succeed(call, 0, "Unmarked all force loaded chunks in %s", dimension);
}

static bool forceload_query(struct call *call, GError **error G_GNUC_UNUSED)
{
	struct cell_pos pos = column_at(call, "pos");
	int32_t x = pos.x >> 4, z = pos.z >> 4;

	if (!chunk_is_forced(call->world, pos.dimension, x, z))
		return call_fail(call, "Chunk at [%d, %d] in %s is not marked for force loading", x,
				 z, pos.dimension);
	return call_succeed(call, 1, "Chunk at [%d, %d] in %s is marked for force loading", x, z,
			    pos.dimension);
}

static bool forceload_list(struct call *call, GError **error G_GNUC_UNUSED)
{
	const char *dimension = call->source->dimension;
	g_autoptr(GArray) chunks = chunks_forced(call->world, dimension);
	g_autoptr(GString) list = g_string_new(NULL);

	for (guint i = 0; i < chunks->len; i++) {
		struct cell_pos chunk = g_array_index(chunks, struct cell_pos, i);

		g_string_append_printf(list, "%s[%d, %d]", i ? ", " : "", chunk.x, chunk.z);
	}
	if (chunks->len == 0)
		return call_succeed(call, 0, "No force loaded chunks were found in %s", dimension);
	if (chunks->len == 1)
		return call_succeed(call, 1, "A force loaded chunk was found in %s at: %s",
				    dimension, list->str);
	return call_succeed(call, chunks->len, "%u force loaded chunks were found in %s at: %s",
			    chunks->len, dimension, list->str);
}

const struct form forceload_forms[] = {
	{"forceload add <from:column_pos> [<to:column_pos>]", forceload_change, true},
	{"forceload remove all", forceload_clear, 0},
	{"forceload remove <from:column_pos> [<to:column_pos>]", forceload_change, false},
	{"forceload query", forceload_list, 0},
	{"forceload query <pos:column_pos>", forceload_query, 0},
	{0},
};
