/* The game's NBT paths: Items[3].count, Items[].id, Items[{Slot:0b}], "a key".b{c:1},
 * {OnGround:1b}. */
#pragma once

#include "nbt/snbt.h"

/* All of `text`. Beyond the game's grammar, a key of * stands for every member. */
struct nbt_path *nbt_path_parse(const char *text, GError **error);
/* The path that starts at *cursor and ends at a space or the end. */
struct nbt_path *nbt_path_read(const char **cursor, enum snbt_grammar grammar, GError **error);
void nbt_path_free(struct nbt_path *path);

typedef struct nbt_path nbt_path_ptr;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(nbt_path_ptr, nbt_path_free)

const char *nbt_path_text(const struct nbt_path *path);

/* The tags that it selects, borrowed from `root`, in an array for the caller to unref. */
GPtrArray *nbt_path_select(const struct nbt_path *path, const struct nbt *root);

/* Removes what it selects, and returns how many tags that was. */
size_t nbt_path_remove(const struct nbt_path *path, struct nbt *root);

/* Each extends the text of a path by one step, so that nbt_path_parse reads it back. */
void nbt_path_append_key(GString *text, const char *key);
void nbt_path_append_index(GString *text, size_t index);
