/* Sorts the game's blocks into the few kinds of ground that a map tells apart. */
#pragma once

enum ground {
	GROUND_NONE,
	GROUND_WATER,
	GROUND_GRASS,
	GROUND_TREES,
	GROUND_SAND,
	GROUND_SNOW,
	GROUND_ROCK,
	GROUND_LAVA,
	GROUND_BUILT, /* every block that is of no other kind */
	GROUND_COUNT,
};

enum ground ground_of_block(const char *id);
