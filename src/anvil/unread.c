#include "anvil/unread.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>

#include "base/text.h"

#define DEPTH_LIMIT 32
#define NAMED_IN_A_FOLDER 5

/* The game keeps no blocks or entities in these. */
static const char *const other_data[] = {"poi",	      "data",	    "playerdata",
					 "players",   "stats",	    "advancements",
					 "datapacks", "lost+found", NULL};

struct search {
	const struct save *save;
	const struct unread_options *options;
	char *dimension; /* the options' own, with its namespace */
	GPtrArray *lines;
	GHashTable *read_folders, *visited; /* by device and inode, since links may lead anywhere */
	GRegex *world_file, *region_like, *world_folder;
	struct task *task;
};

struct folder {
	const char *path;
	const char *dimension; /* NULL if it is of none that the save is known to have */
	bool is_read;	       /* it is the region/ or entities/ of one of the save's dimensions */
	bool among_dimensions;
	unsigned depth;
	size_t found;
};

static char *identity(const struct stat *status)
{
	return g_strdup_printf("%ju:%ju", (uintmax_t)status->st_dev, (uintmax_t)status->st_ino);
}

static bool is_wanted(const struct search *search, const char *dimension)
{
	return !search->dimension || g_strcmp0(search->dimension, dimension) == 0;
}

static void add_line(const struct search *search, const char *path, const char *why)
{
	g_autofree char *line = g_strdup_printf("%s: %s", path, why);

	save_name_source(search->save, &line);
	g_ptr_array_add(search->lines, g_utf8_make_valid(line, -1));
}

/* False only where the name gives a region, and that lies outside the range. */
static bool may_be_in_range(const struct search *search, const char *name)
{
	g_auto(GStrv) parts = g_strsplit(name, ".", 4);
	g_autofree char *proper = NULL;
	struct grid_pos pos;

	if (g_strv_length(parts) < 4)
		return true;
	proper = g_strdup_printf("%s.%s.%s.mca", parts[0], parts[1], parts[2]);
	return !region_parse_name(proper, &pos) || region_overlaps(pos, &search->options->range);
}

const char *unread_describe_format(const char *name)
{
	if (g_str_has_suffix(name, ".linear") || g_str_has_suffix(name, ".b_linear"))
		return "the Linear region format is not supported; convert the save to .mca files";
	if (g_str_has_suffix(name, ".mcr"))
		return "the McRegion format, from before 1.2, is not supported; "
		       "the game converts a copy that is opened in 1.2 to 1.12, and then in 1.13 "
		       "or later";
	return NULL;
}

/* Returns NULL if the file is read, or is not world data. */
static const char *why_unread(const struct search *search, const struct folder *folder,
			      const char *name)
{
	g_autofree char *path = g_build_filename(folder->path, name, NULL);
	struct grid_pos pos;

	if (!g_regex_match(search->world_file, name, 0, NULL) &&
	    !(folder->is_read && g_regex_match(search->region_like, name, 0, NULL)))
		return NULL;
	if (unread_describe_format(name))
		return unread_describe_format(name);
	if (g_str_has_suffix(name, ".mcc") && folder->is_read)
		return region_refers_to(folder->path, name) ? NULL
							    : "no region file refers to this chunk";
	if (!region_parse_name(name, &pos))
		return "it looks like world data, but is not called r.X.Z.mca";
	if (!folder->is_read)
		return "it is not in the region/ or entities/ that is in use";
	/* The game itself empties the header of a region whose last entity has left. */
	if (g_str_has_suffix(folder->path, "region") && region_has_lost_header(path))
		return "it holds data, but its header lists no chunk";
	return NULL;
}

static const char *dimension_of(const struct search *search, const struct folder *parent,
				const char *path, const char *name)
{
	g_autofree char *regions = g_build_filename(path, "region", NULL);
	const char *old = save_old_dimension(name);

	if (old)
		return old;
	for (guint i = 0; i < search->save->dimensions->len; i++) {
		const struct save_dimension *dimension = search->save->dimensions->pdata[i];

		if (g_str_equal(dimension->dirs[SAVE_BLOCKS], regions))
			return dimension->id;
	}
	if (g_file_test(regions, G_FILE_TEST_IS_DIR) || g_str_equal(name, "dimensions"))
		return NULL;
	return parent->dimension;
}

/* Whatever cannot be opened in such a folder could be the dimension that is wanted. */
static bool may_hide_dimension(const struct folder *folder)
{
	return folder->among_dimensions && !folder->dimension;
}

static void search_folder(const struct search *search, struct folder folder,
			  const struct stat *status);

