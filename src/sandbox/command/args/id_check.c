#include "sandbox/command/args/id_check.h"

#include "registry/block_properties.h"

/* Takes over `problem`, which becomes a warning or the error. */
static bool complain(const struct id_check *check, bool is_of_another_version, GError *problem,
		     GError **error)
{
	if (!check->own || !is_of_another_version) {
		g_propagate_error(error, problem);
		return false;
	}
	sandbox_warn(check->own, "%s", problem->message);
	g_error_free(problem);
	return true;
}

bool id_check(const struct id_check *check, enum registry registry, const char *id, GError **error)
{
	GError *problem = NULL;

	if (registry_check(registry, check->version, id, NULL) ||
	    packs_define(check->packs, registry, id))
		return true;
	/* A lab takes forks of any version, and warns by itself when it spawns an unknown type. */
	if (registry == REGISTRY_ENTITY_TYPE && check->own && check->own->world->policy.warn)
		return true;
	registry_check(registry, check->version, id, &problem);
	return complain(check, registry_has_somewhere(registry, id), problem, error);
}

bool id_check_tag(const struct id_check *check, enum registry registry, const char *tag,
		  GError **error)
{
	return packs_has_tag(check->packs, TAGS_BLOCK + (registry - REGISTRY_BLOCK), tag) ||
	       registry_check_tag(registry, check->version, tag, error);
}

bool id_check_properties(const struct id_check *check, const char *block,
			 const struct nbt *properties, GError **error)
{
	GError *problem = NULL;

	return block_properties_check(check->version, block, properties, &problem) ||
	       complain(check, block_properties_check(NULL, block, properties, NULL), problem,
			error);
}

bool id_check_selector(const struct id_check *check, const struct selector *selector,
		       GError **error)
{
	for (guint i = 0; selector && selector->terms && i < selector->terms->len; i++) {
		const struct selector_term *term =
			&g_array_index(selector->terms, struct selector_term, i);

		if (term->key == SELECTOR_TYPE &&
		    !(term->type_tag ? id_check_tag : id_check)(check, REGISTRY_ENTITY_TYPE,
								term->text, error))
			return false;
	}
	return true;
}
