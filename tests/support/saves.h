/* Region files for tests, written from SNBT. Each function fails the test if it cannot work. */
#pragma once

#include "anvil/chunk.h"
#include "nbt/encode.h"
#include "tests/support/scratch.h"

#define EXTERNAL_FILE 0x80 /* added to a compression */

GByteArray *saves_compress(unsigned compression, const GByteArray *plain);

/*
 * Adds a chunk to its region file in `dir`, or replaces it, and leaves the file unpadded. The
 * second takes bytes as they are to be stored.
 */
void saves_put(const char *dir, int x, int z, unsigned compression, const char *snbt);
void saves_put_stored(const char *dir, int x, int z, unsigned compression,
		      const GByteArray *stored);

/* For g_free: cells as the SNBT of a long array. */
char *saves_pack(const uint16_t indexes[BLOCKS_PER_SECTION], unsigned bits, bool spanning);

/*
 * For g_free: a chunk of 1.21 whose section 4 has this palette, with the first entry everywhere but
 * in cell 1 (at 1 64 0), which has the second. `more` is further members, or "".
 */
char *saves_chunk(const char *palette, const char *more);

#define AIR_AND(block) "[{Name:'minecraft:air'}," block "]"

/* The two together, with zlib, in SAVE/region. */
void saves_put_chunk(const char *save, int x, int z, const char *palette, const char *more);
