/* Sending the records, one summon a step. */
#pragma once

#include "restore/machine.h"

/* Sends the next record's summon and the mounts that follow it, and then passes it or stalls. */
void summon_next(struct restore *restore, struct task *task);

/* Moves past the carried riders that come next. After the last record, verifying begins. */
void summon_advance_riders(struct restore *restore);

/* Moves past the next record, and its riders. */
void summon_advance(struct restore *restore);

/* Whether a snapshot can show this record: it needs its uuid, which travels in its nbt. */
bool summon_is_traceable(const struct restore *restore, size_t index);

/* Whether the world had this rider on its vehicle before anything was sent. */
bool summon_found_mounted(const struct restore *restore, const struct mount *mount);

/* Whether a command of the window brings an entity with this record's uuid. */
bool summon_brings(const struct restore *restore, size_t index);
