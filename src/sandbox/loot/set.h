/* The item functions that set a component to what the function itself gives. */
#pragma once

#include "sandbox/loot/read.h"

/* Changes `stack` as `function` says. The function's conditions have held. */
typedef void item_function(struct loot_eval *eval, json_object *function, struct nbt *stack);

/* Takes over `value`. NULL gives the item its default back. */
void component_put(struct nbt *stack, const char *id, struct nbt *value);
/* Returns a component to edit. It starts empty if the stack has none of that type. */
struct nbt *component_edit(struct nbt *stack, const char *id, enum nbt_type type);

item_function set_components, set_custom_data, set_name, set_lore, set_damage, set_enchantments,
	set_attributes, set_custom_model_data;
