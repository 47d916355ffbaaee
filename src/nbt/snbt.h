/* NBT as text: as the mod writes it, and as the game prints and accepts it. */
#pragma once

#include "nbt/nbt.h"

enum snbt_grammar {
	SNBT_RECORDED, /* of any version, as in a fork; NaNd and Infinityf are numbers */
	SNBT_MODERN,   /* what a command takes from 1.21.5 */
	SNBT_LEGACY,   /* what it took before */
};

/* Parses all of `text` as one tag. An error ends with the place, as in "... at column 12". */
struct nbt *snbt_parse(const char *text, enum snbt_grammar grammar, GError **error);
/* The same for terminated text that may also hold NUL bytes, as a JSON string can. */
struct nbt *snbt_parse_sized(const char *text, size_t length, enum snbt_grammar grammar,
			     GError **error);

/* Reads the tag at *cursor, which moves past it. Columns count from where it started. */
struct nbt *snbt_read(const char **cursor, enum snbt_grammar grammar, GError **error);

enum snbt_style {
	SNBT_AS_GAME, /* keys are bare where they can be */
	SNBT_AS_MOD,  /* every key and string is in double quotes */
};

/* Appends one line, free of control bytes, that reads back as an equal tag with SNBT_RECORDED. */
void snbt_append(GString *out, const struct nbt *tag, enum snbt_style style);
/* Appends two compounds that share no key as if they were one. `b` may be NULL. */
void snbt_append_union(GString *out, const struct nbt *a, const struct nbt *b,
		       enum snbt_style style);
void snbt_append_string(GString *out, const char *text, enum snbt_style style);
/* Prints a tag with SNBT_AS_GAME. The caller frees the text. */
char *snbt_print(const struct nbt *tag);