static void search_entry(const struct search *search, struct folder *parent, const char *name)
{
	g_autofree char *path = g_build_filename(parent->path, name, NULL);
	bool holds_world =
		parent->among_dimensions || g_regex_match(search->world_folder, name, 0, NULL);
	const char *why = NULL, *dimension = parent->dimension;
	bool hides_dimension = false;
	struct stat status;

	if (stat(path, &status) != 0) {
		int code = errno;

		if (code != ENOENT || holds_world || why_unread(search, parent, name))
			why = g_strerror(code);
		dimension = dimension_of(search, parent, path, name);
		hides_dimension = may_hide_dimension(parent) || g_str_equal(name, "dimensions");
	} else if (S_ISDIR(status.st_mode)) {
		search_folder(search,
			      (struct folder){.path = path,
					      .dimension = dimension_of(search, parent, path, name),
					      .among_dimensions = parent->among_dimensions ||
								  g_str_equal(name, "dimensions"),
					      .depth = parent->depth + 1},
			      &status);
	} else if (status.st_size > 0 && may_be_in_range(search, name)) {
		why = why_unread(search, parent, name);
	}
	if (why && (hides_dimension || is_wanted(search, dimension)) &&
	    parent->found++ < NAMED_IN_A_FOLDER)
		add_line(search, path, why);
}

/* Hidden files, and the marks that Windows leaves on a download, are no part of a world. */
static bool is_skipped(const struct search *search, const char *name)
{
	return *name == '.' || g_str_has_suffix(name, "Zone.Identifier") ||
	       g_strv_contains(other_data, name) ||
	       (search->options->blocks_only && g_str_equal(name, "entities"));
}

static void search_folder(const struct search *search, struct folder folder,
			  const struct stat *status)
{
	char *key = identity(status);
	const char *reader = g_hash_table_lookup(search->read_folders, key);
	struct dirent **entries = NULL;
	int count;

	if (!g_hash_table_add(search->visited, key) || task_cancelled(search->task))
		return;
	folder.is_read = reader;
	if (reader)
		folder.dimension = reader;
	if (folder.depth > DEPTH_LIMIT) {
		add_line(search, folder.path, "it lies deeper than the limit of 32 folders");
		return;
	}
	count = scandir(folder.path, &entries, NULL, alphasort);
	if (count < 0 && (is_wanted(search, folder.dimension) || may_hide_dimension(&folder)))
		add_line(search, folder.path, g_strerror(errno));
	for (int i = 0; i < count; i++) {
		if (!is_skipped(search, entries[i]->d_name))
			search_entry(search, &folder, entries[i]->d_name);
		free(entries[i]);
	}
	free((void *)entries);
	if (folder.found > NAMED_IN_A_FOLDER) {
		g_autofree char *rest =
			g_strdup_printf("and %zu more here", folder.found - NAMED_IN_A_FOLDER);

		add_line(search, folder.path, rest);
	}
}

/* Bukkit keeps the Nether of world/ in world_nether/DIM-1/, and the End likewise. */
static void search_beside(const struct search *search, const char *folder)
{
	const char *id = save_old_dimension(folder);
	const struct save_dimension *dimension = save_dimension(search->save, id);
	g_autofree char *path = save_bukkit_folder(search->save, folder);
	g_autofree char *regions = g_build_filename(path, "region", NULL);
	g_autoptr(save_t) beside = save_new(path);
	struct stat status;

	if (!is_wanted(search, id) || stat(path, &status) != 0)
		return;
	if (dimension && g_str_equal(dimension->dirs[SAVE_BLOCKS], regions))
		search_folder(search, (struct folder){.path = path, .dimension = id}, &status);
	else if (save_has_files(beside))
		add_line(search, path,
			 "Bukkit keeps this dimension in a save of its own; "
			 "give the server's folder to include it");
}

static void note_read_folders(const struct search *search)
{
	struct stat status;

	for (guint i = 0; i < search->save->dimensions->len; i++) {
		const struct save_dimension *dimension = search->save->dimensions->pdata[i];

		for (int part = 0; part < SAVE_PARTS; part++)
			if (stat(dimension->dirs[part], &status) == 0)
				g_hash_table_insert(search->read_folders, identity(&status),
						    (char *)dimension->id);
	}
}

static GRegex *pattern(const char *text)
{
	return g_regex_new(text, G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
}

bool unread_find(const struct save *save, const struct unread_options *options, GPtrArray *lines,
		 struct task *task, GError **error)
{
	g_autofree char *dimension = options->dimension ? text_full_id(options->dimension) : NULL;
	g_autoptr(GHashTable) read = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	g_autoptr(GRegex) world_file = pattern(UNREAD_WORLD_FILE);
	g_autoptr(GRegex) region_like = pattern(UNREAD_REGION_LIKE);
	g_autoptr(GRegex) world_folder = pattern(UNREAD_WORLD_FOLDER);
	const struct search search = {.save = save,
				      .options = options,
				      .dimension = dimension,
				      .lines = lines,
				      .read_folders = read,
				      .visited = seen,
				      .world_file = world_file,
				      .region_like = region_like,
				      .world_folder = world_folder,
				      .task = task};
	struct stat status;

	note_read_folders(&search);
	if (stat(save->dir, &status) == 0)
		search_folder(&search, (struct folder){.path = save->dir, .dimension = save->home},
			      &status);
	search_beside(&search, "DIM-1");
	search_beside(&search, "DIM1");
	return task_continues(task, error);
}
