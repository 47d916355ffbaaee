/* What the commands on entities share. */
#pragma once

#include "sandbox/command/call.h"

/* For a reply: the only one's name, or "3 entities". It lasts as long as *text, which owns it. */
const char *targets_name(const GPtrArray *targets, char **text);
/* The same for one entity. */
const char *target_name(const struct entity *entity, char **text);

/* As call_entities, but an executor who is no player is a soft failure too. */
GPtrArray *targets_players(struct call *call, const char *name, GError **error);

/* Whether the game lets an entity be put there. */
bool position_is_valid(const double pos[3]);
