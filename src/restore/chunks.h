/* The stages that force-load the chunks of a restore, and say how to release them. */
#pragma once

#include "restore/machine.h"

/* Chunks are loaded first, since the game says "Summoned" even where the entity is lost. */
stage_fn stage_list_chunks, stage_force_chunks, stage_await_chunks, stage_release_advice;

void chunk_loader_free(struct chunk_loader *loader);

/* Whether an entity is in one of the window's chunks. They must have been force-loaded. */
bool chunks_hold(const struct restore *restore, const struct record *record);
