/* The record of player events in world->events, under the names that manifests use. */
#pragma once

#include "sandbox/advancement/event.h"

/* Past this many events the whole log is dropped, so that no test relies on a part of it. */
#define EVENT_LOG_LIMIT 100000

/* Adds to a list that an event completed a criterion. */
void event_log_completion(struct nbt *completed, const char *advancement, const char *criterion);

/* Takes over `completed`. */
void event_log_add(struct world *world, const struct entity *player,
		   const struct player_event *event, struct nbt *completed, bool success);

/*
 * The dimension that a position means when it is written with none. That is the overworld, unless
 * the last event there named none either, and so took place in its player's.
 */
const char *event_log_dimension(const struct world *world, const int32_t pos[3]);
