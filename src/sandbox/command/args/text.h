/*
 * Text components. The argument types `text` (SNBT or JSON) and `message` (the rest of the line,
 * with selectors) each leave one in arg->nbt.
 */
#pragma once

#include "sandbox/command/call.h"

enum content {
	CONTENT_TEXT,
	CONTENT_TRANSLATE,
	CONTENT_KEYBIND,
	CONTENT_SCORE,
	CONTENT_SELECTOR,
	CONTENT_NBT,
	CONTENT_OBJECT,
	CONTENT_NONE,
};

/* Tells what a component shows. *value borrows the member that holds that content. */
enum content component_content(const struct nbt *compound, const struct nbt **value);

/* Fails with ERROR_INPUT unless the tag is a valid text component. */
bool component_check(const struct nbt *component, const struct version *version, GError **error);

/* Parses all of `text` as SNBT or JSON, without checking it. The caller frees the result. */
struct nbt *component_parse(const char *text, GError **error);
