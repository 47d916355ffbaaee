/* Assertions on the world's globals, its storage and its blocks. */
#include "sandbox/advancement/event_log.h"
#include "sandbox/test/assert/family.h"

static const struct shape border_shape = {
	.rules = RULES({.key = "centerX", .kind = AS_NUMBER}, {.key = "centerZ", .kind = AS_NUMBER},
		       {.key = "size", .kind = AS_NUMBER}, {.key = "targetSize", .kind = AS_NUMBER},
		       {.key = "lerpTimeSeconds", .kind = AS_NUMBER},
		       {.key = "damageBuffer", .kind = AS_NUMBER},
		       {.key = "damageAmount", .kind = AS_NUMBER},
		       {.key = "warningDistance", .kind = AS_NUMBER},
		       {.key = "warningTime", .kind = AS_NUMBER}),
};

static const struct shape biome_shape = {
	.rules = RULES({.key = "pos*", .kind = AS_VECTOR}, {.key = "id*", .kind = AS_ID}),
};

static const struct shape world_shape = {
	.rules = RULES({.key = "gameTime", .kind = AS_INTEGER},
		       {.key = "dayTime|time", .kind = AS_INTEGER},
		       {.key = "seed", .kind = AS_INTEGER},
		       {.key = "weather", .kind = AS_CHOICE, .choices = weather_names},
		       {.key = "weatherDuration", .kind = AS_INTEGER},
		       {.key = "difficulty", .kind = AS_CHOICE, .choices = difficulty_names},
		       {.key = "defaultGameMode|defaultGamemode",
			.kind = AS_CHOICE,
			.choices = game_mode_names},
		       {.key = "randomSequences", .kind = AS_INTEGER, .op = OP_MEMBERS},
		       {.key = "forcedChunk", .kind = AS_CHUNK, .op = OP_HAS},
		       {.key = "biome", .op = OP_NESTED, .shape = &biome_shape},
		       {.key = "worldSpawn", .op = OP_NESTED, .shape = &spawn_shape},
		       {.key = "worldBorder", .op = OP_NESTED, .shape = &border_shape}),
};

static struct nbt *get_world(struct lookup *lookup)
{
	struct nbt *nbt = nbt_of_globals(lookup->world);
	struct nbt *chunks = nbt_set(nbt, "forcedChunk", nbt_new(NBT_LIST));
	g_autoptr(GArray) forced = chunks_forced(lookup->world, id_overworld());
	struct fields asked = fields_object(lookup->fields, "biome");
	int32_t pos[3];

	for (guint i = 0; i < forced->len; i++) {
		struct cell_pos chunk = g_array_index(forced, struct cell_pos, i);
		struct nbt *pair[] = {nbt_new_integer(NBT_INT, chunk.x),
				      nbt_new_integer(NBT_INT, chunk.z)};

		nbt_append(chunks, nbt_new_sequence(NBT_LIST, pair, 2));
	}
	if (fields_ints(&asked, "pos*", 3, pos)) {
		struct nbt *biome = nbt_set(nbt, "biome", nbt_new(NBT_COMPOUND));
		struct cell_pos cell = {id_overworld(), pos[0], pos[1], pos[2]};

		nbt_set(biome, "pos", nbt_new_vector((double[]){pos[0], pos[1], pos[2]}));
		nbt_set_text(biome, "id", biome_get(lookup->world, cell));
	}
	return nbt;
}

static const struct shape gamerule_shape = {
	.rules = RULES({.key = "value", .kind = AS_TEXT, .field = ITSELF}, RULE_EXISTS),
	.implies_exists = true,
};

static struct nbt *get_gamerule(struct lookup *lookup)
{
	const char *name = lookup_name(lookup, "name*");
	const char *value = name ? g_hash_table_lookup(lookup->world->gamerules, name) : NULL;

	return value ? nbt_new_string(value) : NULL;
}

static const struct shape sequence_shape = {
	.rules = RULES({.key = "state", .kind = AS_INTEGER, .field = ITSELF}, RULE_EXISTS),
	.implies_exists = true,
};

