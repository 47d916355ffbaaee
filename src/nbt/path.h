/* The game's NBT paths, such as Items[3].count, Items[].id, Items[{Slot:0b}] and "a key".b{c:1}. */
#pragma once

#include "nbt/snbt.h"

/* Parses all of `text`. Beyond the game's grammar, a key of * stands for every member. */
struct nbt_path *nbt_path_parse(const char *text, GError **error);
/* Reads the path that starts at *cursor and ends at a space or the end. */
struct nbt_path *nbt_path_read(const char **cursor, enum snbt_grammar grammar, GError **error);
void nbt_path_free(struct nbt_path *path);
DEFINE_AUTOPTR(nbt_path, nbt_path_free)

const char *nbt_path_text(const struct nbt_path *path);

/* Makes the path's filters select as nbt_matches_by_value does. */
void nbt_path_filter_by_value(struct nbt_path *path);

/* The tags that it selects, borrowed from `root`, in an array for the caller to unref. */
GPtrArray *nbt_path_select(const struct nbt_path *path, const struct nbt *root);

/* The same, but finding nothing is an error that names the step that failed. */
GPtrArray *nbt_path_require(const struct nbt_path *path, const struct nbt *root, GError **error);

/* Removes what it selects, and returns how many tags that was. */
size_t nbt_path_remove(const struct nbt_path *path, struct nbt *root);

/*
 * The operations of `data modify`. Each creates missing parents, copies what it is given (which may
 * lie inside `root`), and counts in *changed the tags that now differ. As in the game, a failure or
 * a count of 0 may leave part of the work behind, so edit a copy. Too deep a result is ERROR_LIMIT.
 * A path that was read as SNBT_LEGACY puts no item into a list of another type.
 */
bool nbt_path_set(const struct nbt_path *path, struct nbt *root, const struct nbt *value,
		  size_t *changed, GError **error);

#define NBT_PREPEND 0
#define NBT_APPEND (-1)

/* `values` is of struct nbt, as from nbt_path_select. A negative index counts from the end. */
bool nbt_path_insert(const struct nbt_path *path, struct nbt *root, int index,
		     const GPtrArray *values, size_t *changed, GError **error);
bool nbt_path_merge(const struct nbt_path *path, struct nbt *root, const GPtrArray *values,
		    size_t *changed, GError **error);

/* For g_free: the path of the first NaN, infinity or empty key, which no command can carry. */
char *nbt_find_unsendable(const struct nbt *tag);

/* Each extends the text of a path by one step, so that nbt_path_parse reads it back. */
void nbt_path_append_key(GString *text, const char *key);
void nbt_path_append_index(GString *text, size_t index);

/* Returns about how many places a change through the path can reach, and at least 1. */
size_t nbt_path_reach(const struct nbt_path *path, const struct nbt *root);
