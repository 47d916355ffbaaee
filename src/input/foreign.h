/* Things that users take for a save, but that mcfork cannot read. */
#pragma once

#include "base/error.h"

#define FOREIGN_BEDROCK \
	"a Bedrock Edition world, and mcfork reads only Java Edition saves; " \
	"convert it first, for example with Chunker"
#define FOREIGN_LOOSE_REGIONS \
	"region files outside a save; put them in a folder called region, or give one of them"

/* What a file or folder is and what to do about it, as a constant text. NULL if it is not known. */
const char *foreign_describe(const char *path);

/* Whether it is a regular file that begins as a zip does. */
bool foreign_is_zip(const char *path);
