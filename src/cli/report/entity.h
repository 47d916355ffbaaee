/* An entity, a block or a tree of NBT, as `find` and `show` print it. */
#pragma once

#include "base/json.h"
#include "fork/fork.h"
#include "nbt/nbt.h"

/* For g_free: the position with every digit, or "-" if the record has none. */
char *report_entity_position(const struct fork *fork, uint32_t index);

/* The caller puts the result: {index, uuid, type, pos, name} */
json_object *report_entity_json(const struct fork *fork, uint32_t index);

/* Prints what the record says of the entity, and then its NBT, which may be NULL, as a tree. */
void report_entity_tree(const struct fork *fork, uint32_t index, const struct nbt *nbt);

/* Prints the members of a compound, a line each where they fit, and otherwise as a tree. */
void report_tree(const struct nbt *compound, int indent);

/* A block in the form of report_entity_json, with no index or uuid, and with its dimension. */
json_object *report_block_json(const char *type, const int32_t pos[3], const char *name,
			       const char *dimension);

/* Warns if the fork has issues, since a search then may miss records. */
void report_search_issues(const struct fork *fork);
