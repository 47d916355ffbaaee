#include "anvil/players.h"

#include <dirent.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>

#include "anvil/level.h"
#include "anvil/nbt_file.h"
#include "base/file.h"
#include "base/json.h"
#include "base/text.h"

#define PLAYER_FILE_LIMIT (16 << 20)
#define PLAYER_SUFFIX ".dat"

struct listing {
	GArray *players;
	GHashTable *seen; /* the uuids that have a file, readable or not */
	GPtrArray *unread;
};

/* Every error names the file. One about bytes that never were gzip is ERROR_INPUT. */
static struct nbt *read_dat(const char *path, GError **error)
{
	g_auto(file_t) file = {.fd = -1};
	g_autofree uint8_t *contents = NULL;
	struct nbt *root = NULL;
	size_t length;

	if (!file_open(&file, g_strdup(path), error))
		return NULL;
	length = file.status.st_size;
	if (length > PLAYER_FILE_LIMIT) {
		fail(error, ERROR_LIMIT, "%s: it is larger than the limit of 16 MiB", path);
		return NULL;
	}
	contents = g_malloc(length + 1);
	if (!file_read(&file, 0, length, contents, error))
		return NULL;
	if (length < 2 || memcmp(contents, "\x1f\x8b", 2) != 0)
		fail(error, ERROR_INPUT, length ? "it is not gzipped NBT" : "it is empty");
	else
		root = nbt_file_decode_gzip((struct bytes){contents, length}, error);
	if (!root)
		g_prefix_error(error, "%s: ", path);
	return root;
}

/* Returns an interned id, or NULL if the tag names no dimension. Before 1.16 it was a number. */
static const char *dimension_of(const struct nbt *player)
{
	const struct nbt *tag = nbt_get(player, "Dimension");
	g_autofree char *id = NULL;

	if (!tag || (nbt_is(tag, NBT_INT) && tag->integer == 0))
		return g_intern_static_string(SAVE_OVERWORLD);
	if (nbt_is(tag, NBT_INT)) {
		id = g_strdup_printf("DIM%d", (int)tag->integer);
		return g_intern_string(save_old_dimension(id));
	}
	if (!nbt_is(tag, NBT_STRING) || !text_is_resource_id(tag->text, strlen(tag->text)))
		return NULL;
	id = text_full_id(tag->text);
	return g_intern_string(id);
}

static bool check_place(const struct nbt *player, const char *path, GError **error)
{
	double pos[3];

	if (!nbt_to_vector(nbt_get(player, "Pos"), pos) || !isfinite(pos[0] + pos[1] + pos[2]))
		return fail(error, ERROR_DAMAGED, "%s: the player has no valid Pos", path);
	return dimension_of(player) ||
	       fail(error, ERROR_DAMAGED, "%s: the player has no valid Dimension", path);
}

struct nbt *player_read(const struct player_file *player, GError **error)
{
	g_autoptr(nbt_t) root = read_dat(player->path, error);
	g_autoptr(nbt_t) body = NULL;

	if (!root)
		return NULL;
	body = player->in_level ? nbt_take(nbt_get(root, "Data"), "Player")
				: g_steal_pointer(&root);
	if (!check_place(body, player->path, error))
		return NULL;
	if (player->dimension && player->dimension != dimension_of(body)) {
		fail_changed(error, player->path);
		return NULL;
	}
	return g_steal_pointer(&body);
}

static void add_unread(const struct listing *listing, const GError *problem)
{
	g_ptr_array_add(listing->unread, g_utf8_make_valid(problem->message, -1));
}

/* Takes over `player.path`. The first file of a uuid is the one that counts. */
static void add_player(const struct listing *listing, struct player_file player)
{
	g_autofree char *path = player.path;
	g_autoptr(GError) problem = NULL;
	g_autoptr(nbt_t) body = NULL;

	if (!g_hash_table_add(listing->seen, g_memdup2(&player.uuid, sizeof(player.uuid))))
		return;
	body = player_read(&player, &problem);
	if (!body) {
		add_unread(listing, problem);
		return;
	}
	player.dimension = dimension_of(body);
	player.path = g_steal_pointer(&path);
	g_array_append_val(listing->players, player);
}

/* The game reads only UUID.dat. Its backups and half-written files have longer names. */
static bool parse_file_name(const char *name, struct uuid *uuid)
{
	return strlen(name) == UUID_LENGTH + strlen(PLAYER_SUFFIX) &&
	       g_str_has_suffix(name, PLAYER_SUFFIX) && uuid_parse(name, UUID_LENGTH, uuid);
}

