#include "sandbox/test/assertion.h"

#include <string.h>

#include "sandbox/test/assert/evaluate.h"
#include "sandbox/test/assert/family.h"
#include "sandbox/test/document.h"

static const struct family *const family_tables[] = {
	world_families, entity_families, scoreboard_families, history_families, recorded_families,
};

/* An unknown key that holds an object is an error, since it may be a mistyped assertion. */
static void refuse_unknown_families(struct fields *root, const struct family *family)
{
	json_object_object_foreach(root->json, key, value)
	{
		if (!family || (strcmp(key, family->name) != 0 &&
				json_object_is_type(value, json_type_object)))
			root->reading->strict = true;
	}
}

static const struct family *find_family(struct fields *root)
{
	const struct family *found = NULL;

	for (size_t i = 0; i < G_N_ELEMENTS(family_tables) && fields_ok(root); i++)
		for (const struct family *family = family_tables[i]; family->name; family++) {
			if (!fields_has(root, family->name) && !fields_has_null(root, family->name))
				continue;
			if (found)
				fields_fail(root, NULL,
					    "'%s' and '%s' each need an object of their own",
					    found->name, family->name);
			found = family;
		}
	if (fields_ok(root))
		refuse_unknown_families(root, found);
	if (fields_close(root) && !found)
		fields_fail(root, NULL, "the assertion is empty");
	return fields_ok(root) ? found : NULL;
}

static char *failure_of(const struct family *family, const struct lookup *lookup,
			const struct matcher *matcher, const struct nbt *nbt)
{
	g_autoptr(GString) why = g_string_new(NULL);

	if (lookup->cached && family->of_list &&
	    matcher_holds_by_index(matcher, lookup->cached->index))
		return NULL;
	if (lookup->cached)
		nbt = lookup->cached->nbt;
	g_string_printf(why, "%s: ", family->name);
	if (lookup->label)
		g_string_append_printf(why, "%s: ", lookup->label);
	if (lookup->missing)
		g_string_append_printf(why, "expected %s to exist, found nothing", lookup->missing);
	else if (family->of_list ? matcher_count_holds(matcher, nbt, why)
				 : matcher_holds(matcher, nbt, why))
		return NULL;
	return g_string_free(g_steal_pointer(&why), FALSE);
}

static char *check_object(const struct assertion_scope *scope, const struct family *family,
			  struct fields *fields)
{
	struct lookup lookup = {.scope = scope, .world = scope->sandbox->world, .fields = fields};
	g_autoptr(nbt_t) nbt = family->get(&lookup);
	g_autoptr(matcher_t) matcher = matcher_read(fields, family->shape, family->of_list);
	char *failure = fields_ok(fields) ? failure_of(family, &lookup, matcher, nbt) : NULL;

	g_free(lookup.label);
	if (family->runs_packs)
		assertion_cache_empty(scope->cache);
	if (!fields_ok(fields))
		g_clear_pointer(&failure, g_free);
	return failure;
}

static char *check_family(const struct assertion_scope *scope, const struct family *family,
			  struct fields *root)
{
	g_autoptr(json_object) copy = NULL;
	json_object *object = fields_json(root, family->name);
	struct fields fields;

	if (object)
		json_object_deep_copy(object, &copy, NULL);
	fields = fields_open(root->reading, copy, family->name);
	return fields_ok(&fields) ? check_object(scope, family, &fields) : NULL;
}

bool assertion_check(const struct assertion_scope *scope, struct json_object *assertion,
		     char **failure, GError **error)
{
	struct reading reading = reading_start(scope->sandbox->world->policy.strict);
	struct fields root = fields_open(&reading, assertion, "");
	const struct family *family = find_family(&root);
	g_autoptr(assertion_cache_t) own_cache = NULL;
	struct assertion_scope cached = *scope;

	if (!cached.cache)
		cached.cache = own_cache = assertion_cache_new();
	*failure = family ? check_family(&cached, family, &root) : NULL;
	return reading_finish(&reading, NULL, scope->warnings, error);
}
