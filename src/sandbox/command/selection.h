/* Finds the entities and the score holders that a command's arguments select. */
#pragma once

#include "sandbox/command/call.h"

/*
 * The entities that an argument selects, or with no such argument the executor; for the caller to
 * unref. If there are none, the call has already failed softly. NULL on a hard error.
 */
GPtrArray *call_entities(struct call *call, const char *name, GError **error);
/* For an argument of one: *entity is NULL after a soft failure. False on a hard error. */
bool call_entity(struct call *call, const char *name, struct entity **entity, GError **error);
/* The same for a selector from elsewhere, such as a text component. It leaves the outcome alone. */
GPtrArray *call_select(const struct call *call, const struct selector *selector, GError **error);
/* Score holders' names, as call_entities gives entities. They last as long as the array. */
GPtrArray *call_holders(struct call *call, const char *name, GError **error);

/* As call_entities, but an executor who is no player is a soft failure too. */
GPtrArray *call_players(struct call *call, const char *name, GError **error);
