/* Refuses the ids in a command that the game is known to lack. Other namespaces always pass. */
#pragma once

#include "registry/registry.h"
#include "sandbox/command/call.h"

struct id_check {
	const struct version *version;
	const struct packs *packs;
	/*
	 * NULL for a line of a pack, which is held to the version as the game would hold it. For a
	 * command of the user's own, another version's spelling is only a warning of this sandbox.
	 */
	struct sandbox *own;
};

bool id_check(const struct id_check *check, enum registry registry, const char *id, GError **error);
bool id_check_tag(const struct id_check *check, enum registry registry, const char *tag,
		  GError **error);
bool id_check_properties(const struct id_check *check, const char *block,
			 const struct nbt *properties, GError **error);
/* Checks the entity types in a selector, which may be NULL. */
bool id_check_selector(const struct id_check *check, const struct selector *selector,
		       GError **error);
