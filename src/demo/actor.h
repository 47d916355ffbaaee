/* An entity of the demo's scene, and its NBT as the mod would write it. */
#pragma once

#include "base/uuid.h"

#define ACTOR_SLOTS 5

enum species {
	ARMOR_STAND,
	BOAT,
	CHEST_MINECART,
	CHICKEN,
	COW,
	HOPPER_MINECART,
	ITEM,
	MINECART,
	SHEEP,
	SULFUR_CUBE,
	VILLAGER,
};

struct actor {
	enum species species;
	struct uuid uuid;
	double pos[3], vel[3];
	float yaw;
	float damage;		 /* taken off its full health */
	int variant;		 /* 0 or more; picks a colour, a trade or an item */
	int counts[ACTOR_SLOTS]; /* of the stacks it holds */
	const char *name, *tag;	 /* NULL for none; written between quotes as they are */
	bool rides;		 /* on the actor before it in tick order */
};

const char *actor_type(const struct actor *actor);

/* For the caller to free. `rider` may be NULL. */
char *actor_nbt(const struct actor *actor, const struct actor *rider);
