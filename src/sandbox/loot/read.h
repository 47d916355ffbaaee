/* Reads the members of a table or function, and asks the context what they refer to. */
#pragma once

#include "registry/registry.h"
#include "sandbox/loot/eval.h"

/* These three take any JSON, and NULL. */
json_object *member_of(json_object *object, const char *key);
size_t length_of(json_object *list);
json_object *item_at(json_object *list, size_t index);

/* Each reads a member that is required. Ids are interned. */
json_object *eval_need(struct loot_eval *eval, json_object *owner, const char *key);
const char *eval_string(struct loot_eval *eval, json_object *owner, const char *key);
const char *eval_id(struct loot_eval *eval, json_object *owner, const char *key);
const char *eval_item_id(struct loot_eval *eval, json_object *owner, const char *key);
const GPtrArray *eval_item_tag(struct loot_eval *eval, json_object *owner, const char *key);

/* Each returns the id, or NULL if it is NULL, malformed, or one that the game lacks. */
const char *eval_parse_id(struct loot_eval *eval, const char *text);
const char *eval_known(struct loot_eval *eval, enum registry registry, const char *id);

/* Each reads a member that may be absent. A choice is an index, which is 0 by default. */
json_object *eval_list(struct loot_eval *eval, json_object *owner, const char *key);
json_object *eval_object(struct loot_eval *eval, json_object *owner, const char *key);
int eval_choice(struct loot_eval *eval, json_object *owner, const char *key,
		const char *const *names);
bool eval_flag(json_object *owner, const char *key, bool fallback);
int32_t eval_int(struct loot_eval *eval, json_object *owner, const char *key, int32_t fallback);

/* Each evaluates a number provider. */
int32_t eval_whole(struct loot_eval *eval, json_object *provider);
float eval_real(struct loot_eval *eval, json_object *provider);
/* Returns a random number from 0 to bound - 1. */
int32_t eval_draw(struct loot_eval *eval, int32_t bound);
/* Tests the `conditions` of a pool, entry or function. One that cannot be told does not hold. */
bool eval_holds(struct loot_eval *eval, json_object *owner);
bool eval_item_matches(struct loot_eval *eval, json_object *predicate, const struct nbt *stack);
bool eval_since(const struct loot_eval *eval, const char *version);

/* Each gives NULL if the context has no such thing. The caller frees the block entity's NBT. */
struct entity *eval_entity(struct loot_eval *eval, json_object *name);
struct nbt *eval_block_entity(const struct loot_eval *eval);
const char *eval_block_property(const struct loot_eval *eval, const char *name);

/* Each returns a tag for the caller to free. Text is resolved if the function has an `entity`. */
struct nbt *eval_nbt(struct loot_eval *eval, json_object *json);
struct nbt *eval_text(struct loot_eval *eval, json_object *function, json_object *text);
