#include "anvil/save.h"

#include "anvil/level.h"
#include "anvil/region.h"
#include "base/text.h"
#include "fork/fork.h"

/* How many folders a dimension's id may span, which also ends a loop of links. */
#define DIMENSION_DEPTH_LIMIT 16

static const char *const part_names[SAVE_PARTS] = {"region", "entities"};

/* These are the folders before 26.1. Since then all three lie under dimensions/, like any other. */
static const struct {
	const char *id, *folder;
} old_layout[] = {
	{SAVE_OVERWORLD, ""},
	{"minecraft:the_nether", "DIM-1"},
	{"minecraft:the_end", "DIM1"},
};

static void dimension_free(void *data)
{
	struct save_dimension *dimension = data;

	for (int part = 0; part < SAVE_PARTS; part++)
		g_free(dimension->dirs[part]);
	g_free(dimension);
}

static void look_for_regions(struct save_dimension *dimension, const char *dir)
{
	g_autoptr(GDir) folder = g_dir_open(dir, 0, NULL);
	struct grid_pos pos;
	struct stat status;

	/* A folder that cannot be listed is not empty: reading it will say what is wrong. */
	if (!folder)
		dimension->has_files = dimension->has_chunks = true;
	for (const char *name; !dimension->has_chunks && (name = g_dir_read_name(folder));) {
		g_autofree char *path = g_build_filename(dir, name, NULL);

		if (g_str_has_suffix(name, ".linear") || g_str_has_suffix(name, ".mcr"))
			dimension->has_files = true;
		if (!region_parse_name(name, &pos))
			continue;
		dimension->has_files = true;
		dimension->has_chunks = stat(path, &status) != 0 || status.st_size > 0;
	}
}

static void add_dimension(struct save *save, const char *id, const char *dir)
{
	const struct save_dimension *earlier = save_dimension(save, id);
	struct save_dimension *dimension = g_new0(struct save_dimension, 1);
	bool has_folder = false;

	dimension->id = g_intern_string(id);
	for (int part = 0; part < SAVE_PARTS; part++) {
		dimension->dirs[part] = g_build_filename(dir, part_names[part], NULL);
		if (g_file_test(dimension->dirs[part], G_FILE_TEST_IS_DIR)) {
			has_folder = true;
			look_for_regions(dimension, dimension->dirs[part]);
		}
	}
	/* An upgraded save may keep its old folders, and the game reads the new ones. */
	if (!has_folder || (earlier && !dimension->has_chunks)) {
		dimension_free(dimension);
		return;
	}
	g_ptr_array_remove(save->dimensions, (void *)earlier);
	g_ptr_array_add(save->dimensions, dimension);
}

/* `id` is what the folders so far spell: "", "namespace", "namespace:path" and so on. */
static void add_nested(struct save *save, const char *dir, const char *id, unsigned depth)
{
	static const char *const separators[] = {"", ":", "/"};
	g_autoptr(GDir) folder = NULL;

	if (depth > DIMENSION_DEPTH_LIMIT || !g_file_test(dir, G_FILE_TEST_IS_DIR))
		return;
	/* A folder that cannot be listed is left for unread_find to name. */
	folder = g_dir_open(dir, 0, NULL);
	if (!folder)
		return;
	if (depth >= 2)
		add_dimension(save, id, dir);
	for (const char *name; (name = g_dir_read_name(folder));) {
		g_autofree char *inner = NULL;
		g_autofree char *inner_id = NULL;

		if (g_str_has_suffix(name, ".mca"))
			continue;
		inner = g_build_filename(dir, name, NULL);
		inner_id = g_strconcat(id, separators[MIN(depth, 2)], name, NULL);
		add_nested(save, inner, inner_id, depth + 1);
	}
}

static int overworld_first(const void *first, const void *second)
{
	const char *a = (*(struct save_dimension *const *)first)->id;
	const char *b = (*(struct save_dimension *const *)second)->id;
	int order = g_str_equal(b, SAVE_OVERWORLD) - g_str_equal(a, SAVE_OVERWORLD);

	return order ? order : strcmp(a, b);
}

const char *save_old_dimension(const char *folder)
{
	for (size_t i = 1; i < G_N_ELEMENTS(old_layout); i++)
		if (g_str_equal(folder, old_layout[i].folder))
			return old_layout[i].id;
	return NULL;
}

static const char *home_of(const char *dir)
{
	g_autofree char *full = g_canonicalize_filename(dir, NULL);
	g_autofree char *level = g_build_filename(dir, LEVEL_FILE, NULL);
	char *nested = g_strrstr(full, "/dimensions/"), *slash;
	const char *old = save_old_dimension(strrchr(full, '/') + 1);

	if (old)
		return old;
	nested = nested ? nested + strlen("/dimensions/") : NULL;
	slash = nested ? strchr(nested, '/') : NULL;
	/* A deeper path could as well be a save that is kept under a folder of that name. */
	if (!slash || strchr(slash + 1, '/') || g_str_has_suffix(full, "/" FORK_WORLD_FOLDER) ||
	    g_file_test(level, G_FILE_TEST_EXISTS))
		return SAVE_OVERWORLD;
	*slash = ':';
	return g_intern_string(nested);
}

