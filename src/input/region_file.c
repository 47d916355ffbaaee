#include "input/region_file.h"

#include <unistd.h>

#include "anvil/inflate.h"
#include "anvil/region.h"

bool region_file_is_named(const char *path)
{
	return g_regex_match_simple("\\.mca$|(^|/)r\\.[^/]*\\.mca\\b[^/]*$", path,
				    G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

/* The name that the game gave to a file such as "r.0.-1 (2).mca". NULL if it tells no place. */
static char *proper_name(const char *path)
{
	g_autoptr(GRegex) place =
		g_regex_new("(?:^|/)(r\\.-?[0-9]+\\.-?[0-9]+)[^/]*$", G_REGEX_RAW, 0, NULL);
	g_autoptr(GMatchInfo) match = NULL;
	g_autofree char *start = NULL, *name = NULL;
	struct grid_pos pos;

	if (!g_regex_match(place, path, 0, &match))
		return NULL;
	start = g_match_info_fetch(match, 1);
	name = g_strconcat(start, ".mca", NULL);
	return region_parse_name(name, &pos) ? g_steal_pointer(&name) : NULL;
}

/* Whether the first chunk that can be read is one of entities, which alone have a Position. */
static bool holds_entities(const char *path)
{
	struct region_entry entry = {.path = (char *)path};
	g_autoptr(region_t) region =
		stat(path, &entry.status) == 0 ? region_open(&entry, &EVERY_CHUNK, NULL) : NULL;
	g_auto(inflater_t) inflater = {0};
	struct stored_chunk stored = {0};
	g_autoptr(nbt_t) root = NULL;
	struct nbt_reader reader;
	struct bytes plain;

	for (unsigned slot = 0; !root && slot < REGION_SLOTS; slot++) {
		if (!region_has(region, slot) || !region_read(region, slot, &stored, NULL) ||
		    !inflate_bytes(&inflater, stored.compression, stored.bytes, &plain, NULL))
			continue;
		reader = nbt_reader_new(plain);
		nbt_read_root(&reader);
		root = nbt_from_bytes(nbt_skip(&reader, NBT_COMPOUND), NULL);
	}
	g_free(stored.buffer);
	return nbt_get(root, "Position") != NULL;
}

static bool add_link(const char *target, const char *dir, const char *name, GError **error)
{
	g_autofree char *link = g_build_filename(dir, name, NULL);

	return (g_mkdir_with_parents(dir, 0700) == 0 && symlink(target, link) == 0) ||
	       fail_errno(error, link);
}

/* A chunk that is too large for its region lies in an .mcc file beside it. */
static bool link_large_chunks(const char *from, const char *to, GError **error)
{
	g_autoptr(GDir) folder = g_dir_open(from, 0, NULL);

	for (const char *name; folder && (name = g_dir_read_name(folder));) {
		g_autofree char *target = g_build_filename(from, name, NULL);

		if (g_str_has_suffix(name, ".mcc") && region_refers_to(to, name) &&
		    !add_link(target, to, name, error))
			return false;
	}
	return true;
}

/* The file's own folders tell its dimension, which the temporary ones do not. */
static void set_dimension(struct save *save, const char *folder)
{
	g_autofree char *dir = g_path_get_dirname(folder);
	g_autoptr(save_t) around = save_new(dir);

	save->home = around->home;
	((struct save_dimension *)save->dimensions->pdata[0])->id = around->home;
}

static struct save *link_into_save(const char *path, const char *part, const char *name,
				   GError **error)
{
	g_autofree char *here = g_get_current_dir();
	g_autofree char *full =
		g_path_is_absolute(path) ? g_strdup(path) : g_build_filename(here, path, NULL);
	g_autofree char *folder = g_path_get_dirname(full);
	g_autofree char *plain_folder = g_canonicalize_filename(folder, NULL);
	g_autoptr(temp_folder) temporary = temp_folder_new("region", error);
	g_autofree char *links = temporary ? g_build_filename(temporary, part, NULL) : NULL;
	struct save *save;

	if (!links || !add_link(full, links, name, error) ||
	    !link_large_chunks(folder, links, error))
		return NULL;
	save = save_new(temporary);
	set_dimension(save, plain_folder);
	save_set_source(save, path, g_steal_pointer(&temporary));
	save->only_file = g_build_filename(part, name, NULL);
	save->coverage = g_strdup_printf("the file %s only", save->only_file);
	return save;
}

struct save *region_file_open(const char *path, GError **error)
{
	g_autofree char *name = proper_name(path);
	g_autofree char *full = g_canonicalize_filename(path, NULL);
	g_autofree char *folder = g_path_get_dirname(full);
	bool of_entities;

	if (!name) {
		fail(error, ERROR_INPUT,
		     "%s: a region file's name gives its place in the world; call it r.X.Z.mca",
		     path);
		return NULL;
	}
	if (g_str_has_suffix(folder, "/poi")) {
		fail(error, ERROR_INPUT,
		     "%s: it holds points of interest, which are never read; "
		     "give a file from region/ or entities/",
		     path);
		return NULL;
	}
	of_entities = g_str_has_suffix(folder, "/entities") ||
		      (!g_str_has_suffix(folder, "/region") && holds_entities(path));
	return link_into_save(path, of_entities ? "entities" : "region", name, error);
}
