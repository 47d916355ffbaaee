/* The part of a report, as text and as JSON, that is about blocks and chunks. */
#pragma once

#include "base/json.h"
#include "compare/blocks.h"

/* From "chunks:" to "blocks: MATCH". It fails as report_nbt can. */
bool report_blocks(const struct block_comparison *blocks, size_t top, struct task *task,
		   GError **error);

/* A line for each chunk, through `say` or its like. On a terminal a flood is cut, with a count. */
void report_damage(const struct damage *damage,
		   void (*print)(const char *format, ...) G_GNUC_PRINTF(1, 2));

/* A line for each piece of world data that was not read. */
void report_unread(const GPtrArray *unread,
		   void (*print)(const char *format, ...) G_GNUC_PRINTF(1, 2));

/* Adds `damagedChunks` and `damaged`. */
void report_damage_json(json_object *report, const struct damage *damage);

/* Prints the member `blocks` of the report that is open. */
bool report_blocks_json(const struct block_comparison *blocks, struct task *task, GError **error);

/* The `top` largest sites, each with what changed there. `entities` may be NULL. */
bool report_sites(const struct block_comparison *blocks, const struct comparison *entities,
		  size_t top, struct task *task, GError **error);
