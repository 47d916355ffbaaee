#include "sandbox/datapack/resources.h"

#include <string.h>

#include "base/json.h"
#include "base/text.h"
#include "registry/id.h"

#define MCMETA "pack.mcmeta"

/* A pack's data folder, or that of one of its overlays. */
struct layer {
	const struct archive *archive;
	char *folder;
};

struct resources {
	const struct version *version;
	GPtrArray *archives;
	GArray *layers;
	int spellings; /* how many of a kind's folders this version reads */
};

static const struct {
	const char *folders[2], *suffix;
} kinds[] = {
	[RESOURCE_FUNCTION_TAG] = {{"tags/functions", "tags/function"}, ".json"},
	[RESOURCE_BLOCK_TAG] = {{"tags/blocks", "tags/block"}, ".json"},
	[RESOURCE_ITEM_TAG] = {{"tags/items", "tags/item"}, ".json"},
	[RESOURCE_ENTITY_TYPE_TAG] = {{"tags/entity_types", "tags/entity_type"}, ".json"},
	[RESOURCE_FLUID_TAG] = {{"tags/fluids", "tags/fluid"}, ".json"},
	[RESOURCE_BIOME_TAG] = {{"tags/worldgen/biome", "tags/worldgen/biome"}, ".json"},
	[RESOURCE_DAMAGE_TYPE_TAG] = {{"tags/damage_type", "tags/damage_type"}, ".json"},
	[RESOURCE_ENCHANTMENT_TAG] = {{"tags/enchantment", "tags/enchantment"}, ".json"},
	[RESOURCE_BIOME] = {{"worldgen/biome", "worldgen/biome"}, ".json"},
	[RESOURCE_DAMAGE_TYPE] = {{"damage_type", "damage_type"}, ".json"},
	[RESOURCE_ENCHANTMENT] = {{"enchantment", "enchantment"}, ".json"},
	[RESOURCE_FUNCTION] = {{"functions", "function"}, ".mcfunction"},
	[RESOURCE_ADVANCEMENT] = {{"advancements", "advancement"}, ".json"},
	[RESOURCE_PREDICATE] = {{"predicates", "predicate"}, ".json"},
	[RESOURCE_LOOT_TABLE] = {{"loot_tables", "loot_table"}, ".json"},
	[RESOURCE_ITEM_MODIFIER] = {{"item_modifiers", "item_modifier"}, ".json"},
	[RESOURCE_STRUCTURE] = {{"structures", "structure"}, ".nbt"},
	[RESOURCE_TEST] = {{"tests", "test"}, ".mcfunction"},
	[RESOURCE_TEST_ENVIRONMENT] = {{"test_environment", "test_environment"}, ".json"},
	[RESOURCE_DIMENSION] = {{"dimension", "dimension"}, ".json"},
};

static void layer_clear(void *layer)
{
	g_free(((struct layer *)layer)->folder);
}

struct resources *resources_new(const struct version *version)
{
	struct resources *resources = g_new(struct resources, 1);

	resources->version = version;
	resources->archives = g_ptr_array_new_with_free_func((GDestroyNotify)archive_free);
	resources->layers = g_array_new(FALSE, FALSE, sizeof(struct layer));
	resources->spellings = version_at_least(version, "1.20.5") ? 2 : 1;
	g_array_set_clear_func(resources->layers, layer_clear);
	return resources;
}

void resources_free(struct resources *resources)
{
	g_array_unref(resources->layers);
	g_ptr_array_unref(resources->archives);
	g_free(resources);
}

struct json_object *resource_json(const struct resource *resource, GError **error)
{
	size_t length;
	g_autofree char *text = archive_read(resource->archive, resource->name, &length, error);

	return text ? json_document_parse(text, length, resource->path, error) : NULL;
}

struct json_object *resource_json_or_list(const struct resource *resource, GError **error)
{
	size_t length;
	g_autofree char *text = archive_read(resource->archive, resource->name, &length, error);
	const char *start = text ? text_skip_bom(text, length) : NULL;
	g_autoptr(json_object) list = NULL;

	if (!text)
		return NULL;
	if (start[strspn(start, " \t\r\n")] == '[' &&
	    json_parse(start, length - (start - text), &list, NULL, NULL))
		return g_steal_pointer(&list);
	return json_document_parse(text, length, resource->path, error);
}

static struct resource *resource_new(const struct archive *archive, const char *name)
{
	struct resource resource = {
		.archive = archive, .name = g_strdup(name), .path = archive_path(archive, name)};

	return g_memdup2(&resource, sizeof(resource));
}

static void resource_free(struct resource *resource)
{
	g_free(resource->name);
	g_free(resource->path);
	g_free(resource);
}

DEFINE_AUTOPTR(resource, resource_free)

