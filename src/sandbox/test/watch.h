/*
 * A watch finds the line that last changed a score, a path in a storage, or a block. A sandbox is
 * deterministic, so a test whose assertion failed is run once more with a watch, and a test that
 * passes pays nothing.
 */
#pragma once

#include "sandbox/sandbox.h"
#include "sandbox/world/blocks.h"

/* A watch that has spent this long on comparing a large value gives up, and says so. */
#define WATCH_SECONDS 2

/* Each copies its arguments, but for ids. A NULL or empty `path` is the whole storage. */
struct watch *watch_score(const char *holder, const char *objective);
struct watch *watch_storage(const char *id, const char *path);
/* Watches what a path with filters tests: with a.b{c:1} that is a.b.c, whatever its value. */
struct watch *watch_storage_match(const char *id, const char *path);
struct watch *watch_block(struct cell_pos cell);
void watch_free(struct watch *watch); /* takes NULL */
DEFINE_AUTOPTR(watch, watch_free)

/* Starts watching, once. The watch must outlive the sandbox's last command. */
void watch_start(struct watch *watch, struct sandbox *sandbox);

/* Appends "; last changed by ..." or the like to a message, which it takes over and returns. */
char *watch_explain(struct watch *watch, const struct sandbox *sandbox, char *message);
