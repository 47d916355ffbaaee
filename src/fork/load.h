/* Reads entities.jsonl on every core. */
#pragma once

#include "fork/table.h"

/* Fills an empty table, checks each line and the order, and hashes. Progress is in bytes. */
bool load_entities(const struct file *source, struct table *table,
		   char order_hash[FORK_HASH_LENGTH + 1], struct task *task, GError **error);
