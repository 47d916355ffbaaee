/* What a folder has in it, and temporary folders. */
#pragma once

#include "base/error.h"

/* Whether a file or a folder of this name is in `dir`. */
bool folder_has(const char *dir, const char *name);

/* The path of a new, empty folder. Freeing it deletes the folder and its contents. */
typedef char temp_folder;

temp_folder *temp_folder_new(const char *purpose, GError **error);
void temp_folder_free(temp_folder *folder);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(temp_folder, temp_folder_free)
