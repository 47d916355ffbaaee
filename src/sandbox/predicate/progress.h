/* How far a player has come with an advancement. */
#pragma once

#include "sandbox/datapack/advancement_file.h"
#include "sandbox/sandbox.h"

/* Returns false if there is no such advancement or criterion. A NULL criterion means all. */
bool advancement_progress(struct sandbox *sandbox, const struct entity *player, const char *id,
			  const char *criterion, bool *done);

bool advancement_is_done(const struct advancement *advancement, const struct entity *player);
