/* What a bare word of SNBT is worth as a number. Private to this folder. */
#pragma once

#include "nbt/snbt.h"

/*
 * The number from `word` up to `end`, where the word stops; an integer with no suffix is of type
 * `plain`. An NBT_END if it is no number in that grammar, and *problem then says why.
 */
struct nbt numeral_parse(const char *word, const char *end, enum snbt_grammar grammar,
			 enum nbt_type plain, const char **problem);
