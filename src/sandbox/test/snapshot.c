#include "sandbox/test/snapshot.h"

#include <string.h>

#include "sandbox/test/assert/value.h"
#include "sandbox/test/world_nbt.h"

static struct nbt *from_score(const void *score)
{
	return nbt_new_integer(NBT_INT, ((const struct score *)score)->value);
}

static struct nbt *from_storage(const void *compound)
{
	return nbt_copy(compound);
}

static void add_objectives(struct nbt *root, const struct world *world)
{
	g_autoptr(GPtrArray) objectives = scoreboard_objectives(world);
	struct nbt *criteria = nbt_set(root, "objectives", nbt_new(NBT_COMPOUND));
	struct nbt *details = nbt_set(root, "objectiveDetails", nbt_new(NBT_LIST));
	struct nbt *scores = nbt_set(root, "scores", nbt_new(NBT_COMPOUND));

	for (guint i = 0; i < objectives->len; i++) {
		const struct objective *objective = objectives->pdata[i];

		fact_text(criteria, objective->name, objective->criteria);
		nbt_append(details, facts_of_objective(objective));
		if (g_hash_table_size(objective->scores))
			fact_table(scores, objective->name, objective->scores, from_score);
	}
}

static void add_displays(struct nbt *root, const struct world *world)
{
	struct nbt *list = nbt_set(root, "scoreboardDisplays", nbt_new(NBT_LIST));

	for (const char *const *slot = display_slots; *slot; slot++) {
		const struct objective *objective = display_get(world, *slot);
		struct nbt *facts;

		if (!objective)
			continue;
		facts = nbt_new(NBT_COMPOUND);
		fact_text(facts, "slot", *slot);
		fact_text(facts, "objective", objective->name);
		nbt_append(list, facts);
	}
}

static void add_teams_and_bossbars(struct nbt *root, const struct world *world)
{
	g_autoptr(GPtrArray) teams = scoreboard_teams(world);
	g_autoptr(GPtrArray) bossbars = scoreboard_bossbars(world);
	struct nbt *by_name = nbt_set(root, "teams", nbt_new(NBT_COMPOUND));
	struct nbt *by_id = nbt_set(root, "bossbars", nbt_new(NBT_COMPOUND));

	for (guint i = 0; i < teams->len; i++) {
		const struct team *team = teams->pdata[i];

		nbt_set(by_name, team->name, facts_of_team(world, team));
	}
	for (guint i = 0; i < bossbars->len; i++) {
		const struct bossbar *bossbar = bossbars->pdata[i];

		nbt_set(by_id, bossbar->id, facts_of_bossbar(bossbar));
	}
}

static struct nbt *facts_of_chunk(const struct world *world, struct cell_pos pos)
{
	struct nbt *facts = nbt_new(NBT_COMPOUND);

	(void)world;
	fact_integer(facts, "x", pos.x);
	fact_integer(facts, "z", pos.z);
	if (pos.dimension != id_overworld())
		fact_text(facts, "dimension", pos.dimension);
	return facts;
}

static struct nbt *facts_of_biome(const struct world *world, struct cell_pos pos)
{
	struct nbt *facts = facts_of_chunk(world, pos);

	fact_integer(facts, "y", pos.y);
	fact_text(facts, "biome", biome_get(world, pos));
	return facts;
}

/* Takes over `cells`. */
static struct nbt *list_cells(const struct world *world, GArray *cells,
			      struct nbt *(*describe)(const struct world *, struct cell_pos))
{
	struct nbt *list = nbt_new(NBT_LIST);

	for (guint i = 0; i < cells->len; i++)
		nbt_append(list, describe(world, g_array_index(cells, struct cell_pos, i)));
	g_array_unref(cells);
	return list;
}

/* A snapshot has x, y and z for `pos`, and names an equipment slot only once, as the key. */
static struct nbt *respell_entity(struct nbt *facts, const struct entity *entity)
{
	const struct nbt *equipment = nbt_get(facts, "equipment");

	nbt_free(nbt_take(facts, "pos"));
	fact_real(facts, "x", entity->pos[0]);
	fact_real(facts, "y", entity->pos[1]);
	fact_real(facts, "z", entity->pos[2]);
	for (size_t i = 0; i < equipment->count; i++)
		nbt_free(nbt_take(nbt_child(equipment, i), "slot"));
	return facts;
}

static int entity_compare(const void *left, const void *right)
{
	const struct entity *a = *(struct entity *const *)left, *b = *(struct entity *const *)right;

	if (a->type != b->type)
		return strcmp(a->type, b->type);
	if (a->uuid.high != b->uuid.high)
		return a->uuid.high < b->uuid.high ? -1 : 1;
	return (a->uuid.low > b->uuid.low) - (a->uuid.low < b->uuid.low);
}

static void add_entities(struct nbt *root, struct world *world)
{
	const GPtrArray *all = entities_all(world);
	g_autoptr(GPtrArray) sorted = g_ptr_array_sized_new(all->len);
	struct nbt *entities = nbt_set(root, "entities", nbt_new(NBT_LIST));
	struct nbt *players = nbt_set(root, "players", nbt_new(NBT_COMPOUND));

	for (guint i = 0; i < all->len; i++)
		g_ptr_array_add(sorted, all->pdata[i]);
	g_ptr_array_sort(sorted, entity_compare);
	for (guint i = 0; i < sorted->len; i++) {
		const struct entity *entity = sorted->pdata[i];

		nbt_append(entities, respell_entity(facts_of_entity(world, entity, true), entity));
		if (entity->player)
			nbt_set(players, entity->holder,
				respell_entity(facts_of_player(world, entity), entity));
	}
}

struct nbt *snapshot_facts(struct sandbox *sandbox)
{
	struct world *world = sandbox->world;
	struct nbt *root = facts_of_globals(world);
	struct nbt *outputs = nbt_set(root, "outputs", nbt_new(NBT_LIST));

	add_objectives(root, world);
	add_displays(root, world);
	add_teams_and_bossbars(root, world);
	add_entities(root, world);
	fact_table(root, "storage", world->storage, from_storage);
	nbt_set(root, "blocks", list_cells(world, blocks_placed(world), facts_of_block));
	nbt_set(root, "biomes", list_cells(world, biomes_placed(world), facts_of_biome));
	nbt_set(root, "forcedChunks",
		list_cells(world, chunks_forced(world, NULL), facts_of_chunk));
	nbt_set(root, "scheduled", facts_of_schedule(world));
	for (guint i = 0; i < world->outputs->len; i++)
		nbt_append(outputs, facts_of_output(world->outputs->pdata[i]));
	if (world->events)
		nbt_set(root, "playerEventTraces", nbt_copy(world->events));
	return root;
}

struct json_object *snapshot_of(struct sandbox *sandbox)
{
	g_autoptr(nbt_t) facts = snapshot_facts(sandbox);

	return value_to_json(facts, true);
}
