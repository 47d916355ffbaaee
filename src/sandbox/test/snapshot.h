/* A sandbox's whole state as JSON, for snapshot steps and assertions. */
#pragma once

#include "sandbox/sandbox.h"

struct json_object;

/* The caller puts the result. The same state always gives the same text. */
struct json_object *snapshot_of(struct sandbox *sandbox);

/* Returns the same state as an NBT compound, for the caller to free. */
struct nbt *snapshot_nbt(struct sandbox *sandbox);
/* The same, without the outputs and the events, which only say what happened. */
struct nbt *snapshot_state(struct sandbox *sandbox);

/*
 * Lists what differs between two states, for the caller to free. Each item has `path` (a JSON
 * pointer), `kind` (added, removed or changed), `before`, `after`, and all of those as `text`.
 */
struct nbt *snapshot_diff(const struct nbt *before, const struct nbt *after);
