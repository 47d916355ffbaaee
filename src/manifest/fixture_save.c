/* `save` and `saves`: chunks of a real world, put in as commands would put them. */
#include "anvil/entities.h"
#include "anvil/unread.h"
#include "anvil/walk.h"
#include "base/text.h"
#include "manifest/document.h"
#include "manifest/fixture.h"

struct import {
	struct world *world;
	const char *dimension;
	bool blocks, block_entities, entities;
	size_t duplicates;
	struct fields *fields;
	GHashTable *warned; /* a set of messages */
};

/* NULL for every kind of air. */
static bool state_of(const struct palette_entry *entry, const struct block_state **state,
		     GError **error)
{
	g_autoptr(nbt_ptr) properties = palette_properties(entry);
	g_autoptr(GString) id = g_string_new(NULL);

	palette_id(entry, id);
	if (!text_is_resource_id(id->str, id->len))
		return fail(error, ERROR_DAMAGED, "'%s' is not a block id", id->str);
	*state = entry->is_air ? NULL : block_state_of(id->str, properties);
	return true;
}

static bool put_section(const struct import *import, struct grid_pos pos,
			const struct chunk_section *section, GError **error)
{
	g_autofree const struct block_state **palette =
		g_new(const struct block_state *, section->palette_size);
	uint16_t indexes[CELL_COUNT];

	for (size_t i = 0; i < section->palette_size; i++)
		if (!state_of(&section->palette[i], &palette[i], error))
			return false;
	cells_unpack(&section->cells, indexes);
	blocks_put_section(import->world,
			   (struct cell_pos){import->dimension, pos.x * CHUNK_SIDE,
					     section->y * CHUNK_SIDE, pos.z * CHUNK_SIDE},
			   palette, indexes);
	return true;
}

static bool put_block_entity(const struct import *import, const struct block_entity *stored,
			     GError **error)
{
	struct cell_pos pos = {import->dimension, stored->x, stored->y, stored->z};
	const struct block_state *state = block_get(import->world, pos);
	g_autoptr(nbt_ptr) data = NULL;
	g_autoptr(GError) problem = NULL;

	/* A placeholder in a chunk that is still being generated. */
	if (BYTES_ARE(stored->id, "DUMMY"))
		return true;
	data = nbt_from_bytes(stored->nbt, error);
	if (!data)
		return false;
	/* This says how the chunk held it, and is no part of the block entity. */
	nbt_free(nbt_take(data, "keepPacked"));
	if (!state)
		fail(&problem, ERROR_INPUT, "there is no block under it%s",
		     import->blocks ? "" : "; includeBlockEntities can be false too");
	else if (block_set(import->world, pos, state, data, &problem))
		return true;
	return fail(error, ERROR_INPUT, "the block entity at %d %d %d: %s", pos.x, pos.y, pos.z,
		    problem->message);
}

static bool put_entity(struct import *import, const struct chunk *chunk, size_t index,
		       GError **error)
{
	g_autoptr(nbt_ptr) data = chunk_entity(chunk, index, error);
	g_autoptr(GError) problem = NULL;
	double pos[3];

	if (!data)
		return false;
	nbt_to_vector(nbt_get(data, "Pos"), pos);
	if (entity_spawn(import->world, id_of(nbt_get_string(data, "id")), import->dimension, pos,
			 data, &problem))
		return true;
	/* The game too drops an entity whose UUID it has already loaded. */
	if (error_is(problem, ERROR_REFUSED)) {
		import->duplicates++;
		return true;
	}
	return fail(error, ERROR_INPUT, "the entity at %.1f %.1f %.1f: %s", pos[0], pos[1], pos[2],
		    problem->message);
}

static bool put_chunk(const struct chunk *chunk, void **result G_GNUC_UNUSED, void *data,
		      GError **error)
{
	struct import *import = data;
	bool ok = true;

	for (guint i = 0; ok && import->blocks && i < chunk->sections->len; i++)
		ok = put_section(import, chunk->pos,
				 &g_array_index(chunk->sections, struct chunk_section, i), error);
	for (guint i = 0; ok && import->block_entities && i < chunk->block_entities->len; i++)
		ok = put_block_entity(import,
				      &g_array_index(chunk->block_entities, struct block_entity, i),
				      error);
	for (guint i = 0; ok && import->entities && i < chunk->entities->len; i++)
		ok = put_entity(import, chunk, i, error);
	return ok;
}

