#include "sandbox/datapack/packs.h"

#include <limits.h>
#include <string.h>

#include "base/json.h"
#include "base/text.h"
#include "registry/id.h"
#include "sandbox/datapack/advancement_file.h"
#include "sandbox/datapack/mcfunction.h"

#define TAG_DEPTH_LIMIT 512
#define HINT_LIMIT 32 /* unknown functions for which a similar name is looked for */
#define REGISTRIES (TAGS_ENCHANTMENT + 1)
#define JSON_KINDS (JSON_ITEM_MODIFIER + 1)

struct packs {
	const struct version *version;
	struct resources *resources;
	GHashTable *functions; /* id -> struct function_text */
	GHashTable *hints;     /* id of an unknown function -> the end of its error message */
	GHashTable *tags[REGISTRIES]; /* id -> its ids, or NULL while it is being expanded */
	unsigned tag_depth;
	GHashTable *json_files[JSON_KINDS]; /* id -> struct json_file */
	GHashTable *advancements;	    /* id -> struct advancement */
	GHashTable *listeners; /* trigger, or NULL for any -> an array of advancements */
};

static const char *const registry_names[REGISTRIES] = {
	"function", "block", "item", "entity type", "fluid", "biome", "damage type", "enchantment"};

static void unref_array(void *array)
{
	if (array)
		g_ptr_array_unref(array);
}

static GHashTable *table_by_id(GDestroyNotify free_value)
{
	return g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_value);
}

static void json_file_free(struct json_file *file)
{
	json_object_put(file->json);
	g_free(file->path);
	g_free(file);
}

struct packs *packs_new(const struct version *version)
{
	struct packs *packs = g_new0(struct packs, 1);

	packs->version = version;
	packs->resources = resources_new(version);
	packs->functions = table_by_id((GDestroyNotify)mcfunction_free);
	packs->hints = table_by_id(g_free);
	for (int i = 0; i < REGISTRIES; i++)
		packs->tags[i] = table_by_id(unref_array);
	for (int i = 0; i < JSON_KINDS; i++)
		packs->json_files[i] = table_by_id((GDestroyNotify)json_file_free);
	packs->advancements = table_by_id((GDestroyNotify)definition_free);
	packs->listeners = g_hash_table_new_full(NULL, NULL, NULL, unref_array);
	return packs;
}

void packs_free(struct packs *packs)
{
	g_hash_table_unref(packs->listeners);
	g_hash_table_unref(packs->advancements);
	for (int i = 0; i < REGISTRIES; i++)
		g_hash_table_unref(packs->tags[i]);
	for (int i = 0; i < JSON_KINDS; i++)
		g_hash_table_unref(packs->json_files[i]);
	g_hash_table_unref(packs->hints);
	g_hash_table_unref(packs->functions);
	resources_free(packs->resources);
	g_free(packs);
}

const struct resources *packs_resources(const struct packs *packs)
{
	return packs->resources;
}

static void add_listener(struct packs *packs, const char *trigger, struct advancement *advancement)
{
	GPtrArray *listeners = g_hash_table_lookup(packs->listeners, trigger);

	if (!listeners) {
		listeners = g_ptr_array_new();
		g_hash_table_insert(packs->listeners, (char *)trigger, listeners);
	}
	if (listeners->len == 0 || listeners->pdata[listeners->len - 1] != advancement)
		g_ptr_array_add(listeners, advancement);
}

static bool load_advancement(struct packs *packs, const char *id, GError **error)
{
	g_autoptr(GPtrArray) files = resources_find(packs->resources, RESOURCE_ADVANCEMENT, id);
	struct advancement *advancement = g_hash_table_lookup(packs->advancements, id);
	const struct resource *file;

	if (files->len == 0)
		return true;
	file = files->pdata[files->len - 1];
	if (!advancement || !g_str_equal(advancement->path, file->path)) {
		advancement = definition_read(file, id, error);
		if (!advancement)
			return false;
		g_hash_table_insert(packs->advancements, (char *)id, advancement);
	}
	add_listener(packs, NULL, advancement);
	for (guint i = 0; i < advancement->criteria->len; i++)
		add_listener(packs,
			     g_array_index(advancement->criteria, struct criterion, i).trigger,
			     advancement);
	return true;
}

bool packs_add(struct packs *packs, const char *path, GPtrArray *warnings, GError **error)
{
	g_autoptr(GPtrArray) ids = NULL;

	if (!resources_add(packs->resources, path, warnings, error))
		return false;
	ids = resources_list(packs->resources, RESOURCE_ADVANCEMENT);
	g_hash_table_remove_all(packs->listeners);
	for (guint i = 0; i < ids->len; i++)
		if (!load_advancement(packs, ids->pdata[i], error))
			return false;
	return true;
}

const struct advancement *packs_advancement(const struct packs *packs, const char *id)
{
	return g_hash_table_lookup(packs->advancements, id);
}

const GPtrArray *packs_advancements(const struct packs *packs, const char *trigger)
{
	return g_hash_table_lookup(packs->listeners, trigger);
}