static struct nbt *get_sequence(struct lookup *lookup)
{
	const char *name = lookup_name(lookup, "name*");
	const int64_t *state =
		name ? g_hash_table_lookup(lookup->world->random_sequences, name) : NULL;

	return state ? nbt_new_integer(NBT_LONG, *state) : NULL;
}

/* As in the game, an empty storage and one never written are alike: absent, yet equal to {}. */
static struct nbt *get_storage(struct lookup *lookup)
{
	const char *id = lookup_id(lookup, "id*");
	const struct nbt *stored = id ? g_hash_table_lookup(lookup->world->storage, id) : NULL;

	if (id && lookup->scope->watch)
		*lookup->scope->watch =
			watch_storage(id, fields_string(lookup->fields, "path", NULL));
	if (stored && stored->count)
		return nbt_copy(stored);
	return fields_has(lookup->fields, "equals") ? nbt_new(NBT_COMPOUND) : NULL;
}

static const struct shape block_shape = {
	.rules = RULES({.key = "id", .kind = AS_ID},
		       {.key = "properties", .kind = AS_TEXT, .op = OP_MEMBERS}, RULE_PATH("nbt"),
		       RULE_EXISTS),
};

static struct nbt *get_block(struct lookup *lookup)
{
	const char *dimension = fields_id(lookup->fields, "dimension", NULL);
	struct cell_pos cell;
	struct nbt *nbt, *view;
	int32_t pos[3];

	if (!fields_ints(lookup->fields, "pos*", 3, pos))
		return NULL;
	if (!dimension)
		dimension = event_log_dimension(lookup->world, pos);
	cell = (struct cell_pos){dimension, pos[0], pos[1], pos[2]};
	lookup->label = g_strdup_printf("%d %d %d in %s", cell.x, cell.y, cell.z, cell.dimension);
	if (lookup->scope->watch)
		*lookup->scope->watch = watch_block(cell);
	nbt = nbt_of_block(lookup->world, cell);
	view = block_view(lookup->world, cell);
	if (view)
		nbt_set(nbt, "nbt", view);
	else if (nbt)
		nbt_free(nbt_take(nbt, "nbt"));
	return nbt;
}

static const struct shape chunk_shape = {.rules = RULES(RULE_EXISTS), .implies_exists = true};

static struct nbt *get_chunk(struct lookup *lookup)
{
	int32_t x = fields_int(lookup->fields, "x*", 0), z = fields_int(lookup->fields, "z*", 0);
	const char *dimension = fields_id(lookup->fields, "dimension", id_overworld());

	lookup->label = g_strdup_printf("%d %d in %s", x, z, dimension);
	return chunk_is_forced(lookup->world, dimension, x, z) ? nbt_new_string("forced") : NULL;
}

static const struct shape scheduled_shape = {
	.rules = RULES({.key = "id*", .field = "function", .identifies = true},
		       {.key = "dueTick", .kind = AS_INTEGER}, RULE_EXISTS, RULE_COUNT),
	.implies_exists = true,
};

static struct nbt *get_scheduled(struct lookup *lookup)
{
	const char *text = fields_string(lookup->fields, "id*", NULL);
	bool is_tag = text && *text == '#';
	GError *error = NULL;
	const char *id = text ? id_parse(text + is_tag, "function id", &error) : NULL;

	if (fields_adopt(lookup->fields, "id", error)) {
		g_autofree char *full = g_strconcat(is_tag ? "#" : "", id, NULL);

		json_set_string(lookup->fields->json, "id", full);
	}
	return nbt_of_schedule(lookup->world);
}

const struct family world_families[] = {
	{.name = "world", .get = get_world, .shape = &world_shape},
	{.name = "gamerule", .get = get_gamerule, .shape = &gamerule_shape},
	{.name = "randomSequence", .get = get_sequence, .shape = &sequence_shape},
	{.name = "storage", .get = get_storage, .shape = &path_shape},
	{.name = "block", .get = get_block, .shape = &block_shape},
	{.name = "forcedChunk", .get = get_chunk, .shape = &chunk_shape},
	{.name = "scheduled", .get = get_scheduled, .shape = &scheduled_shape, .of_list = true},
	{0},
};
