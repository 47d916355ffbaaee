#include "sandbox/datapack/archive.h"

#include "base/text.h"

#include <string.h>
#include <sys/stat.h>
#include <zip.h>

struct archive {
	char *path;
	zip_t *zip; /* NULL for a folder */
};

G_DEFINE_AUTOPTR_CLEANUP_FUNC(zip_file_t, zip_fclose)

static zip_t *open_zip(const char *path, GError **error)
{
	int code;
	zip_t *zip = zip_open(path, ZIP_RDONLY, &code);
	zip_error_t problem;

	if (zip)
		return zip;
	zip_error_init_with_code(&problem, code);
	fail(error, ERROR_INPUT, "%s: neither a folder nor a readable zip file (%s)", path,
	     zip_error_strerror(&problem));
	zip_error_fini(&problem);
	return NULL;
}

struct archive *archive_open(const char *path, GError **error)
{
	struct archive archive = {0};
	struct stat status;

	if (stat(path, &status) != 0) {
		fail_errno(error, path);
		return NULL;
	}
	if (!S_ISDIR(status.st_mode) && !(archive.zip = open_zip(path, error)))
		return NULL;
	archive.path = g_strdup(path);
	return g_memdup2(&archive, sizeof(archive));
}

void archive_free(struct archive *archive)
{
	if (archive->zip)
		zip_discard(archive->zip);
	g_free(archive->path);
	g_free(archive);
}

char *archive_path(const struct archive *archive, const char *name)
{
	return g_build_filename(archive->path, name, NULL);
}

static bool is_plain(const char *name)
{
	g_autofree char *enclosed = g_strconcat("/", name, "/", NULL);

	return !strstr(enclosed, "/../") && !strstr(enclosed, "/./") && !strstr(enclosed, "//");
}

bool archive_has(const struct archive *archive, const char *name)
{
	g_autofree char *path = archive_path(archive, name);

	if (!is_plain(name))
		return false;
	return archive->zip ? zip_name_locate(archive->zip, name, 0) >= 0
			    : g_file_test(path, G_FILE_TEST_IS_REGULAR);
}

static bool fits(uint64_t size, const char *path, GError **error)
{
	return size <= ARCHIVE_FILE_LIMIT ||
	       fail(error, ERROR_LIMIT, "%s: larger than the limit of 16 MiB", path);
}

static bool read_file(const char *path, char **text, size_t *length, GError **error)
{
	g_autoptr(GError) problem = NULL;
	struct stat status;

	if (stat(path, &status) != 0)
		return fail_errno(error, path);
	return fits(status.st_size, path, error) &&
	       (g_file_get_contents(path, text, length, &problem) ||
		fail(error, ERROR_INPUT, "%s", problem->message));
}

static bool read_entry(zip_t *zip, const char *name, const char *path, char **text, size_t *length,
		       GError **error)
{
	g_autoptr(zip_file_t) file = zip_fopen(zip, name, 0);
	g_autofree char *bytes = NULL;
	zip_stat_t status;
	char beyond;

	if (!file || zip_stat(zip, name, 0, &status) != 0)
		return fail(error, ERROR_INPUT, "%s: %s", path, zip_strerror(zip));
	if (!fits(status.size, path, error))
		return false;
	bytes = g_malloc0(status.size + 1);
	/* libzip holds the checksum against the data only on reading past its end. */
	if (zip_fread(file, bytes, status.size) != (zip_int64_t)status.size ||
	    zip_fread(file, &beyond, 1) != 0)
		return fail(error, ERROR_INPUT, "%s: the zip entry is damaged", path);
	*text = g_steal_pointer(&bytes);
	*length = status.size;
	return true;
}

char *archive_read(const struct archive *archive, const char *name, size_t *length, GError **error)
{
	g_autofree char *path = archive_path(archive, name);
	char *text = NULL;

	if (archive->zip)
		read_entry(archive->zip, name, path, &text, length, error);
	else
		read_file(path, &text, length, error);
	return text;
}

/* A walk remembers the folders that it is inside, so that a link cannot make it loop. */
struct trail {
	struct stat status;
	const struct trail *outer;
};

static void list_tree(const char *path, size_t skip, const struct trail *outer, GPtrArray *names)
{
	struct trail here = {.outer = outer};
	g_autoptr(GDir) dir = NULL;
	const char *entry;

	if (stat(path, &here.status) != 0)
		return;
	if (S_ISREG(here.status.st_mode)) {
		g_ptr_array_add(names, g_strdup(path + skip));
		return;
	}
	for (; outer; outer = outer->outer)
		if (outer->status.st_dev == here.status.st_dev &&
		    outer->status.st_ino == here.status.st_ino)
			return;
	dir = g_dir_open(path, 0, NULL);
	while (dir && (entry = g_dir_read_name(dir))) {
		g_autofree char *inner = g_strconcat(path, "/", entry, NULL);

		list_tree(inner, skip, &here, names);
	}
}

static void list_folder(const char *root, const char *kind, GPtrArray *names)
{
	g_autoptr(GDir) dir = g_dir_open(root, 0, NULL);
	const char *space;

	while (dir && (space = g_dir_read_name(dir))) {
		g_autofree char *path = g_strjoin("/", root, space, kind, NULL);

		if (g_file_test(path, G_FILE_TEST_IS_DIR))
			list_tree(path, strlen(root) + 1, NULL, names);
	}
}

/* Returns what follows "FOLDER/" in a name, or NULL if the file is elsewhere. */
static const char *inside(const char *name, const char *folder)
{
	size_t length = strlen(folder);

	return name && g_str_has_prefix(name, folder) && name[length] == '/' ? name + length + 1
									     : NULL;
}

static void list_zip(zip_t *zip, const char *folder, const char *kind, GPtrArray *names)
{
	for (zip_int64_t i = 0; i < zip_get_num_entries(zip, 0); i++) {
		const char *name = inside(zip_get_name(zip, i, 0), folder);
		const char *slash = name ? strchr(name, '/') : NULL;

		if (slash && inside(slash + 1, kind) && is_plain(name))
			g_ptr_array_add(names, g_strdup(name));
	}
}

GPtrArray *archive_list(const struct archive *archive, const char *folder, const char *kind)
{
	g_autofree char *root = archive_path(archive, folder);
	GPtrArray *names = g_ptr_array_new_with_free_func(g_free);

	if (archive->zip)
		list_zip(archive->zip, folder, kind, names);
	else
		list_folder(root, kind, names);
	g_ptr_array_sort(names, text_compare);
	return names;
}
