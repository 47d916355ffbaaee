/* A display entity's `transformation`, which the game keeps in parts however it was written. */
#pragma once

#include "nbt/nbt.h"

/*
 * Rewrites the transformation in a display's NBT: a matrix of 16 numbers becomes a translation, two
 * rotations and a scale, and an axis with an angle becomes a quaternion. Anything else is kept.
 */
void transformation_split(struct nbt *data);
