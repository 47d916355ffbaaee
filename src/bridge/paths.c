#include "bridge/paths.h"

#include <string.h>
#include <sys/stat.h>

#define LONG_PATH_PREFIX "//?/"

static bool has_drive(const char *path)
{
	return g_ascii_isalpha(path[0]) && path[1] == ':';
}

bool path_is_windows(const char *path)
{
	return has_drive(path) || g_str_has_prefix(path, "\\\\");
}

bool path_is_absolute(const char *path)
{
	return *path == '/' || path_is_windows(path);
}

/* With `.` and `..` resolved. A Windows path gets forward slashes, and one in front: /F:/lab. */
static char *normal_path(const char *path, bool windows)
{
	g_autofree char *slashed = NULL;
	const char *start;

	if (!windows)
		return g_canonicalize_filename(path, NULL);
	start = slashed = g_strdelimit(g_utf8_make_valid(path, -1), "\\", '/');
	if (g_str_has_prefix(start, LONG_PATH_PREFIX))
		start += strlen(LONG_PATH_PREFIX);
	return g_canonicalize_filename(start, "/");
}

static bool same_text(const char *a, const char *b, bool windows)
{
	g_autofree char *first = windows ? g_utf8_strdown(a, -1) : g_strdup(a);
	g_autofree char *second = windows ? g_utf8_strdown(b, -1) : g_strdup(b);

	return strcmp(first, second) == 0;
}

bool path_spells(const char *named, const char *game_path)
{
	bool windows = path_is_windows(game_path) ||
		       (!path_is_absolute(game_path) && strchr(game_path, '\\'));
	g_autofree char *first = normal_path(named, windows);
	g_autofree char *second = normal_path(game_path, windows);

	return *named && same_text(first, second, windows);
}

bool path_same_file(const char *a, const char *b)
{
	struct stat first, second;

	return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
	       first.st_ino == second.st_ino;
}

bool path_map_check(const char *mapping, GError **error)
{
	const char *equals = strchr(mapping, '=');

	if (!equals || equals == mapping || !equals[1])
		return fail(error, ERROR_INPUT, "--map-path takes GAME_DIR=LOCAL_DIR, not '%s'",
			    mapping);
	if (!path_is_absolute(mapping) || (has_drive(mapping) && !strchr("\\/=", mapping[2])))
		return fail(error, ERROR_INPUT,
			    "--map-path needs the game's whole path before the '=', not '%s'; "
			    "quote it, or the shell drops its backslashes",
			    mapping);
	return true;
}

bool path_drives_are_mounted(void)
{
	return g_getenv("WSL_DISTRO_NAME") || g_getenv("WSL_INTEROP");
}

/* What follows `folder` in `path`, borrowed from it, or NULL. Both are normal. */
static const char *rest_after(const char *folder, const char *path, bool windows)
{
	if (strcmp(folder, "/") == 0)
		return path;
	for (const char *end = path + 1;; end++) {
		if (*end == '/' || !*end) {
			g_autofree char *head = g_strndup(path, end - path);

			if (same_text(head, folder, windows))
				return end;
		}
		if (!*end)
			return NULL;
	}
}

/* The shell leaves a tilde after the '=' as it is. */
static char *local_path(const char *folder, const char *rest)
{
	bool at_home = folder[0] == '~' && (!folder[1] || folder[1] == '/');
	g_autofree char *path = at_home ? g_build_filename(g_get_home_dir(), folder + 1, rest, NULL)
					: g_build_filename(folder, rest, NULL);

	return g_canonicalize_filename(path, NULL);
}

char *path_map_apply(char *const *map, const char *game_path)
{
	const char *local = NULL, *shortest = NULL;
	g_autofree char *path = NULL;
	bool windows;

	if (!game_path || !path_is_absolute(game_path))
		return NULL;
	windows = path_is_windows(game_path);
	path = normal_path(game_path, windows);
	for (; map && *map; map++) {
		const char *equals = strchr(*map, '=');
		g_autofree char *given = g_strndup(*map, equals - *map);
		g_autofree char *folder = normal_path(given, windows);
		const char *rest = rest_after(folder, path, windows);

		if (rest && path_is_windows(given) == windows && (!shortest || rest >= shortest)) {
			shortest = rest;
			local = equals + 1;
		}
	}
	if (local)
		return local_path(local, shortest);
	if (windows && has_drive(path + 1) && path_drives_are_mounted())
		return g_strdup_printf("/mnt/%c%s", g_ascii_tolower(path[1]), path + strlen("/F:"));
	return NULL;
}