static bool has_file(const struct packs *packs, enum resource_kind kind, const char *id)
{
	g_autoptr(GPtrArray) files = resources_find(packs->resources, kind, id);

	return files->len > 0;
}

bool packs_has_function(const struct packs *packs, const char *id)
{
	return g_hash_table_contains(packs->functions, id) ||
	       has_file(packs, RESOURCE_FUNCTION, id);
}

bool packs_define(const struct packs *packs, enum registry registry, const char *id)
{
	return registry >= REGISTRY_BIOME && registry <= REGISTRY_ENCHANTMENT &&
	       has_file(packs, RESOURCE_BIOME + (registry - REGISTRY_BIOME), id);
}

/* The game has no function tags of its own, so `registry` is one of the others. */
static enum registry game_registry(enum tag_registry registry)
{
	return REGISTRY_BLOCK + (registry - TAGS_BLOCK);
}

static bool game_has_tag(const struct packs *packs, enum tag_registry registry, const char *id)
{
	return registry != TAGS_FUNCTION &&
	       registry_has_tag(game_registry(registry), packs->version, id);
}

bool packs_has_tag(const struct packs *packs, enum tag_registry registry, const char *id)
{
	return g_hash_table_contains(packs->tags[registry], id) ||
	       game_has_tag(packs, registry, id) ||
	       has_file(packs, (enum resource_kind)registry, id);
}

/* Only the last part of the id is compared, since a long folder would make any name seem close. */
static char *suggest_function(const struct packs *packs, const char *id)
{
	g_autoptr(GPtrArray) ids = resources_list(packs->resources, RESOURCE_FUNCTION);
	g_autoptr(GPtrArray) names = g_ptr_array_new();
	const char *name = (strrchr(id, '/') ?: strchr(id, ':')) + 1, *nearest;
	int folder = (int)(name - id);

	for (guint i = 0; i < ids->len; i++)
		if (strncmp(ids->pdata[i], id, folder) == 0)
			g_ptr_array_add(names, (char *)ids->pdata[i] + folder);
	g_ptr_array_add(names, NULL);
	/* A name this short is close to every other short one, and no file has one this long. */
	if (strlen(name) < 3 || strlen(name) > NAME_MAX)
		return g_strdup("");
	nearest = text_nearest(name, (const char *const *)names->pdata);
	return nearest ? g_strdup_printf("; did you mean '%.*s%s'?", folder, id, nearest)
		       : g_strdup("");
}

/* Hints are kept and limited, since a macro may ask for thousands of functions that are absent. */
static const char *function_hint(struct packs *packs, const char *id)
{
	if (!g_hash_table_contains(packs->hints, id) &&
	    g_hash_table_size(packs->hints) < HINT_LIMIT)
		g_hash_table_insert(packs->hints, (char *)id, suggest_function(packs, id));
	return g_hash_table_lookup(packs->hints, id) ?: "";
}

const struct function_text *packs_function(struct packs *packs, const char *id, GError **error)
{
	struct function_text *function = g_hash_table_lookup(packs->functions, id);
	g_autoptr(GPtrArray) files = NULL;

	if (function)
		return function;
	id = id_of(id);
	files = resources_find(packs->resources, RESOURCE_FUNCTION, id);
	if (files->len == 0) {
		fail(error, ERROR_NOT_FOUND, "unknown function %s%s", id, function_hint(packs, id));
		return NULL;
	}
	function = mcfunction_read(files->pdata[files->len - 1], id, error);
	if (function)
		g_hash_table_insert(packs->functions, (char *)id, function);
	return function;
}

const struct json_file *packs_json(struct packs *packs, enum json_kind kind, const char *id,
				   GError **error)
{
	static const char *const names[JSON_KINDS] = {"predicate", "loot table", "item modifier"};
	struct json_file *file = g_hash_table_lookup(packs->json_files[kind], id);
	g_autoptr(GPtrArray) files = NULL;
	const struct resource *last;
	json_object *json;

	if (file)
		return file;
	id = id_of(id);
	files = resources_find(packs->resources, RESOURCE_PREDICATE + kind, id);
	if (files->len == 0) {
		fail(error, ERROR_NOT_FOUND, "unknown %s %s", names[kind], id);
		return NULL;
	}
	last = files->pdata[files->len - 1];
	json = resource_json_or_list(last, error);
	if (!json)
		return NULL;
	file = g_new(struct json_file, 1);
	*file = (struct json_file){.json = json, .path = g_strdup(last->path)};
	g_hash_table_insert(packs->json_files[kind], (char *)id, file);
	return file;
}

struct function_text *packs_read_test(const struct packs *packs, const char *id, GError **error)
{
	g_autoptr(GPtrArray) files = resources_find(packs->resources, RESOURCE_TEST, id);

	if (files->len > 0)
		return mcfunction_read(files->pdata[files->len - 1], id, error);
	fail(error, ERROR_NOT_FOUND, "unknown test %s", id);
	return NULL;
}

void packs_free_test(struct function_text *test)
{
	mcfunction_free(test);
}

struct expansion {
	struct packs *packs;
	enum tag_registry registry;
	const char *id;
	GPtrArray *ids;
	GHashTable *seen;
};

