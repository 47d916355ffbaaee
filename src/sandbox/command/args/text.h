/*
 * Text components. The argument kinds `text` (SNBT or JSON) and `message` (the rest of the line,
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

/* What a compound shows. *value, which is borrowed, is the member that says so. */
enum content component_content(const struct nbt *compound, const struct nbt **value);

/* Refuses, with ERROR_INPUT, what is no component. */
bool component_check(const struct nbt *component, const struct version *version, GError **error);

/* All of `text`, as SNBT or as JSON, not yet checked. The caller frees it. */
struct nbt *component_parse(const char *text, GError **error);
