/* Private to this folder: what a fork owns behind its public fields. */
#pragma once

#include "fork/index.h"

struct fork_store {
	struct table table;
	struct uuid_index index;
	struct file entities;
	char *meta_path;
	struct stat meta_status;
	temp_folder *copy; /* may be NULL */
};

struct fork_store *store_new(void);
void store_free(struct fork_store *store);

/* Points the fork's records, types and issues at those of its table. */
void store_publish(struct fork *fork);

/* The entities.jsonl that holds the fork's NBT. A selection reads that of its whole. */
const struct file *store_file(const struct fork *fork);