/* Compares a format with the version's, as strcmp does. A bare major covers every minor. */
static bool compare_format(json_object *format, const struct version *version, int *order)
{
	json_object *minor = NULL;
	double major, second;

	if (json_object_is_type(format, json_type_array)) {
		minor = json_object_array_get_idx(format, 1);
		format = json_object_array_get_idx(format, 0);
	}
	if (!json_to_number(format, &major) || (minor && !json_to_number(minor, &second)))
		return false;
	*order = (major >= version->pack_major + 1) - (major < version->pack_major);
	if (*order == 0 && minor)
		*order = (second > version->pack_minor) - (second < version->pack_minor);
	return true;
}

/* Whether a pack's or an overlay's formats include the version's. False if it states none. */
static bool read_formats(json_object *owner, const char *range_key, const struct version *version,
			 bool *suits)
{
	json_object *low = json_object_object_get(owner, "min_format");
	json_object *high = json_object_object_get(owner, "max_format");
	json_object *range = json_object_object_get(owner, range_key);
	int from = 0, to = 0;

	if (low || high) {
		if ((low && !compare_format(low, version, &from)) ||
		    (high && !compare_format(high, version, &to)))
			return false;
		*suits = from <= 0 && to >= 0;
		return true;
	}
	low = high = range ? range : json_object_object_get(owner, "pack_format");
	if (json_object_is_type(range, json_type_array)) {
		low = json_object_array_get_idx(range, 0);
		high = json_object_array_get_idx(range, 1);
	} else if (json_object_is_type(range, json_type_object)) {
		low = json_object_object_get(range, "min_inclusive");
		high = json_object_object_get(range, "max_inclusive");
	}
	if (!compare_format(low, version, &from) || !compare_format(high, version, &to))
		return false;
	*suits = from <= 0 && to >= 0;
	return true;
}

static void add_layer(struct resources *resources, const struct archive *archive,
		      const char *overlay)
{
	struct layer layer = {.archive = archive,
			      .folder = g_build_path("/", overlay, "data", NULL)};

	g_array_append_val(resources->layers, layer);
}

static bool add_overlays(struct resources *resources, const struct resource *mcmeta,
			 json_object *entries, GError **error)
{
	for (size_t i = 0; entries && i < json_object_array_length(entries); i++) {
		json_object *entry = json_object_array_get_idx(entries, i);
		const char *directory = json_get_string(entry, "directory");
		bool suits;

		if (!directory || !*directory || strchr(directory, '/') ||
		    g_str_equal(directory, "..") ||
		    !read_formats(entry, "formats", resources->version, &suits))
			return fail(error, ERROR_INPUT,
				    "%s: overlay %zu needs a plain \"directory\" and its formats",
				    mcmeta->path, i + 1);
		if (suits)
			add_layer(resources, mcmeta->archive, directory);
	}
	return true;
}

/* Descriptions are often saved in another encoding, which the game tolerates. */
static json_object *read_mcmeta(const struct resource *mcmeta, GError **error)
{
	size_t length;
	g_autofree char *bytes = archive_read(mcmeta->archive, mcmeta->name, &length, error);
	g_autofree char *text = bytes ? g_utf8_make_valid(bytes, (gssize)length) : NULL;

	return text ? json_document_parse(text, strlen(text), mcmeta->path, error) : NULL;
}

static bool states_a_format(json_object *pack)
{
	return json_object_object_get(pack, "pack_format") ||
	       json_object_object_get(pack, "supported_formats") ||
	       json_object_object_get(pack, "min_format") ||
	       json_object_object_get(pack, "max_format");
}

static bool add_pack(struct resources *resources, const struct resource *mcmeta,
		     GPtrArray *warnings, GError **error)
{
	const struct version *version = resources->version;
	g_autoptr(json_object) root = read_mcmeta(mcmeta, error);
	json_object *overlays = json_get(root, "overlays", json_type_object);
	json_object *pack = json_get(root, "pack", json_type_object);
	bool suits = true;

	if (!root)
		return false;
	if (!pack ||
	    (states_a_format(pack) && !read_formats(pack, "supported_formats", version, &suits)))
		return fail(error, ERROR_INPUT,
			    "%s: needs a \"pack\" object with a numeric pack_format, "
			    "supported_formats, min_format or max_format",
			    mcmeta->path);
	if (!suits && warnings)
		g_ptr_array_add(
			warnings,
			g_strdup_printf("%s: its pack format does not include %d.%d, that of %s",
					mcmeta->path, version->pack_major, version->pack_minor,
					version->name));
	add_layer(resources, mcmeta->archive, "");
	return add_overlays(resources, mcmeta, json_get(overlays, "entries", json_type_array),
			    error);
}