static void add_folder(const struct listing *listing, const struct save *save, const char *folder,
		       struct task *task)
{
	g_autofree char *dir = g_build_filename(save->dir, folder, NULL);
	g_autoptr(GError) problem = NULL;
	struct dirent **entries = NULL;
	int count = scandir(dir, &entries, NULL, alphasort);

	if (count < 0) {
		bool absent = errno == ENOENT || errno == ENOTDIR;

		fail_errno(&problem, dir);
		if (!absent || g_file_test(dir, G_FILE_TEST_IS_SYMLINK))
			add_unread(listing, problem);
	}
	for (int i = 0; i < count; i++) {
		struct player_file player = {0};

		if (!task_cancelled(task) && parse_file_name(entries[i]->d_name, &player.uuid)) {
			player.path = g_build_filename(dir, entries[i]->d_name, NULL);
			add_player(listing, player);
		}
		free(entries[i]);
	}
	free((void *)entries);
}

/* Before 1.16 a uuid was two longs. A player that has none gets the nil uuid. */
static struct uuid uuid_of(const struct nbt *player)
{
	const struct nbt *most = nbt_get(player, "UUIDMost"), *least = nbt_get(player, "UUIDLeast");
	struct uuid uuid;

	if (nbt_to_uuid(nbt_get(player, "UUID"), &uuid))
		return uuid;
	if (nbt_is(most, NBT_LONG) && nbt_is(least, NBT_LONG))
		return (struct uuid){most->integer, least->integer};
	return (struct uuid){0};
}

static void add_single_player(const struct listing *listing, const struct save *save)
{
	g_autofree char *path = g_build_filename(save->dir, LEVEL_FILE, NULL);
	g_autoptr(GError) problem = NULL;
	g_autoptr(nbt_t) root = read_dat(path, &problem);
	const struct nbt *body = nbt_get(nbt_get(root, "Data"), "Player");

	/* A damaged level.dat may have held a player. */
	if (error_is(problem, ERROR_DAMAGED) || error_is(problem, ERROR_LIMIT))
		add_unread(listing, problem);
	if (body)
		add_player(listing, (struct player_file){.uuid = uuid_of(body),
							 .path = g_steal_pointer(&path),
							 .in_level = true});
}

static void player_clear(void *player)
{
	g_free(((struct player_file *)player)->path);
}

static int by_uuid(const void *a, const void *b)
{
	return strcmp(uuid_format(((const struct player_file *)a)->uuid).text,
		      uuid_format(((const struct player_file *)b)->uuid).text);
}

GArray *players_list(const struct save *save, GPtrArray *unread, struct task *task, GError **error)
{
	g_autoptr(GArray) players = g_array_new(FALSE, FALSE, sizeof(struct player_file));
	g_autoptr(GHashTable) seen = g_hash_table_new_full(uuid_hash, uuid_equal, g_free, NULL);
	const struct listing listing = {.players = players, .seen = seen, .unread = unread};

	g_array_set_clear_func(players, player_clear);
	add_folder(&listing, save, "players/data", task); /* from 26.1 */
	add_folder(&listing, save, "playerdata", task);
	add_single_player(&listing, save);
	g_array_sort(players, by_uuid);
	return task_continues(task, error) ? g_steal_pointer(&players) : NULL;
}

GHashTable *players_read_names(const struct save *save, GError **problem)
{
	GHashTable *names = g_hash_table_new_full(uuid_hash, uuid_equal, g_free, g_free);
	g_autofree char *path = save_usercache_path(save);
	g_autoptr(json_object) cache = path ? json_file_read_array(path, problem) : NULL;
	size_t count = cache ? json_object_array_length(cache) : 0;

	for (size_t i = 0; i < count; i++) {
		json_object *entry = json_object_array_get_idx(cache, i);
		const char *name = json_get_string(entry, "name");
		const char *id = json_get_string(entry, "uuid");
		struct uuid uuid;

		/* The server lists the latest name of a uuid first. */
		if (name && *name && id && uuid_parse_loose(id, &uuid) &&
		    !g_hash_table_contains(names, &uuid))
			g_hash_table_insert(names, g_memdup2(&uuid, sizeof(uuid)),
					    g_utf8_make_valid(name, -1));
	}
	return names;
}
