/*
 * Resolves text components, as the game does when it stores one: each score, selector and nbt part
 * gives way to what it shows at that moment. Styles and translations are kept.
 */
#pragma once

#include "sandbox/command/call.h"

/*
 * Returns the resolved component in the game's own shape, for the caller to free. `component` must
 * have passed component_check. `viewer`, who may be NULL, is the score holder "*".
 */
struct nbt *resolve_text(struct call *call, const struct nbt *component,
			 const struct entity *viewer, GError **error);

/*
 * These resolve what a command has just written to a text display or its riders, or to a sign. Text
 * that needs no resolving stays exactly as it is, as do other entities and blocks.
 */
bool resolve_entity_text(const struct call *call, struct entity *entity, GError **error);
bool resolve_block_text(const struct call *call, struct cell_pos pos, GError **error);

/* This is the sandbox's `store_text`. Text that is no component is ERROR_INPUT. */
struct nbt *resolve_item_text(struct sandbox *sandbox, struct entity *self,
			      const struct nbt *component, GError **error);
