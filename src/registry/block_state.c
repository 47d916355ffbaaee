#include "registry/block_state.h"

#include <string.h>

#include "registry/block_properties.h"

void block_state_append_properties(GString *out, const struct nbt *properties)
{
	if (!properties || properties->count == 0)
		return;
	for (size_t i = 0; i < properties->count; i++) {
		g_string_append_c(out, i ? ',' : '[');
		g_string_append(out, properties->members[i].key);
		g_string_append_c(out, '=');
		g_string_append(out, properties->members[i].value->text);
	}
	g_string_append_c(out, ']');
}

const struct block_state *block_state_of(const char *id, const struct nbt *properties)
{
	/* Like GLib's interned strings, it only grows, and an entry never changes. */
	static GHashTable *states;
	static GMutex lock;
	g_autoptr(GString) text = NULL;
	struct block_state *state;

	if (strcmp(id, BLOCK_AIR) == 0)
		return NULL;
	text = g_string_new(id);
	block_state_append_properties(text, properties);
	g_mutex_lock(&lock);
	if (!states)
		states = g_hash_table_new(g_str_hash, g_str_equal);
	state = g_hash_table_lookup(states, text->str);
	if (!state) {
		state = g_new(struct block_state, 1);
		state->id = g_intern_string(id);
		state->text = g_strdup(text->str);
		state->properties = properties ? nbt_copy(properties) : nbt_new(NBT_COMPOUND);
		g_hash_table_insert(states, (char *)state->text, state);
	}
	g_mutex_unlock(&lock);
	return state;
}

const struct block_state *block_state_placed(const struct version *version, const char *id,
					     const struct nbt *properties)
{
	g_autoptr(nbt_t) all = properties ? nbt_copy(properties) : nbt_new(NBT_COMPOUND);

	if (!block_properties_fill(version, id, all))
		block_properties_fill(NULL, id, all);
	return block_state_of(id, all);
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
