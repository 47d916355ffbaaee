/* Tags for tests: written out, or random. */
#pragma once

#include "nbt/diff.h"
#include "tests/support/scratch.h"

/* Each fails the test on an error. */
struct nbt *tree_from(const char *snbt);
struct nbt_path *tree_path(const char *text);
void assert_tree(const struct nbt *tag, const char *printed);

/* `inner` inside `depth` of `opening` and `closing`. For g_free. */
char *tree_nested(const char *opening, const char *inner, const char *closing, size_t depth);

/* Of any type, with awkward keys, strings and numbers. Keys are few, so two trees overlap. */
struct nbt *tree_random(GRand *random, unsigned depth);
struct nbt *tree_random_compound(GRand *random, unsigned depth);
