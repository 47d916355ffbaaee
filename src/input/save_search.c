#include "input/save_search.h"

#include <string.h>

#include "anvil/level.h"
#include "base/folder.h"
#include "base/text.h"
#include "input/foreign.h"
#include "input/input.h"
#include "input/server.h"

#define NAMED_SAVES 8

/* Its paths are relative to `root`. */
struct search {
	const char *root;
	GPtrArray *saves;
	GPtrArray *levels; /* the save that each server.properties names */
	bool has_fork;
};

static bool is_save(const char *dir)
{
	g_autoptr(save_t) save = save_new(dir);

	return save_has_files(save) || folder_has(dir, LEVEL_FILE);
}

static void note_server(struct search *search, const char *dir, const char *relative)
{
	g_autofree char *name = server_level_name(dir);
	g_autofree char *joined = name ? g_build_filename("/", relative, name, NULL) : NULL;
	g_autofree char *plain = name ? g_canonicalize_filename(joined, NULL) : NULL;

	/* A name that leads out of the folder stays as it is, and so matches no save in it. */
	if (name)
		g_ptr_array_add(search->levels,
				g_strdup(strstr(name, "../") || *name == '/' ? name : plain + 1));
}

static void search_folder(struct search *search, const char *relative, unsigned depth)
{
	g_autofree char *dir = g_build_filename(search->root, relative, NULL);
	g_autoptr(GDir) folder = g_dir_open(dir, 0, NULL);

	if (!folder)
		return;
	if (input_is_frame(dir)) {
		search->has_fork = true;
		return;
	}
	if (is_save(dir)) {
		g_ptr_array_add(search->saves, g_strdup(relative));
		return;
	}
	note_server(search, dir, relative);
	for (const char *name; depth && (name = g_dir_read_name(folder));) {
		g_autofree char *inner = g_build_filename(relative, name, NULL);

		/* A client keeps its saves in .minecraft, but other hidden folders hold none. */
		if ((*name != '.' || g_str_equal(name, ".minecraft")) &&
		    !g_str_equal(name, "__MACOSX"))
			search_folder(search, inner, depth - 1);
	}
}

static bool remove_name(GPtrArray *names, const char *name)
{
	guint index;

	if (!g_ptr_array_find_with_equal_func(names, name, g_str_equal, &index))
		return false;
	g_ptr_array_remove_index(names, index);
	return true;
}

/* Whether a folder holds nothing but the dimension that Bukkit keeps under its suffix. */
static bool holds_only(const struct search *search, const char *relative, const char *folder)
{
	g_autofree char *dir = g_build_filename(search->root, relative, NULL);
	g_autoptr(save_t) save = save_new(dir);

	for (guint i = 0; i < save->dimensions->len; i++) {
		const struct save_dimension *dimension = save->dimensions->pdata[i];
		g_autofree char *expected = g_build_filename(dir, folder, "region", NULL);

		if (dimension->has_files && !g_str_equal(dimension->dirs[SAVE_BLOCKS], expected))
			return false;
	}
	return true;
}

/* NAME_nether and NAME_the_end are parts of the save NAME. The list is sorted, so they follow it.
 */
static void drop_bukkit_folders(struct search *search)
{
	for (guint i = 0; i < search->saves->len; i++) {
		g_autofree char *nether = g_strconcat(search->saves->pdata[i], "_nether", NULL);
		g_autofree char *end = g_strconcat(search->saves->pdata[i], "_the_end", NULL);

		if (holds_only(search, nether, "DIM-1"))
			remove_name(search->saves, nether);
		if (holds_only(search, end, "DIM1"))
			remove_name(search->saves, end);
	}
}

static char *list_names(const GPtrArray *names)
{
	GString *list = g_string_new(NULL);

	for (guint i = 0; i < MIN(names->len, NAMED_SAVES); i++)
		g_string_append_printf(list, "%s%s", i ? ", " : "", (const char *)names->pdata[i]);
	if (names->len > NAMED_SAVES)
		g_string_append_printf(list, " and %u more", names->len - NAMED_SAVES);
	return g_string_free(list, FALSE);
}

/* Removes from the list the save that the user means, and returns it. */
static char *choose(struct search *search, GError **error)
{
	g_autofree char *names = list_names(search->saves);
	const char *level = search->levels->len == 1 ? search->levels->pdata[0] : NULL;

	if (level && remove_name(search->saves, level))
		return g_strdup(level);
	if (level)
		fail(error, ERROR_INPUT,
		     "%s: server.properties has the level-name %s, but no such save is there%s%s",
		     search->root, level, *names ? "; give one of these: " : "", names);
	else if (search->saves->len > 1)
		fail(error, ERROR_INPUT, "%s holds %u saves; give one of them: %s", search->root,
		     search->saves->len, names);
	else if (search->saves->len && search->has_fork)
		fail(error, ERROR_INPUT, "%s holds forks and the save %s; give one of them",
		     search->root, names);
	else if (search->saves->len)
		return g_ptr_array_steal_index(search->saves, 0);
	return NULL;
}

static bool check_not_foreign(const struct search *search, GError **error)
{
	g_autofree char *dir = NULL;
	g_autoptr(save_t) save = NULL;
	const char *what;

	if (search->saves->len != 1 || search->has_fork)
		return true;
	dir = g_build_filename(search->root, search->saves->pdata[0], NULL);
	save = save_new(dir);
	what = save_has_files(save) ? NULL : foreign_describe(dir);
	return !what || fail(error, ERROR_INPUT, "%s: %s", dir, what);
}

struct save *save_search(const char *dir, unsigned depth, GError **error)
{
	g_autoptr(GPtrArray) saves = g_ptr_array_new_with_free_func(g_free);
	g_autoptr(GPtrArray) levels = g_ptr_array_new_with_free_func(g_free);
	struct search search = {.root = dir, .saves = saves, .levels = levels};
	g_autofree char *chosen = NULL, *path = NULL, *others = NULL;
	struct save *save;

	search_folder(&search, "", depth);
	g_ptr_array_sort(saves, text_compare);
	drop_bukkit_folders(&search);
	if (!check_not_foreign(&search, error) || !(chosen = choose(&search, error)))
		return NULL;
	path = g_build_filename(dir, chosen, NULL);
	save = save_new(path);
	if (*chosen)
		save_add_bukkit_dimensions(save);
	others = list_names(saves);
	if (saves->len)
		save->coverage = g_strdup_printf("the save %s only, not %s", chosen, others);
	return save;
}