/* What was not read would be taken for air, and an assertion could pass on that. */
static bool check_all_read(const struct save *save, const struct unread_options *wanted,
			   GError **error)
{
	g_autoptr(GPtrArray) unread = g_ptr_array_new_with_free_func(g_free);

	return unread_find(save, wanted, unread, NULL, error) &&
	       (!unread->len || fail(error, ERROR_INPUT, "%s", (const char *)unread->pdata[0]));
}

static bool put_save(struct import *import, const char *path, struct chunk_range range,
		     GError **error)
{
	g_autoptr(save_ptr) save = save_open(path, error);
	const struct save_dimension *dimension =
		save ? save_dimension(save, import->dimension) : NULL;
	const struct walk walk = {.range = range, .visit = put_chunk, .data = import};

	if (!dimension)
		return save && save_fail_empty(save, import->dimension, error);
	if (!check_all_read(save,
			    &(struct unread_options){.dimension = dimension->id,
						     .range = range,
						     .blocks_only = !import->entities},
			    error))
		return false;
	for (int part = 0; part < (import->entities ? SAVE_PARTS : SAVE_ENTITIES); part++) {
		g_autoptr(GArray) regions = regions_list(dimension->dirs[part], &range, error);

		if (!regions || !walk_regions(&walk, regions, error))
			return false;
	}
	return true;
}

static void add_chunk(struct fields *owner, const char *key, GArray *chunks)
{
	int32_t at[2];

	if (fields_ints(owner, key, 2, at))
		g_array_append_vals(chunks, &(struct grid_pos){at[0], at[1]}, 1);
}

static struct chunk_range read_range(struct fields *save, GArray *chunks)
{
	struct fields list = fields_array(save, "chunks");
	bool has_from = fields_has(save, "from"), has_corner = fields_has(save, "to") || has_from;
	int32_t from[3] = {0}, to[3] = {0};

	if ((list.json != NULL) + fields_has(save, "chunk") + has_corner != 1)
		fields_fail(save, NULL, "it takes one of chunks, chunk, or from and to");
	if (has_corner) {
		fields_ints(save, "from*", 3, from);
		fields_ints(save, "to*", 3, to);
		return chunk_range_of_blocks(from, to);
	}
	add_chunk(save, "chunk", chunks);
	for (size_t i = 0; i < fields_count(&list); i++) {
		struct fields item = fields_item(&list, i);

		add_chunk(&item, NULL, chunks);
	}
	if (!chunks->len)
		fields_fail(&list, NULL, "the list is empty");
	return chunk_range_of_list(chunks);
}

static void warn_once(const char *message, void *data)
{
	struct import *import = data;

	if (g_hash_table_add(import->warned, g_strdup(message)))
		fields_warn(import->fields, "%s", message);
}

static void apply_save(struct world *world, struct fields *save, const char *dir)
{
	g_autofree char *path = document_path(save, "path*", dir);
	g_autoptr(GArray) chunks = g_array_new(FALSE, FALSE, sizeof(struct grid_pos));
	struct chunk_range range = read_range(save, chunks);
	g_autoptr(GHashTable) warned = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	const struct schema_policy policy = world->policy;
	struct import import = {
		.fields = save,
		.warned = warned,
		.world = world,
		.dimension = fields_id(save, "dimension", id_overworld()),
		.blocks = fields_bool(save, "includeBlocks", true),
		.block_entities = fields_bool(save, "includeBlockEntities", true),
		.entities = fields_bool(save, "includeEntities", true),
	};
	g_autoptr(GError) problem = NULL;

	if (!fields_close(save))
		return;
	if (world->keep_imports) {
		world->policy.warn = warn_once;
		world->policy.data = &import;
	}
	if (!put_save(&import, path, range, &problem))
		fields_fail(save, NULL, "%s", problem->message);
	else if (import.duplicates)
		fields_warn(save, "left out %zu %s whose UUID was taken", import.duplicates,
			    text_plural(import.duplicates, "entity", "entities"));
	world->policy = policy;
}

void fixture_saves(struct world *world, struct fields *fixture, const char *dir)
{
	struct fields one = fields_object(fixture, "save");
	struct fields several = fields_array(fixture, "saves");

	if (one.json)
		apply_save(world, &one, dir);
	for (size_t i = 0; i < fields_count(&several); i++) {
		struct fields save = fields_item(&several, i);

		apply_save(world, &save, dir);
	}
}
