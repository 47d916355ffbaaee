#include "base/folder.h"

#include <ftw.h>
#include <stdio.h>

#define OPEN_FOLDERS 16

temp_folder *temp_folder_new(const char *purpose, GError **error)
{
	g_autofree char *pattern = g_strdup_printf("mcfork-%s-XXXXXX", purpose);

	return g_dir_make_tmp(pattern, error);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
	(void)status, (void)kind, (void)walk;
	return remove(path);
}

void temp_folder_free(temp_folder *folder)
{
	nftw(folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
	g_free(folder);
}

bool folder_has(const char *dir, const char *name)
{
	g_autofree char *path = g_build_filename(dir, name, NULL);

	return g_file_test(path, G_FILE_TEST_EXISTS);
}
