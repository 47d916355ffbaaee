#include "ui/session/listed_saves.h"

#include <sys/stat.h>
#include <zip.h>

#include "anvil/level.h"
#include "input/server.h"

#define ZIPPED_LEVEL_LIMIT (16 << 20) /* a larger level.dat is not read for the list */

G_DEFINE_AUTOPTR_CLEANUP_FUNC(zip_t, zip_discard)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(zip_file_t, zip_fclose)

/* Returns NULL for anything but a regular file that is named like a zip and is one. */
static zip_t *open_zip(const char *path)
{
	g_autofree char *lower = g_ascii_strdown(path, -1);

	if (!g_str_has_suffix(lower, ".zip") || !g_file_test(path, G_FILE_TEST_IS_REGULAR))
		return NULL;
	return zip_open(path, ZIP_RDONLY, NULL);
}

/* Returns the index of the entry with the shortest name that has this ending, or -1. */
static zip_int64_t find_entry(zip_t *zip, const char *ending)
{
	zip_int64_t found = -1;
	size_t shortest = SIZE_MAX;

	for (zip_int64_t i = 0; i < zip_get_num_entries(zip, 0); i++) {
		const char *name = zip_get_name(zip, i, ZIP_FL_ENC_RAW);

		if (name && g_str_has_suffix(name, ending) && strlen(name) < shortest) {
			shortest = strlen(name);
			found = i;
		}
	}
	return found;
}

static bool holds(const char *dir, const char *name, GFileTest kind)
{
	g_autofree char *path = g_build_filename(dir, name, NULL);

	return g_file_test(path, kind);
}

/* For g_free: the folder of a server's save, or NULL if `dir` is no server or has no save yet. */
static char *save_of_server(const char *dir)
{
	g_autofree char *name = server_level_name(dir);
	g_autofree char *save = name ? g_build_filename(dir, name, NULL) : NULL;

	return save && holds(save, LEVEL_FILE, G_FILE_TEST_IS_REGULAR) ? g_steal_pointer(&save)
								       : NULL;
}

/* Bukkit keeps the Nether and the End in folders beside the overworld's. */
static bool is_part_of_server(const char *dir)
{
	g_autofree char *parent = g_path_get_dirname(dir);
	g_autofree char *save = save_of_server(parent);
	const char *const endings[] = {"", "_nether", "_the_end", NULL};

	return save && g_str_has_prefix(dir, save) && g_strv_contains(endings, dir + strlen(save));
}

static bool is_save(const char *path)
{
	g_autoptr(zip_t) zip = open_zip(path);

	if (zip)
		return find_entry(zip, LEVEL_FILE) >= 0 || find_entry(zip, ".mca") >= 0;
	return holds(path, LEVEL_FILE, G_FILE_TEST_IS_REGULAR) ||
	       holds(path, "region", G_FILE_TEST_IS_DIR);
}

enum catalog_save listed_save_kind(const char *path)
{
	g_autofree char *served = save_of_server(path);

	if (served)
		return CATALOG_SERVER;
	if (!is_save(path))
		return CATALOG_NO_SAVE;
	return is_part_of_server(path) ? CATALOG_SERVER_PART : CATALOG_SAVE;
}

static struct nbt *read_zipped_level(zip_t *zip)
{
	zip_int64_t index = find_entry(zip, LEVEL_FILE);
	g_autoptr(zip_file_t) file = index < 0 ? NULL : zip_fopen_index(zip, index, 0);
	g_autofree uint8_t *stored = NULL;
	zip_stat_t status;

	if (!file || zip_stat_index(zip, index, 0, &status) != 0 ||
	    status.size > ZIPPED_LEVEL_LIMIT)
		return NULL;
	stored = g_malloc(status.size + 1);
	if (zip_fread(file, stored, status.size) != (zip_int64_t)status.size)
		return NULL;
	return level_parse((struct bytes){stored, status.size});
}

void listed_save_read(struct catalog_entry *entry)
{
	g_autoptr(zip_t) zip = open_zip(entry->dir);
	g_autofree char *served = save_of_server(entry->dir);
	g_autoptr(nbt_t) level = zip ? read_zipped_level(zip) : level_read(served ?: entry->dir);
	const struct nbt *time = nbt_get(level, "Time"), *played = nbt_get(level, "LastPlayed");
	struct stat status;

	entry->level_name = g_strdup(nbt_get_string(level, "LevelName"));
	entry->version = g_strdup(nbt_get_string(nbt_get(level, "Version"), "Name"));
	entry->has_tick = nbt_is(time, NBT_LONG);
	entry->tick = entry->has_tick ? time->integer : 0;
	if (nbt_is(played, NBT_LONG) && played->integer > 0)
		entry->created_at = played->integer;
	else if (stat(entry->dir, &status) == 0)
		entry->created_at = status.st_mtim.tv_sec * 1000;
}
