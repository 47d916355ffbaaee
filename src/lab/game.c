#include "lab/game.h"

#include <math.h>
#include <string.h>

#include "base/text.h"
#include "fork/write.h"

#define CHUNK_BLOCKS 16
#define FORCELOAD_LIMIT 256
#define WORLD_RADIUS 30000000

struct entity {
	struct uuid uuid;
	char *type, *nbt, *dimension;
	double pos[3], vel[3];
};

struct game {
	GPtrArray *entities; /* in tick order */
	GHashTable *uuids;   /* those that are taken; the keys point into the entities */
	GHashTable *forced;  /* of chunk_key */
	struct uuid refused;
	size_t summons;
	bool frozen;
};

static void entity_free(struct entity *entity)
{
	g_free(entity->type);
	g_free(entity->nbt);
	g_free(entity->dimension);
	g_free(entity);
}

struct game *game_new(const char *refused_uuid)
{
	struct game *game = g_new0(struct game, 1);

	game->entities = g_ptr_array_new_with_free_func((GDestroyNotify)entity_free);
	game->uuids = g_hash_table_new(uuid_hash, uuid_equal);
	game->forced = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	if (refused_uuid && uuid_parse(refused_uuid, strlen(refused_uuid), &game->refused))
		g_hash_table_add(game->uuids, &game->refused);
	return game;
}

void game_free(struct game *game)
{
	g_hash_table_unref(game->uuids);
	g_hash_table_unref(game->forced);
	g_ptr_array_unref(game->entities);
	g_free(game);
}

size_t game_summons(const struct game *game)
{
	return game->summons;
}

static int chunk_of(double coordinate)
{
	return (int)floor(coordinate / CHUNK_BLOCKS);
}

static char *chunk_key(const char *dimension, int x, int z)
{
	return g_strdup_printf("%s %d %d", dimension, x, z);
}

static bool is_loaded(const struct game *game, const char *dimension, const double pos[3])
{
	g_autofree char *key = chunk_key(dimension, chunk_of(pos[0]), chunk_of(pos[2]));

	return g_hash_table_contains(game->forced, key);
}

static void advance(const char **cursor, size_t length)
{
	*cursor += length + ((*cursor)[length] == ' ');
}

static bool take_literal(const char **cursor, const char *words)
{
	size_t length = strlen(words);

	if (strncmp(*cursor, words, length) != 0 || ((*cursor)[length] && (*cursor)[length] != ' '))
		return false;
	advance(cursor, length);
	return true;
}

static char *take_id(const char **cursor)
{
	g_autofree char *word = g_strndup(*cursor, strcspn(*cursor, " "));

	advance(cursor, strlen(word));
	return text_full_id(word);
}

/* As in the game, an exponent is no part of a coordinate. */
static bool take_coordinates(const char **cursor, double *values, size_t count)
{
	for (size_t i = 0; i < count; i++) {
		size_t length = strspn(*cursor, "-." G_CSET_DIGITS);
		char *end;

		values[i] = g_ascii_strtod(*cursor, &end);
		if (length == 0 || end != *cursor + length || fabs(values[i]) > WORLD_RADIUS)
			return false;
		advance(cursor, length);
	}
	return true;
}

/* The text that follows a key of the outermost compound, or NULL. */
static const char *find_tag(const char *nbt, const char *key)
{
	int depth = 0;
	char quote = 0;

	for (const char *at = nbt; *at; at++) {
		if (quote) {
			if (*at == quote)
				quote = 0;
			at += *at == '\\' && at[1];
		} else if (*at == '"' || *at == '\'') {
			quote = *at;
		} else {
			const char *name = at + 1 + strspn(at + 1, " \"'");

			depth += (*at == '{' || *at == '[') - (*at == '}' || *at == ']');
			if (depth == 1 && (*at == '{' || *at == ',') &&
			    g_str_has_prefix(name, key) && strchr("\"':", name[strlen(key)]))
				return name + strlen(key);
		}
	}
	return NULL;
}

static bool read_numbers(const char *nbt, const char *key, double *values, size_t count)
{
	const char *at = find_tag(nbt, key);

	for (size_t i = 0; at && i < count; i++) {
		char *end;

		values[i] = g_ascii_strtod(at + strspn(at, "\"':[I;,dD "), &end);
		at = end;
	}
	return at != NULL;
}

static uint64_t join_words(const double words[2])
{
	return (uint64_t)(uint32_t)lround(words[0]) << 32 | (uint32_t)lround(words[1]);
}

static char *unknown_command(void)
{
	return g_strdup("Unknown or incomplete command. See below for error");
}

