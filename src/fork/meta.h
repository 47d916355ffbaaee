/* meta.json: what a fork claims about itself. */
#pragma once

#include "fork/table.h"

struct json_object;

void meta_from_json(struct fork_meta *meta, struct json_object *json);
void meta_copy(struct fork_meta *to, const struct fork_meta *from);
void meta_clear(struct fork_meta *meta);

/* Adds an issue for each claim that is malformed, or that the table or its hash contradicts. */
void meta_check(struct json_object *json, struct table *table, const char *order_hash);
