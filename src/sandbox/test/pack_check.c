#include "sandbox/test/pack_check.h"

#include <string.h>

#include "base/json.h"
#include "registry/id.h"
#include "registry/id_families.h"
#include "sandbox/datapack/resources.h"
#include "sandbox/loot/read.h"
#include "sandbox/predicate/condition.h"

/* Tests the conditions on a bare entity type and an empty hand, and keeps only a fault. */
static bool check_conditions(struct sandbox *sandbox, json_object *json, GError **error)
{
	g_autoptr(GRand) random = g_rand_new_with_seed(0);
	struct predicate_context context = {.sandbox = sandbox, .random = random, .has_tool = true};
	const struct predicate_input input = {.type = id_of("marker")};

	predicate_conditions(&context, &input, json);
	g_clear_pointer(&context.unknown, g_free);
	return predicate_finish(&context, "", error);
}

/* Checks the item or the table that a loot entry names. The game's own tables are not bundled. */
static bool check_entry(struct sandbox *sandbox, json_object *entry, GError **error)
{
	const char *type = json_get_string(entry, "type");
	const char *name = json_get_string(entry, "name") ?: json_get_string(entry, "value");
	const char *id = type && name ? id_parse(name, "id", NULL) : NULL;

	if (id && names_include("item", type))
		return registry_check(REGISTRY_ITEM, sandbox->world->policy.version, id, error);
	if (id && names_include("loot_table", type) && !g_str_has_prefix(id, "minecraft:"))
		return packs_json(sandbox->packs, JSON_LOOT_TABLE, id, error) != NULL;
	return true;
}

/* Checks a table, pool, entry or function, or a list of them, with all that it holds. */
static bool check_loot(struct sandbox *sandbox, json_object *json, GError **error)
{
	static const char *const parts[] = {"pools", "entries",	 "children", "functions",
					    "value", "modifier", "on_pass",  "on_fail"};
	json_object *conditions = member_of(json, "conditions");

	for (size_t i = 0; i < length_of(json); i++)
		if (!check_loot(sandbox, item_at(json, i), error))
			return false;
	if (!json_object_is_type(json, json_type_object))
		return true;
	for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
		if (!check_loot(sandbox, member_of(json, parts[i]), error))
			return false;
	return (!conditions || check_conditions(sandbox, conditions, error)) &&
	       check_entry(sandbox, json, error);
}

static void check_files(struct sandbox *sandbox, enum json_kind kind, GPtrArray *found)
{
	g_autoptr(GPtrArray) ids =
		resources_list(packs_resources(sandbox->packs), RESOURCE_PREDICATE + kind);

	for (guint i = 0; i < ids->len && !task_cancelled(sandbox->task); i++) {
		g_autoptr(GError) problem = NULL;
		const struct json_file *file =
			packs_json(sandbox->packs, kind, ids->pdata[i], &problem);

		if (file && kind == JSON_PREDICATE)
			check_conditions(sandbox, file->json, &problem);
		else if (file)
			check_loot(sandbox, file->json, &problem);
		/* Only the innermost file is named. */
		if (file && problem && !strstr(problem->message, ".json: "))
			g_prefix_error(&problem, "%s: ", file->path);
		if (problem)
			g_ptr_array_add(found, g_strdup(problem->message));
	}
}

bool pack_check(struct sandbox *sandbox, GPtrArray *warnings, GError **error)
{
	g_autoptr(GPtrArray) found = packs_missing_references(sandbox->packs);
	g_autoptr(GHashTable) told = g_hash_table_new(g_str_hash, g_str_equal);

	resources_name_unread(packs_resources(sandbox->packs), warnings);
	for (enum json_kind kind = JSON_PREDICATE; kind <= JSON_ITEM_MODIFIER; kind++)
		check_files(sandbox, kind, found);
	for (guint i = 0; i < warnings->len; i++)
		g_hash_table_add(told, warnings->pdata[i]);
	for (guint i = 0; i < found->len; i++)
		if (g_hash_table_add(told, found->pdata[i]))
			g_ptr_array_add(warnings, g_strdup(found->pdata[i]));
	return task_continues(sandbox->task, error);
}
