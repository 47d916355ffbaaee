/* What the game notes down when a player acts: statistics, and an interaction entity's clicks. */
#pragma once

#include "sandbox/advancement/event.h"

enum event_note {
	NOTE_NOTHING,
	NOTE_USED,
	NOTE_PLACED,
	NOTE_MINED,
	NOTE_CRAFTED,
	NOTE_PICKED_UP,
	NOTE_DROPPED,
	NOTE_JUMP,
	NOTE_INTERACTION,
	NOTE_ATTACK,
	NOTE_HURT,
	NOTE_KILL,
	NOTE_KILLED,
};

/* `target` may be NULL. */
void event_record(struct world *world, enum event_note note, struct entity *player,
		  const struct player_event *event, struct entity *target);
