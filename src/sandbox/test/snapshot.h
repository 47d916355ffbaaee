/* A sandbox's whole state as JSON, for snapshot steps and assertions. */
#pragma once

#include "sandbox/sandbox.h"

struct json_object;

/* For the caller to put. The same state always gives the same text. */
struct json_object *snapshot_of(struct sandbox *sandbox);

/* The same as a compound, for the caller to free. */
struct nbt *snapshot_nbt(struct sandbox *sandbox);
