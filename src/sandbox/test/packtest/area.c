#include "sandbox/test/packtest/area.h"

#include "anvil/nbt_file.h"
#include "base/json.h"
#include "base/text.h"
#include "sandbox/command/run.h"
#include "sandbox/datapack/resources.h"
#include "sandbox/test/packtest/causes.h"
#include "sandbox/world/spawn.h"

#define ENVIRONMENT_DEPTH_LIMIT 16
#define TEMPLATE_SIDE_LIMIT 256

static bool run(struct sandbox *sandbox, GError **error, const char *format, ...)
	G_GNUC_PRINTF(3, 4);

static bool run(struct sandbox *sandbox, GError **error, const char *format, ...)
{
	g_autofree char *command = NULL;
	va_list args;

	va_start(args, format);
	command = g_strdup_vprintf(format, args);
	va_end(args);
	return sandbox_command(sandbox, command, NULL, error);
}

static const char *text_of(json_object *object, const char *key)
{
	return json_object_get_string(json_object_object_get(object, key)) ?: "";
}

/* The rules are a map, or before 1.21.11 two lists of {rule, value}. */
static bool set_rules(struct sandbox *sandbox, json_object *environment, GError **error)
{
	static const char *const lists[] = {"bool_rules", "int_rules"};
	json_object *rules = json_get(environment, "rules", json_type_object);

	for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
		json_object *list = json_get(environment, lists[i], json_type_array);

		for (size_t j = 0; list && j < json_object_array_length(list); j++) {
			json_object *rule = json_object_array_get_idx(list, j);

			if (!run(sandbox, error, "gamerule %s %s", text_of(rule, "rule"),
				 text_of(rule, "value")))
				return false;
		}
	}
	if (!rules)
		return true;
	json_object_object_foreach(
		rules, name, value) if (!run(sandbox, error, "gamerule %s %s", text_short_id(name),
					     json_object_get_string(value) ?: "")) return false;
	return true;
}

static bool set_up_named(struct test_session *session, const char *name, int depth, GError **error);

static bool set_up(struct test_session *session, json_object *environment, int depth,
		   GError **error)
{
	struct sandbox *sandbox = session->sandbox;
	const char *type = text_short_id(text_of(environment, "type"));
	json_object *parts = json_get(environment, "definitions", json_type_array);

	if (json_object_is_type(environment, json_type_string))
		return set_up_named(session, json_object_get_string(environment), depth + 1, error);
	if (g_str_equal(type, "function"))
		return !*text_of(environment, "setup") ||
		       run(sandbox, error, "function %s", text_of(environment, "setup"));
	if (g_str_equal(type, "weather"))
		return run(sandbox, error, "weather %s", text_of(environment, "weather"));
	if (g_str_equal(type, "time_of_day") || g_str_equal(type, "clock_time"))
		return run(sandbox, error, "time set %s", text_of(environment, "time"));
	if (g_str_equal(type, "game_rules"))
		return set_rules(sandbox, environment, error);
	if (!g_str_equal(type, "all_of"))
		causes_add(session, "not modelled: test environments of the type '%s'", type);
	for (size_t i = 0; parts && i < json_object_array_length(parts); i++)
		if (!set_up(session, json_object_array_get_idx(parts, i), depth, error))
			return false;
	return true;
}

static bool set_up_named(struct test_session *session, const char *name, int depth, GError **error)
{
	const char *id = id_parse(name, "test environment", error);
	g_autoptr(GPtrArray) files = NULL;
	g_autoptr(json_object) environment = NULL;

	if (!id)
		return false;
	if (depth > ENVIRONMENT_DEPTH_LIMIT)
		return fail(error, ERROR_LIMIT,
			    "test environments are nested more than %d deep, the limit",
			    ENVIRONMENT_DEPTH_LIMIT);
	files = resources_find(packs_resources(session->sandbox->packs), RESOURCE_TEST_ENVIRONMENT,
			       id);
	if (!files->len)
		return id == id_of("default") ||
		       fail(error, ERROR_NOT_FOUND, "test environment %s", id);
	environment = resource_json(files->pdata[files->len - 1], error);
	return environment && set_up(session, environment, depth, error);
}

static struct nbt *read_template(const struct packs *packs, const char *id, GError **error)
{
	g_autoptr(GPtrArray) files = resources_find(packs_resources(packs), RESOURCE_STRUCTURE, id);
	const struct resource *file = files->len ? files->pdata[files->len - 1] : NULL;
	g_autofree char *bytes = NULL;
	struct nbt *root = NULL;
	size_t length;

	if (!file) {
		fail(error, ERROR_NOT_FOUND, "structure %s", id);
		return NULL;
	}
	bytes = archive_read(file->archive, file->name, &length, error);
	if (bytes && !nbt_file_decode((struct bytes){(uint8_t *)bytes, length}, &root, error))
		g_prefix_error(error, "%s: ", file->path);
	return root;
}

/* Reads three numbers, each from 0 to the limit on a template's side. */
static bool read_offset(const struct nbt *list, double offset[3])
{
	if (!nbt_is_sequence(list) || list->count != 3)
		return false;
	for (size_t i = 0; i < 3; i++) {
		offset[i] = nbt_is_number(list->items[i]) ? nbt_number(list->items[i]) : -1;
		if (!(offset[i] >= 0 && offset[i] <= TEMPLATE_SIDE_LIMIT))
			return false;
	}
	return true;
}

