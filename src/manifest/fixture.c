#include "manifest/fixture.h"

#include "manifest/document.h"

void fixture_each(struct world *world, struct fields *owner, const char *key,
		  void (*apply)(struct world *world, struct fields *item))
{
	struct fields array = fields_array(owner, key);

	for (size_t i = 0; i < fields_count(&array); i++) {
		struct fields item = fields_item(&array, i);

		apply(world, &item);
	}
}

struct nbt *fixture_read_nbt(const struct world *world, struct fields *owner,
			     const struct schema *schema)
{
	const struct version *version = world->policy.version;
	struct nbt *data = fields_compound(owner, "nbt", version->grammar);

	if (data && json_object_is_type(fields_json(owner, "nbt"), json_type_object))
		schema_retype(schema, version, data);
	return data;
}

static void store(struct world *world, const char *id, struct fields *owner, const char *key)
{
	struct nbt *value = fields_compound(owner, key, world->policy.version->grammar);

	if (value)
		g_hash_table_replace(world->storage, (void *)id, value);
}

static void apply_storage_entry(struct world *world, struct fields *entry)
{
	store(world, fields_id(entry, "id*", NULL), entry, "value*");
	fields_close(entry);
}

static void apply_storage(struct world *world, struct fields *fixture)
{
	struct fields storage = fields_object(fixture, "storage");

	fixture_each(world, fixture, "storages", apply_storage_entry);
	for (struct member each = {0}; fields_next(&storage, &each);)
		store(world, member_id(&each), &each.value, NULL);
}

static void apply_structures(struct world *world, struct fields *fixture, GArray *rides)
{
	struct fields structures = fields_array(fixture, "structures");

	for (size_t i = 0; i < fields_count(&structures); i++) {
		struct fields structure = fields_item(&structures, i);
		int32_t origin[3] = {0};

		fields_ints(&structure, "origin|pos*", 3, origin);
		fixture_blocks(world, &structure, origin);
		fixture_entities(world, &structure, origin, rides);
		fields_close(&structure);
	}
}

struct application {
	struct world *world;
	struct nesting nesting;
	GArray *rides;
};

static void apply(struct application *application, struct fields *fixture, const char *dir);

static bool apply_file(struct application *application, const char *path,
		       const struct reading *outer, GError **error)
{
	g_autoptr(json_object) json = nesting_enter(&application->nesting, path, error);
	g_autofree char *dir = g_path_get_dirname(path);
	json_object *inner = json_object_object_get(json, "world");
	struct reading reading;
	struct fields fixture;

	if (!json)
		return false;
	reading = reading_start(outer->strict);
	fixture = fields_open(&reading, inner ?: json, inner ? "world" : "");
	apply(application, &fixture, dir);
	nesting_leave(&application->nesting);
	return reading_finish(&reading, path, outer->warnings, error);
}

static void apply_files(struct application *application, struct fields *fixture, const char *key,
			const char *dir)
{
	struct fields paths = fields_any(fixture, key);

	for (size_t i = 0; i < fields_count(&paths); i++) {
		struct fields item = fields_item(&paths, i);
		g_autofree char *path = document_path(&item, NULL, dir);
		GError *error = NULL;

		if (path && !apply_file(application, path, fixture->reading, &error))
			fields_adopt(&item, NULL, error);
	}
}

static void apply(struct application *application, struct fields *fixture, const char *dir)
{
	struct world *world = application->world;

	apply_files(application, fixture, "extends", dir);
	apply_files(application, fixture, "fixture", dir);
	apply_files(application, fixture, "fixtures", dir);
	fixture_globals(world, fixture);
	fixture_scoreboard(world, fixture);
	fixture_saves(world, fixture, dir);
	apply_storage(world, fixture);
	fixture_regions(world, fixture);
	apply_structures(world, fixture, application->rides);
	fixture_blocks(world, fixture, NULL);
	fixture_entities(world, fixture, NULL, application->rides);
	fixture_players(world, fixture);
	fields_close(fixture);
}

void fixture_apply(struct world *world, struct fields *fixture, const char *dir)
{
	g_autoptr(GArray) rides = g_array_new(FALSE, FALSE, sizeof(struct ride));
	struct application application = {.world = world, .rides = rides};

	apply(&application, fixture, dir);
	fixture_rides(world, fixture, rides);
}
