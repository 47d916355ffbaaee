/* Assertions on the world's globals, its storage and its blocks. */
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

static struct nbt *look_world(struct inquiry *inquiry)
{
	struct nbt *facts = facts_of_globals(inquiry->world);
	struct nbt *chunks = nbt_set(facts, "forcedChunk", nbt_new(NBT_LIST));
	g_autoptr(GArray) forced = chunks_forced(inquiry->world, id_overworld());
	struct fields asked = fields_object(inquiry->fields, "biome");
	int32_t pos[3];

	for (guint i = 0; i < forced->len; i++) {
		struct cell_pos chunk = g_array_index(forced, struct cell_pos, i);
		struct nbt *pair[] = {nbt_new_integer(NBT_INT, chunk.x),
				      nbt_new_integer(NBT_INT, chunk.z)};

		nbt_append(chunks, nbt_new_sequence(NBT_LIST, pair, 2));
	}
	if (fields_ints(&asked, "pos*", 3, pos)) {
		struct nbt *biome = nbt_set(facts, "biome", nbt_new(NBT_COMPOUND));
		struct cell_pos cell = {id_overworld(), pos[0], pos[1], pos[2]};

		nbt_set(biome, "pos", nbt_new_vector((double[]){pos[0], pos[1], pos[2]}));
		fact_text(biome, "id", biome_get(inquiry->world, cell));
	}
	return facts;
}

static const struct shape gamerule_shape = {
	.rules = RULES({.key = "value", .kind = AS_TEXT, .fact = ITSELF}, RULE_EXISTS),
	.implies_exists = true,
};

static struct nbt *look_gamerule(struct inquiry *inquiry)
{
	const char *name = inquiry_name(inquiry, "name*");
	const char *value = name ? g_hash_table_lookup(inquiry->world->gamerules, name) : NULL;

	return value ? nbt_new_string(value) : NULL;
}

static const struct shape sequence_shape = {
	.rules = RULES({.key = "state", .kind = AS_INTEGER, .fact = ITSELF}, RULE_EXISTS),
	.implies_exists = true,
};

static struct nbt *look_sequence(struct inquiry *inquiry)
{
	const char *name = inquiry_name(inquiry, "name*");
	const int64_t *state =
		name ? g_hash_table_lookup(inquiry->world->random_sequences, name) : NULL;

	return state ? nbt_new_integer(NBT_LONG, *state) : NULL;
}

/* As in the game, an empty storage and one never written are alike: absent, yet equal to {}. */
static struct nbt *look_storage(struct inquiry *inquiry)
{
	const char *id = inquiry_id(inquiry, "id*");
	const struct nbt *stored = id ? g_hash_table_lookup(inquiry->world->storage, id) : NULL;

	if (stored && stored->count)
		return nbt_copy(stored);
	return fields_has(inquiry->fields, "equals") ? nbt_new(NBT_COMPOUND) : NULL;
}

static const struct shape block_shape = {
	.rules = RULES({.key = "id", .kind = AS_ID},
		       {.key = "properties", .kind = AS_TEXT, .op = OP_MEMBERS},
		       RULE_PATH_TEST("nbt"), RULE_EXISTS),
};

static struct nbt *look_block(struct inquiry *inquiry)
{
	struct cell_pos cell = {.dimension =
					fields_id(inquiry->fields, "dimension", id_overworld())};
	struct nbt *facts, *view;
	int32_t pos[3];

	if (!fields_ints(inquiry->fields, "pos*", 3, pos))
		return NULL;
	cell = (struct cell_pos){cell.dimension, pos[0], pos[1], pos[2]};
	inquiry->subject =
		g_strdup_printf("%d %d %d in %s", cell.x, cell.y, cell.z, cell.dimension);
	facts = facts_of_block(inquiry->world, cell);
	view = block_view(inquiry->world, cell);
	if (view)
		nbt_set(facts, "nbt", view);
	else if (facts)
		nbt_free(nbt_take(facts, "nbt"));
	return facts;
}

static const struct shape chunk_shape = {.rules = RULES(RULE_EXISTS), .implies_exists = true};

static struct nbt *look_chunk(struct inquiry *inquiry)
{
	int32_t x = fields_int(inquiry->fields, "x*", 0), z = fields_int(inquiry->fields, "z*", 0);
	const char *dimension = fields_id(inquiry->fields, "dimension", id_overworld());

	inquiry->subject = g_strdup_printf("%d %d in %s", x, z, dimension);
	return chunk_is_forced(inquiry->world, dimension, x, z) ? nbt_new_string("forced") : NULL;
}

static const struct shape scheduled_shape = {
	.rules = RULES({.key = "id*", .fact = "function", .names = true},
		       {.key = "dueTick", .kind = AS_INTEGER}, RULE_EXISTS, RULE_COUNT),
	.implies_exists = true,
};

static struct nbt *look_scheduled(struct inquiry *inquiry)
{
	const char *text = fields_string(inquiry->fields, "id*", NULL);
	bool is_tag = text && *text == '#';
	GError *error = NULL;
	const char *id = text ? id_parse(text + is_tag, "function id", &error) : NULL;

	if (fields_adopt(inquiry->fields, "id", error)) {
		g_autofree char *full = g_strconcat(is_tag ? "#" : "", id, NULL);

		json_set_string(inquiry->fields->json, "id", full);
	}
	return facts_of_schedule(inquiry->world);
}

const struct family world_families[] = {
	{.name = "world", .look = look_world, .shape = &world_shape},
	{.name = "gamerule", .look = look_gamerule, .shape = &gamerule_shape},
	{.name = "randomSequence", .look = look_sequence, .shape = &sequence_shape},
	{.name = "storage", .look = look_storage, .shape = &path_shape},
	{.name = "block", .look = look_block, .shape = &block_shape},
	{.name = "forcedChunk", .look = look_chunk, .shape = &chunk_shape},
	{.name = "scheduled", .look = look_scheduled, .shape = &scheduled_shape, .picks = true},
	{0},
};
