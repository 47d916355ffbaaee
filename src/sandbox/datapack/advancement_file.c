#include "sandbox/datapack/advancement_file.h"

#include "base/json.h"
#include "registry/id.h"

/* Reads a member that may be absent, but must not be of another type. */
static bool optional(json_object *object, const char *key, json_type type, json_object **member,
		     GError **error)
{
	*member = json_object_object_get(object, key);
	return !*member || json_object_is_type(*member, type) ||
	       fail(error, ERROR_INPUT, "\"%s\" must be a JSON %s", key, json_type_to_name(type));
}

static bool optional_id(json_object *object, const char *key, const char **id, GError **error)
{
	json_object *member;

	if (!optional(object, key, json_type_string, &member, error))
		return false;
	*id = member ? id_parse(json_object_get_string(member), "id", error) : NULL;
	return !member || *id;
}

static size_t length_of(json_object *array)
{
	return json_object_is_type(array, json_type_array) ? json_object_array_length(array) : 0;
}

/* Gives an item of any type as text, so that a message can name a wrong one. */
static const char *text_at(json_object *array, size_t index)
{
	json_object *item = json_object_array_get_idx(array, index);

	return item ? json_object_get_string(item) : "(null)";
}

static bool read_criteria(struct advancement *advancement, GError **error)
{
	json_object *criteria;

	if (!optional(advancement->json, "criteria", json_type_object, &criteria, error))
		return false;
	if (!criteria)
		return true;
	json_object_object_foreach(criteria, name, value)
	{
		struct criterion criterion = {.name = name};

		if (!optional_id(value, "trigger", &criterion.trigger, error) ||
		    !optional(value, "conditions", json_type_object, &criterion.conditions, error))
			return false;
		if (!criterion.trigger)
			return fail(error, ERROR_INPUT, "criterion '%s' has no \"trigger\"", name);
		g_array_append_val(advancement->criteria, criterion);
	}
	return true;
}

bool definition_has_criterion(const struct advancement *advancement, const char *name)
{
	return json_object_object_get(json_object_object_get(advancement->json, "criteria"), name);
}

static GPtrArray *add_group(struct advancement *advancement)
{
	GPtrArray *group = g_ptr_array_new();

	g_ptr_array_add(advancement->requirements, group);
	return group;
}

static bool read_group(struct advancement *advancement, json_object *names, GError **error)
{
	GPtrArray *group = add_group(advancement);

	if (length_of(names) == 0)
		return fail(error, ERROR_INPUT, "each requirement must be a list of criteria");
	for (size_t i = 0; i < length_of(names); i++) {
		const char *name = text_at(names, i);

		if (!definition_has_criterion(advancement, name))
			return fail(error, ERROR_INPUT, "requirement '%s' is not a criterion",
				    name);
		g_ptr_array_add(group, (char *)name);
	}
	return true;
}

static bool read_requirements(struct advancement *advancement, GError **error)
{
	const GArray *criteria = advancement->criteria;
	json_object *groups;

	if (!optional(advancement->json, "requirements", json_type_array, &groups, error))
		return false;
	for (size_t i = 0; i < length_of(groups); i++)
		if (!read_group(advancement, json_object_array_get_idx(groups, i), error))
			return false;
	for (guint i = 0; length_of(groups) == 0 && i < criteria->len; i++)
		g_ptr_array_add(add_group(advancement),
				(char *)g_array_index(criteria, struct criterion, i).name);
	return true;
}

static bool read_ids(json_object *list, const char *what, GPtrArray *ids, GError **error)
{
	for (size_t i = 0; i < length_of(list); i++) {
		const char *id = id_parse(text_at(list, i), what, error);

		if (!id)
			return false;
		g_ptr_array_add(ids, (char *)id);
	}
	return true;
}

static bool read_rewards(struct advancement *advancement, GError **error)
{
	json_object *rewards, *experience, *recipes, *loot;

	if (!optional(advancement->json, "rewards", json_type_object, &rewards, error) ||
	    !optional_id(rewards, "function", &advancement->rewards.function, error) ||
	    !optional(rewards, "experience", json_type_int, &experience, error) ||
	    !optional(rewards, "recipes", json_type_array, &recipes, error) ||
	    !optional(rewards, "loot", json_type_array, &loot, error))
		return false;
	advancement->rewards.experience = json_object_get_int(experience);
	return read_ids(recipes, "recipe id", advancement->rewards.recipes, error) &&
	       read_ids(loot, "loot table id", advancement->rewards.loot, error);
}

struct advancement *definition_read(const struct resource *file, const char *id, GError **error)
{
	json_object *json = resource_json(file, error);
	struct advancement *advancement;

	if (!json)
		return NULL;
	advancement = g_new0(struct advancement, 1);
	advancement->id = id;
	advancement->path = g_strdup(file->path);
	advancement->json = json;
	advancement->criteria = g_array_new(FALSE, FALSE, sizeof(struct criterion));
	advancement->requirements =
		g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
	advancement->rewards.recipes = g_ptr_array_new();
	advancement->rewards.loot = g_ptr_array_new();
	if (optional_id(json, "parent", &advancement->parent, error) &&
	    read_criteria(advancement, error) && read_requirements(advancement, error) &&
	    read_rewards(advancement, error))
		return advancement;
	g_prefix_error(error, "%s: ", file->path);
	definition_free(advancement);
	return NULL;
}

void definition_free(struct advancement *advancement)
{
	g_free(advancement->path);
	g_array_unref(advancement->criteria);
	g_ptr_array_unref(advancement->requirements);
	g_ptr_array_unref(advancement->rewards.recipes);
	g_ptr_array_unref(advancement->rewards.loot);
	json_object_put(advancement->json);
	g_free(advancement);
}