struct save *save_new(const char *dir)
{
	struct save *save = g_atomic_rc_box_new0(struct save);
	g_autofree char *nested = g_build_filename(dir, "dimensions", NULL);

	save->dir = g_strdup(dir);
	save->label = g_strdup(dir);
	save->home = home_of(save->dir);
	save->dimensions = g_ptr_array_new_with_free_func(dimension_free);
	for (size_t i = 0; i < G_N_ELEMENTS(old_layout); i++) {
		g_autofree char *folder = g_build_filename(dir, old_layout[i].folder, NULL);

		add_dimension(save, i ? old_layout[i].id : save->home, folder);
	}
	add_nested(save, nested, "", 0);
	g_ptr_array_sort(save->dimensions, overworld_first);
	return save;
}

struct save *save_ref(struct save *save)
{
	return g_atomic_rc_box_acquire(save);
}

static void save_clear(void *data)
{
	struct save *save = data;

	g_ptr_array_unref(save->dimensions);
	g_clear_pointer(&save->temporary, temp_folder_free);
	g_free(save->coverage);
	g_free(save->only_file);
	g_free(save->label);
	g_free(save->dir);
}

void save_unref(struct save *save)
{
	if (save)
		g_atomic_rc_box_release_full(save, save_clear);
}

void save_set_source(struct save *save, const char *label, temp_folder *temporary)
{
	g_free(save->label);
	save->label = g_strdup(label);
	save->temporary = temporary;
}

char *save_bukkit_folder(const struct save *save, const char *folder)
{
	g_autofree char *full = g_canonicalize_filename(save->dir, NULL);
	g_autofree char *name = g_path_get_basename(full);
	const char *dir = g_str_has_suffix(save->dir, name) ? save->dir : full;

	return g_strconcat(dir, g_str_equal(folder, "DIM-1") ? "_nether/" : "_the_end/", folder,
			   NULL);
}

void save_add_bukkit_dimensions(struct save *save)
{
	for (size_t i = 1; i < G_N_ELEMENTS(old_layout); i++) {
		g_autofree char *folder = save_bukkit_folder(save, old_layout[i].folder);

		add_dimension(save, old_layout[i].id, folder);
	}
	g_ptr_array_sort(save->dimensions, overworld_first);
}

char *save_usercache_path(const struct save *save)
{
	/* The parent of a temporary folder is not searched, since it is not part of the save. */
	bool has_parent = g_strcmp0(save->dir, save->temporary) != 0;
	g_autofree char *own = g_build_filename(save->dir, "usercache.json", NULL);
	g_autofree char *above = g_build_filename(save->dir, "..", "usercache.json", NULL);

	if (g_file_test(own, G_FILE_TEST_IS_REGULAR))
		return g_steal_pointer(&own);
	if (has_parent && g_file_test(above, G_FILE_TEST_IS_REGULAR))
		return g_steal_pointer(&above);
	return NULL;
}

void save_name_source(const struct save *save, char **message)
{
	GString *text;

	if (!save || !save->temporary || !*message)
		return;
	text = g_string_new(*message);
	if (save->only_file) {
		g_autofree char *link = g_build_filename(save->dir, save->only_file, NULL);
		g_autofree char *links = g_path_get_dirname(link);
		g_autofree char *folder = g_path_get_dirname(save->label);

		g_string_replace(text, link, save->label, 0);
		g_string_replace(text, links, folder, 0);
	}
	g_string_replace(text, save->temporary, save->label, 0);
	g_free(*message);
	*message = g_utf8_make_valid(text->str, -1);
	g_string_free(text, TRUE);
}

void save_name_source_in_all(const struct save *save, GPtrArray *messages)
{
	for (guint i = 0; messages && i < messages->len; i++)
		save_name_source(save, (char **)&messages->pdata[i]);
}

void save_name_source_in_error(const struct save *save, GError **error)
{
	if (error && *error)
		save_name_source(save, &(*error)->message);
}

bool save_has_files(const struct save *save)
{
	for (guint i = 0; i < save->dimensions->len; i++)
		if (((struct save_dimension *)save->dimensions->pdata[i])->has_files)
			return true;
	return false;
}

const struct save_dimension *save_dimension(const struct save *save, const char *id)
{
	g_autofree char *full = text_full_id(id ? id : save->home);

	for (guint i = 0; i < save->dimensions->len; i++) {
		const struct save_dimension *dimension = save->dimensions->pdata[i];

		if (g_str_equal(dimension->id, full))
			return dimension;
	}
	return NULL;
}

char *save_describe_empty(const struct save *save, const char *id)
{
	g_autofree char *full = text_full_id(id ? id : save->home);
	g_autoptr(GString) found = g_string_new(NULL);

	for (guint i = 0; i < save->dimensions->len; i++) {
		const struct save_dimension *dimension = save->dimensions->pdata[i];

		if (dimension->has_chunks && !g_str_equal(dimension->id, full))
			g_string_append_printf(found, "%s%s", found->len ? ", " : "",
					       dimension->id);
	}
	return g_strdup_printf("%s: no chunks in %s; %s%s", save->label, full,
			       found->len ? "dimensions found: " : "nor in any other dimension",
			       found->str);
}

bool save_fail_empty(const struct save *save, const char *id, GError **error)
{
	g_autofree char *message = save_describe_empty(save, id);

	return fail(error, ERROR_INPUT, "%s", message);
}