static void add_member(struct expansion *expansion, const char *id)
{
	if (g_hash_table_add(expansion->seen, (char *)id))
		g_ptr_array_add(expansion->ids, (char *)id);
}

static bool add_nested(struct expansion *expansion, const char *id, bool required, GError **error)
{
	const GPtrArray *members;

	if (!required && !packs_has_tag(expansion->packs, expansion->registry, id))
		return true;
	members = packs_tag(expansion->packs, expansion->registry, id, error);
	for (guint i = 0; members && i < members->len; i++)
		add_member(expansion, members->pdata[i]);
	return members != NULL;
}

static bool add_entry(struct expansion *expansion, json_object *entry, GError **error)
{
	const char *text = json_object_is_type(entry, json_type_string)
				   ? json_object_get_string(entry)
				   : json_get_string(entry, "id");
	json_object *flag = json_get(entry, "required", json_type_boolean);
	bool required = !flag || json_object_get_boolean(flag);
	const char *id;

	if (!text)
		return fail(error, ERROR_INPUT,
			    "a value must be an id, or an object with an \"id\"");
	id = id_parse(text + (*text == '#'), "id", error);
	if (!id)
		return false;
	if (*text == '#')
		return add_nested(expansion, id, required, error);
	if (required && expansion->registry != TAGS_FUNCTION &&
	    !packs_define(expansion->packs, game_registry(expansion->registry), id) &&
	    !registry_check(game_registry(expansion->registry), expansion->packs->version, id,
			    error))
		return false;
	/* A required function that is missing stays, and is an error when the tag runs. */
	if (required || expansion->registry != TAGS_FUNCTION ||
	    packs_has_function(expansion->packs, id))
		add_member(expansion, id);
	return true;
}

/* The game's own tag lies beneath those of the packs. */
static bool add_game_tag(struct expansion *expansion, GError **error)
{
	g_auto(GStrv) values = NULL;

	if (expansion->registry != TAGS_FUNCTION)
		values = registry_tag_values(game_registry(expansion->registry),
					     expansion->packs->version, expansion->id);
	for (char **value = values; value && *value; value++) {
		if (**value != '#')
			add_member(expansion, id_of(*value));
		else if (!add_nested(expansion, *value + 1, true, error))
			return false;
	}
	return true;
}

/* Adds the values of files 0 to `last`, leaving unread those that a later one replaces. */
static bool add_files(struct expansion *expansion, const GPtrArray *files, guint last,
		      GError **error)
{
	const struct resource *file = files->pdata[last];
	g_autoptr(json_object) root = resource_json(file, error);
	json_object *values = json_get(root, "values", json_type_array);

	if (!root)
		return false;
	if (!values)
		return fail(error, ERROR_INPUT, "%s: a tag needs a list of \"values\"", file->path);
	if (!json_object_get_boolean(json_get(root, "replace", json_type_boolean)) &&
	    !(last ? add_files(expansion, files, last - 1, error) : add_game_tag(expansion, error)))
		return false;
	for (size_t i = 0; i < json_object_array_length(values); i++) {
		if (add_entry(expansion, json_object_array_get_idx(values, i), error))
			continue;
		/* Only the innermost file is named. */
		if (error && !strstr((*error)->message, ".json: "))
			g_prefix_error(error, "%s: ", file->path);
		return false;
	}
	return true;
}

static bool expand(struct packs *packs, enum tag_registry registry, const char *id, GError **error)
{
	g_autoptr(GPtrArray) files =
		resources_find(packs->resources, (enum resource_kind)registry, id);
	g_autoptr(GPtrArray) ids = g_ptr_array_new();
	g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
	struct expansion expansion = {
		.packs = packs, .registry = registry, .id = id, .ids = ids, .seen = seen};
	GHashTable *tags = packs->tags[registry];
	bool sound;

	if (files->len == 0 && !game_has_tag(packs, registry, id))
		return fail(error, ERROR_NOT_FOUND, "unknown %s tag #%s", registry_names[registry],
			    id);
	if (g_hash_table_contains(tags, id))
		return fail(error, ERROR_INPUT, "tag #%s includes itself", id);
	if (packs->tag_depth == TAG_DEPTH_LIMIT)
		return fail(error, ERROR_LIMIT, "tags are nested more than %d deep, the limit",
			    TAG_DEPTH_LIMIT);
	g_hash_table_insert(tags, (char *)id, NULL);
	packs->tag_depth++;
	sound = files->len ? add_files(&expansion, files, files->len - 1, error)
			   : add_game_tag(&expansion, error);
	packs->tag_depth--;
	if (sound)
		g_hash_table_insert(tags, (char *)id, g_steal_pointer(&ids));
	else
		g_hash_table_remove(tags, id);
	return sound;
}

const GPtrArray *packs_tag(struct packs *packs, enum tag_registry registry, const char *id,
			   GError **error)
{
	const GPtrArray *ids = g_hash_table_lookup(packs->tags[registry], id);

	if (ids || !expand(packs, registry, id_of(id), error))
		return ids;
	return g_hash_table_lookup(packs->tags[registry], id_of(id));
}
