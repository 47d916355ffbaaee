/* How far from the origin the game lets a block or an entity be, in blocks. */
#pragma once

#define WORLD_HORIZONTAL_LIMIT 30000000
#define WORLD_VERTICAL_LIMIT 20000000