static struct cell_pos cell_at(struct cell_pos corner, int32_t x, int32_t y, int32_t z)
{
	return (struct cell_pos){corner.dimension, corner.x + x, corner.y + y, corner.z + z};
}

static size_t length_of(const struct nbt *list)
{
	return nbt_is(list, NBT_LIST) ? list->count : 0;
}

static bool all_strings(const struct nbt *properties)
{
	for (size_t i = 0; nbt_is(properties, NBT_COMPOUND) && i < properties->count; i++)
		if (!nbt_is(nbt_child(properties, i), NBT_STRING))
			return false;
	return !properties || properties->type == NBT_COMPOUND;
}

static bool place_block(struct world *world, struct cell_pos corner, const struct nbt *block,
			const struct nbt *palette, GError **error)
{
	const struct nbt *index = nbt_get(block, "state"), *data = nbt_get(block, "nbt");
	const struct nbt *entry = NULL;
	const char *id;
	double at[3];

	if (nbt_is(index, NBT_INT) && (uint64_t)index->integer < length_of(palette))
		entry = palette->items[index->integer];
	if (!nbt_get_string(entry, "Name") || !all_strings(nbt_get(entry, "Properties")) ||
	    !read_offset(nbt_get(block, "pos"), at) || (data && data->type != NBT_COMPOUND))
		return fail(error, ERROR_INPUT, "a block has a bad pos, state or nbt");
	id = id_parse(nbt_get_string(entry, "Name"), "block id", error);
	return id && block_set(world, cell_at(corner, (int)at[0], (int)at[1], (int)at[2]),
			       block_state_of(id, nbt_get(entry, "Properties")), data, error);
}

static bool place_entity(struct world *world, struct cell_pos corner, const struct nbt *entry,
			 GError **error)
{
	const char *type = nbt_get_string(nbt_get(entry, "nbt"), "id");
	g_autoptr(nbt_t) data = NULL;
	double at[3];

	if (!type || !read_offset(nbt_get(entry, "pos"), at))
		return fail(error, ERROR_INPUT, "an entity has a bad pos or no id");
	type = id_parse(type, "entity type", error);
	data = nbt_copy(nbt_get(entry, "nbt"));
	nbt_free(nbt_take(data, "UUID"));
	nbt_free(nbt_take(data, "Pos"));
	return type &&
	       entity_spawn(world, type, corner.dimension,
			    (double[]){corner.x + at[0], corner.y + at[1], corner.z + at[2]}, data,
			    error);
}

static bool place_template(struct world *world, struct cell_pos corner, const struct nbt *root,
			   double size[3], GError **error)
{
	const struct nbt *blocks = nbt_get(root, "blocks"), *entities = nbt_get(root, "entities");
	const struct nbt *palettes = nbt_get(root, "palettes");
	const struct nbt *palette =
		length_of(palettes) ? palettes->items[0] : nbt_get(root, "palette");

	if (!read_offset(nbt_get(root, "size"), size))
		return fail(error, ERROR_INPUT, "its size must be three numbers of at most %d",
			    TEMPLATE_SIDE_LIMIT);
	for (size_t i = 0; i < length_of(blocks); i++)
		if (!place_block(world, corner, blocks->items[i], palette, error))
			return false;
	for (size_t i = 0; i < length_of(entities); i++)
		if (!place_entity(world, corner, entities->items[i], error))
			return false;
	return true;
}

/* The game puts a floor, four walls and, unless the test needs the sky, a roof around the area. */
static void enclose(struct world *world, struct cell_pos corner, const double size[3], bool roof)
{
	const struct block_state *barrier = block_state_of(id_of("barrier"), NULL);
	int32_t width = (int32_t)size[0], height = (int32_t)size[1], depth = (int32_t)size[2];

	for (int32_t x = -1; x <= width; x++)
		for (int32_t z = -1; z <= depth; z++)
			for (int32_t y = -1; y <= height; y++)
				if (x < 0 || x == width || z < 0 || z == depth || y < 0 ||
				    (y == height && roof))
					block_put(world, cell_at(corner, x, y, z), barrier, NULL);
}

bool area_prepare(struct test_session *session, GError **error)
{
	const struct directives *directives = &session->directives;
	const char *id = directives->template_id;
	struct sandbox *sandbox = session->sandbox;
	struct cell_pos corner = session->corner;
	double *size = session->size;

	size[0] = size[1] = size[2] = 1;
	if (directives->environment && !set_up_named(session, directives->environment, 0, error))
		return false;
	if (id && id != id_of("empty") && id != id_of("packtest:empty")) {
		g_autoptr(nbt_t) root = read_template(sandbox->packs, id, error);

		if (!root)
			return false;
		if (!place_template(sandbox->world, corner, root, size, error)) {
			g_prefix_error(error, "structure %s: ", id);
			return false;
		}
	}
	enclose(sandbox->world, corner, size, !directives->sky_access);
	return true;
}

bool area_contains(const struct test_session *session, const struct entity *entity)
{
	const int32_t corner[3] = {session->corner.x, session->corner.y, session->corner.z};

	for (int i = 0; i < 3; i++)
		if (entity->pos[i] < corner[i] - 1 ||
		    entity->pos[i] >= corner[i] + session->size[i] + 1)
			return false;
	return true;
}
