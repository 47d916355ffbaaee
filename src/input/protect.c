#include "input/protect.h"

#include <stdlib.h>
#include <string.h>

#include "anvil/level.h"
#include "base/file.h"
#include "base/folder.h"
#include "input/input.h"

/* Returns "fork", "save" or NULL. A lone meta.json must not protect a whole home folder. */
static const char *kind_of_folder(const char *dir)
{
	g_autoptr(save_t) save = save_new(dir);

	if (!g_file_test(dir, G_FILE_TEST_IS_DIR))
		return NULL;
	if (folder_has(dir, FORK_META_FILE) && folder_has(dir, FORK_ENTITIES_FILE))
		return "fork";
	if (folder_has(dir, LEVEL_FILE) &&
	    (folder_has(dir, "region") || folder_has(dir, "dimensions") ||
	     folder_has(dir, "session.lock")))
		return "save";
	return save_has_files(save) ? "save" : NULL;
}

/* `resolved` is absolute and has no links. `path` is what the user wrote. */
static bool check_ancestors(const char *resolved, const char *path, GError **error)
{
	g_autofree char *parent = g_path_get_dirname(resolved);
	const char *kind;

	if (!g_str_equal(parent, resolved) && !check_ancestors(parent, path, error))
		return false;
	kind = kind_of_folder(resolved);
	return !kind || fail(error, ERROR_INPUT, "%s: %s is a %s, and nothing is written into one",
			     path, resolved, kind);
}

bool protect_check_path(const char *path, GError **error)
{
	g_auto(GStrv) names = g_strsplit(path, "/", -1);
	g_autofree char *resolved = realpath(g_path_is_absolute(path) ? "/" : ".", NULL);

	if (!resolved || strlen(path) >= PATH_MAX)
		return fail(error, ERROR_INPUT, "%s: cannot tell where this path leads", path);
	for (char **name = names; *name; name++) {
		g_autofree char *next = g_canonicalize_filename(**name ? *name : ".", resolved);
		char *real = realpath(next, NULL);
		bool replaced = !name[1] && g_file_test(next, G_FILE_TEST_IS_SYMLINK);

		/* A missing folder would be made here, and a file would replace a link. */
		if ((!real || replaced) && !check_ancestors(resolved, path, error)) {
			free(real);
			return false;
		}
		g_free(resolved);
		resolved = real ?: g_steal_pointer(&next);
	}
	return check_ancestors(resolved, path, error);
}

static bool has_input_suffix(const char *path)
{
	static const char *const suffixes[] = {".json", ".jsonl", ".mcfunction", ".mcmeta", ".zip",
					       ".nbt",	".snbt",  ".dat",	 ".mca",    ".mcc"};
	g_autofree char *lower = g_ascii_strdown(path, -1);

	for (size_t i = 0; i < G_N_ELEMENTS(suffixes); i++)
		if (g_str_has_suffix(lower, suffixes[i]))
			return true;
	return false;
}

static bool is_earlier_report(const char *path, const char *signature)
{
	g_auto(file_t) file = {.fd = -1};
	g_autofree char *start = g_malloc0(strlen(signature) + 1);

	return file_open(&file, g_strdup(path), NULL) &&
	       (file.status.st_size == 0 || (file_read(&file, 0, strlen(signature), start, NULL) &&
					     g_str_equal(start, signature)));
}

bool protect_check_report(const char *path, const char *const *inputs, const char *signature,
			  GError **error)
{
	g_autofree char *real = realpath(path, NULL);

	if (!protect_check_path(path, error))
		return false;
	if (!real)
		return true;
	if (!g_file_test(real, G_FILE_TEST_IS_REGULAR))
		return fail(error, ERROR_INPUT, "%s: not a regular file", path);
	for (; inputs && *inputs; inputs++) {
		g_autofree char *input = realpath(*inputs, NULL);

		if (g_strcmp0(input, real) == 0)
			return fail(error, ERROR_INPUT, "%s is an input, which is never replaced",
				    path);
	}
	if ((has_input_suffix(path) || has_input_suffix(real)) &&
	    !is_earlier_report(real, signature))
		return fail(error, ERROR_INPUT,
			    "%s is no earlier report and may be an input, so it is not replaced",
			    path);
	return true;
}
