/* A sandbox's whole state as JSON, for snapshot steps and assertions. */
#pragma once

#include "sandbox/sandbox.h"

struct json_object;

/* The caller puts the result. The same state always gives the same text. */
struct json_object *snapshot_of(struct sandbox *sandbox);

/* Returns the same state as an NBT compound, for the caller to free. */
struct nbt *snapshot_nbt(struct sandbox *sandbox);
