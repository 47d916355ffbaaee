/* How a tag looks in a text component that shows NBT without interpreting it. */
#pragma once

#include "registry/version.h"

/*
 * Returns a component for the caller to free. Before 26.1 it is the tag's SNBT, or a string without
 * quotes. From 26.1 it is in pieces, spaced as `data get` shows them, and coloured unless `plain`.
 */
struct nbt *tag_text(const struct nbt *tag, const struct version *version, bool plain);
