#include "lab/snapshots.h"

#include <config.h>
#include <glib/gstdio.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "fork/catalog.h"
#include "input/protect.h"
#include "sandbox/world/export.h"

#define NAME_LIMIT 64

static char *folder_of(const struct lab *lab, const char *name, GError **error)
{
	size_t length = strspn(name, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_-.");
	g_autofree char *dir = g_build_filename(lab->snapshots_dir, name, NULL);

	if (length == 0 || length > NAME_LIMIT || name[length] || *name == '.')
		fail(error, ERROR_INPUT,
		     "a snapshot's name is 1 to %d letters, digits, '_', '-' or '.', and does not "
		     "start with '.'",
		     NAME_LIMIT);
	else if (g_file_test(dir, G_FILE_TEST_IS_SYMLINK))
		fail(error, ERROR_INPUT, "%s is a link, which could lead out of the lab's folder",
		     dir);
	else
		return g_steal_pointer(&dir);
	return NULL;
}

static bool is_lab_snapshot(const char *dir)
{
	g_autofree char *path = g_build_filename(dir, FORK_META_FILE, NULL);
	g_autoptr(json_object) meta = json_file_read(path, NULL);

	return g_strcmp0(json_get_string(meta, "mod"), PACKAGE_NAME) == 0 &&
	       g_strcmp0(json_get_string(meta, "levelName"), LAB_LEVEL_NAME) == 0 &&
	       json_get_string(meta, "modVersion");
}

/* The protocol lets a name be used again, but only a lab's own snapshot is ever replaced. */
static bool may_write(const struct lab *lab, const char *dir, GError **error)
{
	if (lab->temporary)
		return true;
	if (is_lab_snapshot(dir))
		return protect_check_path(lab->snapshots_dir, error);
	return fork_check_vacant(dir, error) && protect_check_path(dir, error);
}

/* Writes a snapshot, and adds its count, hash, tick and dimension to `ack` unless that is NULL. */
static bool record(struct lab *lab, const char *dir, const char *dimension, json_object *ack,
		   GError **error)
{
	struct fork_meta meta = {.world_dir = lab->world_dir,
				 .level_name = (char *)LAB_LEVEL_NAME,
				 .mod_version = (char *)PACKAGE_VERSION,
				 .created_at = g_get_real_time() / 1000};
	const char *id = id_parse(dimension, "dimension", error);
	char hash[FORK_HASH_LENGTH + 1];
	size_t count;

	if (!id || !may_write(lab, dir, error) ||
	    !world_export(lab->sandbox->world, id, dir, &meta, hash, &count, error))
		return false;
	if (ack) {
		json_set_integer(ack, "entities", (int64_t)count);
		json_set_string(ack, "orderHash", hash);
		json_set_integer(ack, "tick", meta.tick);
		json_set_string(ack, "dimension", id);
	}
	return true;
}

static int64_t size_of_records(const char *dir)
{
	g_autofree char *path = g_build_filename(dir, FORK_ENTITIES_FILE, NULL);
	GStatBuf status;

	return g_stat(path, &status) == 0 ? status.st_size : 0;
}

static bool method_snapshot(struct lab *lab, json_object *params, json_object *result,
			    GError **error)
{
	g_autofree char *default_name =
		g_strdup_printf("snap-%" PRId64, lab->sandbox->world->game_time);
	const char *name = default_name, *dimension = id_overworld();
	double radius = 0;
	const struct param table[] = {{"name", PARAM_TEXT, &name, false},
				      {"dimension", PARAM_TEXT, &dimension, false},
				      {"radius", PARAM_AMOUNT, &radius, false}};
	g_autofree char *dir = NULL, *detail = NULL;

	if (!PARAMS_READ(params, table, error))
		return false;
	if (radius > 0)
		return fail(error, ERROR_INPUT,
			    "a radius needs a player, and the lab has none; use radius 0 for "
			    "everything");
	dir = folder_of(lab, name, error);
	if (!dir)
		return false;
	lab_begin_result(result, "snapshot_ack");
	json_set_string(result, "id", name);
	json_set_string(result, "dir", dir);
	json_set_bool(result, "replaced", g_file_test(dir, G_FILE_TEST_EXISTS));
	if (!record(lab, dir, dimension, result, error))
		return false;
	detail = g_strdup_printf("name=%s entities=%s", name,
				 json_text(json_object_object_get(result, "entities")));
	json_set_string(result, "detail", detail);
	json_set_integer(result, "bytes", size_of_records(dir));
	return true;
}

static bool holds_file_of(const char *dir, const struct fork *fork, const char *file)
{
	g_autofree char *path = g_build_filename(dir, file, NULL);
	g_autofree char *own = g_build_filename(fork->dir, file, NULL);
	g_autofree char *real = realpath(path, NULL), *real_own = realpath(own, NULL);

	return real && g_strcmp0(real, real_own) == 0;
}

char *lab_safe_name(const struct lab *lab, const struct fork *fork, const char *name)
{
	g_autofree char *dir = g_build_filename(lab->snapshots_dir, name, NULL);
	g_autofree char *other = g_strconcat(name, "-2", NULL);

	if (g_ascii_strcasecmp(name, fork->name) == 0 || holds_file_of(dir, fork, FORK_META_FILE) ||
	    holds_file_of(dir, fork, FORK_ENTITIES_FILE) ||
	    (fork_is_fork(dir) && !is_lab_snapshot(dir)))
		return lab_safe_name(lab, fork, other);
	return g_strdup(name);
}

struct fork *lab_live_fork(struct lab *lab, const struct fork *fork, const char *name,
			   GError **error)
{
	g_autofree char *safe = lab_safe_name(lab, fork, name);
	g_autofree char *dir = folder_of(lab, safe, error);

	if (!dir)
		return NULL;
	return record(lab, dir, fork_dimension(fork), NULL, error) ? fork_load(dir, NULL, error)
								   : NULL;
}

static json_object *describe(const char *name, const char *dir)
{
	static const char *const keys[] = {"entities",	"tick",	     "orderHash",
					   "createdAt", "dimension", "radius"};
	g_autofree char *path = g_build_filename(dir, FORK_META_FILE, NULL);
	g_autoptr(GError) error = NULL;
	g_autoptr(json_object) meta = json_file_read(path, &error);
	json_object *entry = json_object_new_object();

	json_set_string(entry, "id", name);
	json_set_string(entry, "dir", dir);
	if (!meta)
		json_set_string(entry, "metaError", error->message);
	for (size_t i = 0; meta && i < G_N_ELEMENTS(keys); i++)
		json_set(entry, keys[i], json_object_get(json_object_object_get(meta, keys[i])));
	return entry;
}

static int by_name(const void *a, const void *b)
{
	return strcmp(json_get_string(*(json_object *const *)a, "id"),
		      json_get_string(*(json_object *const *)b, "id"));
}

static bool method_snapshots(struct lab *lab, json_object *params, json_object *result,
			     GError **error)
{
	g_autoptr(GDir) folder = g_dir_open(lab->snapshots_dir, 0, NULL);
	json_object *list = json_set_array(result, "snapshots");

	(void)params, (void)error;
	lab_begin_result(result, "snapshots");
	for (const char *name; folder && (name = g_dir_read_name(folder));) {
		g_autofree char *dir = folder_of(lab, name, NULL);

		if (dir && g_file_test(dir, G_FILE_TEST_IS_DIR))
			json_object_array_add(list, describe(name, dir));
	}
	json_object_array_sort(list, by_name);
	return true;
}

const struct method snapshot_methods[] = {
	{"snapshot", method_snapshot}, {"snapshots", method_snapshots}, {0}};
