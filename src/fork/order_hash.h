/* orderHash: the first 16 hex digits of SHA-256 over the uuids joined with ":". */
#pragma once

#include "fork/fork.h"

struct order_hash *order_hash_new(void);
void order_hash_free(struct order_hash *hash);

/* Adds one uuid, or several that are already joined. */
void order_hash_add(struct order_hash *hash, const char *uuids, size_t length);

/* Nothing may be added afterwards. */
void order_hash_finish(struct order_hash *hash, char text[FORK_HASH_LENGTH + 1]);