bool resources_add(struct resources *resources, const char *path, GPtrArray *warnings,
		   GError **error)
{
	struct archive *archive = archive_open(path, error);
	g_autoptr(resource_t) mcmeta = NULL;

	if (!archive)
		return false;
	g_ptr_array_add(resources->archives, archive);
	if (!archive_has(archive, MCMETA))
		return fail(error, ERROR_INPUT,
			    "%s: not a datapack: no " MCMETA " at its top level", path);
	mcmeta = resource_new(archive, MCMETA);
	return add_pack(resources, mcmeta, warnings, error);
}

GPtrArray *resources_find(const struct resources *resources, enum resource_kind kind,
			  const char *id)
{
	GPtrArray *found = g_ptr_array_new_with_free_func((GDestroyNotify)resource_free);
	const char *colon = strchr(id, ':');

	for (guint i = 0; colon && i < resources->layers->len; i++) {
		const struct layer *layer = &g_array_index(resources->layers, struct layer, i);

		/* Of both spellings in one pack, only the singular counts. */
		for (int spelling = resources->spellings - 1; spelling >= 0; spelling--) {
			g_autofree char *name = g_strdup_printf(
				"%s/%.*s/%s/%s%s", layer->folder, (int)(colon - id), id,
				kinds[kind].folders[spelling], colon + 1, kinds[kind].suffix);

			if (archive_has(layer->archive, name)) {
				g_ptr_array_add(found, resource_new(layer->archive, name));
				break;
			}
		}
	}
	return found;
}

/* As in the game, a file whose name makes no id is passed over. `misnamed` may be NULL. */
static void list_layer(const struct layer *layer, const char *folder, const char *suffix,
		       GTree *ids, GPtrArray *misnamed)
{
	g_autoptr(GPtrArray) names = archive_list(layer->archive, layer->folder, folder);

	for (guint i = 0; i < names->len; i++) {
		const char *name = names->pdata[i], *slash = strchr(name, '/');
		const char *rest = slash + strlen(folder) + 2;
		g_autofree char *id = NULL;

		if (!g_str_has_suffix(rest, suffix))
			continue;
		id = g_strdup_printf("%.*s:%.*s", (int)(slash - name), name,
				     (int)(strlen(rest) - strlen(suffix)), rest);
		if (id_parse(id, "id", NULL)) {
			g_tree_insert(ids, (char *)id_of(id), NULL);
		} else if (misnamed) {
			g_autofree char *path = archive_path(layer->archive, layer->folder);

			g_ptr_array_add(misnamed,
					g_strdup_printf("%s/%s: not loaded, since a name may have "
							"only a-z, 0-9, _, - and .",
							path, name));
		}
	}
}

/* A pack may carry both spellings of a folder, so only one that stands alone is named. */
static void name_unread_folder(const struct resources *resources, const struct layer *layer,
			       enum resource_kind kind, GPtrArray *warnings)
{
	bool singular = version_at_least(resources->version, "1.21");
	const char *right = kinds[kind].folders[singular], *wrong = kinds[kind].folders[!singular];
	g_autoptr(GTree) ids = g_tree_new((GCompareFunc)strcmp);
	g_autofree char *path = archive_path(layer->archive, layer->folder);

	list_layer(layer, right, kinds[kind].suffix, ids, warnings);
	if (g_tree_nnodes(ids) > 0 || g_str_equal(right, wrong))
		return;
	list_layer(layer, wrong, kinds[kind].suffix, ids, warnings);
	if (g_tree_nnodes(ids) > 0)
		g_ptr_array_add(warnings,
				g_strdup_printf("%s: Minecraft %s reads the folder %s, not %s",
						path, resources->version->name, right, wrong));
}

void resources_name_unread(const struct resources *resources, GPtrArray *warnings)
{
	for (guint i = 0; i < resources->layers->len; i++)
		for (size_t kind = 0; kind < G_N_ELEMENTS(kinds); kind++)
			name_unread_folder(resources,
					   &g_array_index(resources->layers, struct layer, i), kind,
					   warnings);
}

GPtrArray *resources_list(const struct resources *resources, enum resource_kind kind)
{
	g_autoptr(GTree) ids = g_tree_new((GCompareFunc)strcmp);
	GPtrArray *sorted = g_ptr_array_new();

	for (guint i = 0; i < resources->layers->len; i++)
		for (int spelling = 0; spelling < resources->spellings; spelling++)
			list_layer(&g_array_index(resources->layers, struct layer, i),
				   kinds[kind].folders[spelling], kinds[kind].suffix, ids, NULL);
	for (GTreeNode *node = g_tree_node_first(ids); node; node = g_tree_node_next(node))
		g_ptr_array_add(sorted, g_tree_node_key(node));
	return sorted;
}
