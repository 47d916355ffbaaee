/* The name, help, kind and field of each flag. Private to this folder. */
#pragma once

#include "options/flags.h"

/* The kind of a flag decides how it is parsed, and the type of its field. */
enum flag_kind {
	SWITCH,	  /* bool */
	COUNT,	  /* size_t */
	PORT,	  /* size_t */
	ANY_PORT, /* size_t; it may be 0 */
	AMOUNT,	  /* double, 0 or more */
	TEXT,	  /* const char * */
	PATHS,	  /* char **, of NBT paths; every repeat counts */
	MAPPINGS, /* char **, of GAME_DIR=LOCAL_DIR; every repeat counts */
	PAIRING,  /* bool: by index */
	QUERY,	  /* const char *, a selector or other query */
	TEXTS,	  /* char **; every repeat counts */
	WHEN,	  /* const char *: auto, always or never */
	BLOCK,	  /* int32_t[3] */
	CHUNKS,	  /* GArray *; every repeat counts */
};

struct flag {
	struct flag_help help;
	enum flag_kind kind;
	size_t offset, size; /* of its field in struct flags */
};

extern const struct flag flag_table[FLAG_COUNT];
