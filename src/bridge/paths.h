/* Paths on the game's machine, which may run Windows, and where they lie on this one. */
#pragma once

#include "base/error.h"

bool path_is_windows(const char *path);
/* On either kind of machine. */
bool path_is_absolute(const char *path);

/* Whether `named` spells the game's path, by text alone: `.` and `..`, and on Windows any case. */
bool path_spells(const char *named, const char *game_path);

/* Whether two paths on this machine lead to one thing that exists. */
bool path_same_file(const char *a, const char *b);

/* False, with the reason, unless it has the form GAME_DIR=LOCAL_DIR. */
bool path_map_check(const char *mapping, GError **error);

/* Whether Windows drives are under /mnt, as they are in WSL. */
bool path_drives_are_mounted(void);

/*
 * The local path, for the caller to free, by the longest GAME_DIR in `map` that holds it, or else
 * by its drive letter. NULL if neither applies. `map` and `game_path` may be NULL.
 */
char *path_map_apply(char *const *map, const char *game_path);
