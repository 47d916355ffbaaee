/* Writes binary NBT. */
#pragma once

#include "nbt/nbt.h"

/*
 * Returns a root with an empty name, for the caller to unref. A mixed list is wrapped, as the game
 * does. No string or key may take more than 65,535 bytes.
 */
GByteArray *nbt_encode(const struct nbt *root);

/* Appends the low `width` bytes of a number, the most significant first. */
void bytes_append_number(GByteArray *out, uint64_t value, size_t width);