static char *summon(struct game *game, const char *dimension, const char *cursor)
{
	g_autofree char *type = take_id(&cursor);
	struct entity entity = {.uuid = {.high = G_MAXUINT64, .low = ++game->summons}}, *added;
	double words[4];

	if (!take_coordinates(&cursor, entity.pos, 3) || (*cursor && *cursor != '{'))
		return unknown_command();
	if (read_numbers(cursor, "UUID", words, 4))
		entity.uuid = (struct uuid){join_words(words), join_words(words + 2)};
	if (g_hash_table_contains(game->uuids, &entity.uuid))
		return g_strdup("Unable to summon entity");
	read_numbers(cursor, "Motion", entity.vel, 3);
	entity.type = g_strdup(type);
	entity.nbt = g_strdup(*cursor ? cursor : "{}");
	entity.dimension = g_strdup(dimension);
	added = g_memdup2(&entity, sizeof entity);
	g_ptr_array_add(game->entities, added);
	g_hash_table_add(game->uuids, &added->uuid);
	return g_strdup_printf("Summoned new %s", text_short_id(type));
}

static char *forceload(struct game *game, const char *dimension, const char *cursor)
{
	double from[2], to[2];
	int low[2], high[2];
	int64_t count = 1;

	if (!take_coordinates(&cursor, from, 2))
		return unknown_command();
	memcpy(to, from, sizeof to);
	if (*cursor && !take_coordinates(&cursor, to, 2))
		return unknown_command();
	for (int axis = 0; axis < 2; axis++) {
		low[axis] = chunk_of(MIN(from[axis], to[axis]));
		high[axis] = chunk_of(MAX(from[axis], to[axis]));
		count *= high[axis] - low[axis] + 1;
	}
	if (count > FORCELOAD_LIMIT)
		return g_strdup("Too many chunks in the specified area");
	for (int x = low[0]; x <= high[0]; x++)
		for (int z = low[1]; z <= high[1]; z++)
			g_hash_table_add(game->forced, chunk_key(dimension, x, z));
	return g_strdup_printf("Marked %d chunks in %s to be force loaded", (int)count, dimension);
}

static char *tick(struct game *game, const char *action)
{
	if (strcmp(action, "freeze") == 0 || strcmp(action, "unfreeze") == 0)
		game->frozen = strcmp(action, "freeze") == 0;
	else if (strcmp(action, "query") != 0)
		return unknown_command();
	return g_strdup(game->frozen ? "The game is frozen" : "The game is running normally");
}

char *game_run(struct game *game, const char *command)
{
	g_autofree char *dimension = g_strdup(GAME_OVERWORLD);
	const char *cursor = command + (*command == '/');
	bool executing = take_literal(&cursor, "execute");
	double pos[3];

	while (executing) {
		if (take_literal(&cursor, "run")) {
			executing = take_literal(&cursor, "execute");
		} else if (take_literal(&cursor, "in")) {
			g_free(dimension);
			dimension = take_id(&cursor);
		} else if (!take_literal(&cursor, "if loaded") ||
			   !take_coordinates(&cursor, pos, 3)) {
			return unknown_command();
		} else if (!*cursor) {
			return g_strdup(is_loaded(game, dimension, pos) ? "Test passed"
									: "Test failed");
		} else if (!is_loaded(game, dimension, pos)) {
			return NULL;
		}
	}
	if (take_literal(&cursor, "summon"))
		return summon(game, dimension, cursor);
	if (take_literal(&cursor, "forceload add"))
		return forceload(game, dimension, cursor);
	return take_literal(&cursor, "tick") ? tick(game, cursor) : unknown_command();
}

static bool write_entity(struct fork_writer *writer, const struct entity *entity, GError **error)
{
	struct fork_entry entry = {.uuid = entity->uuid, .type = entity->type, .nbt = entity->nbt};

	memcpy(entry.pos, entity->pos, sizeof entry.pos);
	memcpy(entry.vel, entity->vel, sizeof entry.vel);
	return fork_writer_add(writer, &entry, error);
}

struct fork *game_snapshot(const struct game *game, const char *dimension, const char *dir,
			   GError **error)
{
	g_autoptr(fork_writer_ptr) writer = fork_writer_new(dir, error);
	g_autofree char *id = text_full_id(dimension);
	struct fork_meta meta = {.dimension = id, .has_tick = true, .tick = GAME_TICK};

	if (!writer)
		return NULL;
	for (guint i = 0; i < game->entities->len; i++) {
		const struct entity *entity = game->entities->pdata[i];

		if (strcmp(entity->dimension, id) == 0 && is_loaded(game, id, entity->pos) &&
		    !write_entity(writer, entity, error))
			return NULL;
	}
	return fork_writer_finish(writer, &meta, error) ? fork_load(dir, NULL, error) : NULL;
}
