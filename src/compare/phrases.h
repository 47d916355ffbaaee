/*
 * NBT changes in a few words each: "Health 10 → 3", "slot 0: elytra ×1 → empty". They serve any two
 * trees, be they entities or block entities. The text is UTF-8, and may hold controls from a file.
 */
#pragma once

#include "nbt/diff.h"

struct phrase {
	char *text;
	char *path;    /* what it is about, as --ignore takes it; NULL if that is no NBT path */
	size_t shared; /* how many entities changed in this way; 0 if that is not known */
};

/* An empty array of struct phrase, for the caller to unref. */
GArray *phrases_new(void);

/* Appends a phrase. `path` may be NULL. */
void phrases_add(GArray *phrases, const char *path, size_t shared, const char *format, ...)
	G_GNUC_PRINTF(4, 5);

/*
 * Appends the phrase for a difference that nbt_diff reports. The differences within one item stack
 * or one vector share a phrase, so they must be added in the order of their reports.
 */
void phrases_add_change(GArray *phrases, const struct nbt_pair *pair, size_t shared);

/* The phrases for all that differs between two trees, in order. `options` may be NULL. */
GArray *phrases_between(const struct nbt *a, const struct nbt *b,
			const struct nbt_diff_options *options);

/* Puts the rarest first, and what changes in every tick of play after the rest. */
void phrases_sort(GArray *phrases);

/* For g_free: the first `most` (0 for all) with commas between, and then as in ", +3 more". */
char *phrases_join(const GArray *phrases, size_t most);

/* For g_free: "elytra ×1", or NULL if the tag is no item stack. */
char *phrase_of_stack(const struct nbt *tag);

/* For g_free: "moved 1.6". */
char *phrase_of_move(double distance);

/* For g_free: "0 0.1 0 → 0 0.25 0", with as few decimals as tell the two apart. */
char *phrase_of_vectors(const double *a, const double *b, size_t axes);

/*
 * How common a change counts as, when `shared` entities have it at this path, which may be NULL.
 * Health counts a tenth, since a wound says more than the Fire or the Air that came with it.
 * So do Inventory and EnderItems, which say most about a player.
 */
size_t phrase_commonness(const char *path, size_t shared);

/* Whether the game changes this path of an entity in the course of any tick, as with Motion. */
bool phrase_path_is_routine(const char *path);
