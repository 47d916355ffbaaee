#include "registry/block_state.h"

#include <string.h>

static char *state_text(const char *id, const struct nbt *properties)
{
	GString *text = g_string_new(id);
	size_t count = properties ? properties->count : 0;

	for (size_t i = 0; i < count; i++)
		g_string_append_printf(text, "%c%s=%s", i ? ',' : '[', properties->members[i].key,
				       properties->members[i].value->text);
	if (count)
		g_string_append_c(text, ']');
	return g_string_free(text, FALSE);
}

const struct block_state *block_state_of(const char *id, const struct nbt *properties)
{
	/* Like GLib's interned strings, it only grows, and an entry never changes. */
	static GHashTable *states;
	static GMutex lock;
	g_autofree char *text = NULL;
	struct block_state *state;

	if (strcmp(id, BLOCK_AIR) == 0)
		return NULL;
	text = state_text(id, properties);
	g_mutex_lock(&lock);
	if (!states)
		states = g_hash_table_new(g_str_hash, g_str_equal);
	state = g_hash_table_lookup(states, text);
	if (!state) {
		state = g_new(struct block_state, 1);
		state->id = g_intern_string(id);
		state->text = text;
		state->properties = properties ? nbt_copy(properties) : nbt_new(NBT_COMPOUND);
		g_hash_table_insert(states, g_steal_pointer(&text), state);
	}
	g_mutex_unlock(&lock);
	return state;
}

const char *block_state_id(const struct block_state *state)
{
	return state ? state->id : g_intern_static_string(BLOCK_AIR);
}

const char *block_state_property(const struct block_state *state, const char *name)
{
	return state ? nbt_get_string(state->properties, name) : NULL;
}

bool block_state_is_air(const struct block_state *state)
{
	return !state || strcmp(state->id, "minecraft:cave_air") == 0 ||
	       strcmp(state->id, "minecraft:void_air") == 0;
}
