#include "bridge/store.h"

#include <errno.h>
#include <glib/gstdio.h>

#include "bridge/paths.h"
#include "fork/fork.h"

#define PRIVATE_FOLDER 0700

struct stored {
	char *dir;
	gint64 written; /* in nanoseconds */
};

static void stored_clear(void *data)
{
	g_free(((struct stored *)data)->dir);
}

static int newest_first(const void *a, const void *b)
{
	const struct stored *first = a, *second = b;

	if (first->written != second->written)
		return first->written > second->written ? -1 : 1;
	return g_strcmp0(second->dir, first->dir);
}

/* Only what store_add wrote is removed, so a folder that has gained other files stays. */
static void remove_stored(const char *dir)
{
	g_autofree char *meta = g_build_filename(dir, FORK_META_FILE, NULL);
	g_autofree char *entities = g_build_filename(dir, FORK_ENTITIES_FILE, NULL);

	g_unlink(meta);
	g_unlink(entities);
	g_rmdir(dir);
}

static void make_room(const char *home, const char *spare)
{
	g_autoptr(GDir) folder = g_dir_open(home, 0, NULL);
	g_autoptr(GArray) forks = g_array_new(FALSE, FALSE, sizeof(struct stored));
	guint room = STORE_RECENT_LIMIT - 1;

	g_array_set_clear_func(forks, stored_clear);
	for (const char *name; folder && (name = g_dir_read_name(folder));) {
		g_autofree char *dir = g_build_filename(home, name, NULL);
		struct stat status;

		if (spare && path_same_file(dir, spare)) {
			room = STORE_RECENT_LIMIT - 2;
		} else if (lstat(dir, &status) == 0 && S_ISDIR(status.st_mode)) {
			struct stored fork = {g_steal_pointer(&dir),
					      status.st_mtim.tv_sec * 1000000000LL +
						      status.st_mtim.tv_nsec};

			g_array_append_val(forks, fork);
		}
	}
	g_array_sort(forks, newest_first);
	for (guint i = room; i < forks->len; i++)
		remove_stored(g_array_index(forks, struct stored, i).dir);
}

static char *new_folder(const char *home, const char *name, GError **error)
{
	if (g_mkdir_with_parents(home, PRIVATE_FOLDER) != 0) {
		fail_errno(error, home);
		return NULL;
	}
	for (unsigned number = 1;; number++) {
		g_autofree char *dir = number == 1
					       ? g_build_filename(home, name, NULL)
					       : g_strdup_printf("%s/%s-%u", home, name, number);

		if (g_mkdir(dir, PRIVATE_FOLDER) == 0)
			return g_steal_pointer(&dir);
		if (errno != EEXIST) {
			fail_errno(error, dir);
			return NULL;
		}
	}
}

static bool write_file(const char *dir, const char *name, const char *text, GError **error)
{
	g_autofree char *path = g_build_filename(dir, name, NULL);

	return g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0666,
					error);
}

static bool write_records(const char *dir, json_object *records, GError **error)
{
	g_autoptr(GString) lines = g_string_new(NULL);

	for (size_t i = 0; i < json_object_array_length(records); i++) {
		g_string_append(lines, json_text(json_object_array_get_idx(records, i)));
		g_string_append_c(lines, '\n');
	}
	return write_file(dir, FORK_ENTITIES_FILE, lines->str, error);
}

/* The hash is the daemon's claim, so that loading the fork checks the records against it. */
static bool write_meta(const char *dir, json_object *reply, size_t count,
		       const struct bridge_state *state, GError **error)
{
	static const char *const copied[] = {"schema",	  "instance",	    "tick",
					     "dimension", "playersSkipped", "orderHash"};
	g_autoptr(json_object) meta = json_object_new_object();

	json_set_string(meta, "type", "meta");
	json_set_integer(meta, "protocol", 1);
	for (size_t i = 0; i < G_N_ELEMENTS(copied); i++) {
		json_object *value = json_object_object_get(reply, copied[i]);

		if (value)
			json_set(meta, copied[i], json_object_get(value));
	}
	json_set(meta, "radius", json_new_number(0));
	json_set_integer(meta, "entities", (int64_t)count);
	json_set_integer(meta, "createdAt", g_get_real_time() / 1000);
	json_set_string(meta, "worldDir", state->world_dir);
	json_set_string(meta, "levelName", state->level_name);
	return write_file(dir, FORK_META_FILE, json_text(meta), error);
}

char *store_add(const struct store_request *request, json_object *reply,
		const struct bridge_state *state, GError **error)
{
	json_object *records = json_get(reply, "entities", json_type_array);
	g_autofree char *home = g_build_filename(g_get_user_state_dir(), "mcfork",
						 request->keep ? "snapshots" : "recent", NULL);
	g_autofree char *dir = NULL;

	if (!request->keep)
		make_room(home, request->spare);
	dir = new_folder(home, request->name, error);
	if (!dir)
		return NULL;
	if (write_records(dir, records, error) &&
	    write_meta(dir, reply, json_object_array_length(records), state, error))
		return g_steal_pointer(&dir);
	remove_stored(dir);
	return NULL;
}
