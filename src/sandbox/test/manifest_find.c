#include "sandbox/test/manifest_find.h"

#include "base/text.h"

/* A link to a folder is not followed, so the search ends. */
static bool search(const char *folder, GPtrArray *found, GError **error)
{
	g_autoptr(GDir) dir = g_dir_open(folder, 0, error);

	for (const char *name; dir && (name = g_dir_read_name(dir));) {
		g_autofree char *path = g_build_filename(folder, name, NULL);

		if (*name == '.')
			continue;
		if (!g_file_test(path, G_FILE_TEST_IS_DIR)) {
			if (g_str_has_suffix(name, ".dps.json"))
				g_ptr_array_add(found, g_steal_pointer(&path));
		} else if (!g_file_test(path, G_FILE_TEST_IS_SYMLINK) &&
			   !search(path, found, error)) {
			return false;
		}
	}
	return dir != NULL;
}

GPtrArray *manifest_find(const char *path, GError **error)
{
	g_autoptr(GPtrArray) found = g_ptr_array_new_with_free_func(g_free);

	if (!g_file_test(path, G_FILE_TEST_IS_DIR))
		g_ptr_array_add(found, g_strdup(path));
	else if (!search(path, found, error))
		return NULL;
	if (!found->len) {
		fail(error, ERROR_INPUT, "%s: no manifests (*.dps.json) in this folder", path);
		return NULL;
	}
	g_ptr_array_sort(found, text_compare);
	return g_steal_pointer(&found);
}
