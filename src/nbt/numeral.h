/* SNBT's rules for numbers: suffixes, bases, underscores and ranges. Private to this folder. */
#pragma once

#include "nbt/snbt.h"

/*
 * Reads the word from `word` to `end`. An integer with no suffix gets the type `plain`. If the word
 * is no number in that grammar, the result is an NBT_END, and *problem says why.
 */
struct nbt numeral_parse(const char *word, const char *end, enum snbt_grammar grammar,
			 enum nbt_type plain, const char **problem);
