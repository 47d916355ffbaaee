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

		nbt_set_text(criteria, objective->name, objective->criteria);
		nbt_append(details, nbt_of_objective(objective));
		if (g_hash_table_size(objective->scores))
			put_table(scores, objective->name, objective->scores, from_score);
	}
}

static void add_displays(struct nbt *root, const struct world *world)
{
	struct nbt *list = nbt_set(root, "scoreboardDisplays", nbt_new(NBT_LIST));

	for (const char *const *slot = display_slots; *slot; slot++) {
		const struct objective *objective = display_get(world, *slot);
		struct nbt *nbt;

		if (!objective)
			continue;
		nbt = nbt_new(NBT_COMPOUND);
		nbt_set_text(nbt, "slot", *slot);
		nbt_set_text(nbt, "objective", objective->name);
		nbt_append(list, nbt);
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

		nbt_set(by_name, team->name, nbt_of_team(world, team));
	}
	for (guint i = 0; i < bossbars->len; i++) {
		const struct bossbar *bossbar = bossbars->pdata[i];

		nbt_set(by_id, bossbar->id, nbt_of_bossbar(bossbar));
	}
}

static struct nbt *nbt_of_chunk(const struct world *world G_GNUC_UNUSED, struct cell_pos pos)
{
	struct nbt *nbt = nbt_new(NBT_COMPOUND);

	put_integer(nbt, "x", pos.x);
	put_integer(nbt, "z", pos.z);
	if (pos.dimension != id_overworld())
		nbt_set_text(nbt, "dimension", pos.dimension);
	return nbt;
}

static struct nbt *nbt_of_biome(const struct world *world, struct cell_pos pos)
{
	struct nbt *nbt = nbt_of_chunk(world, pos);

	put_integer(nbt, "y", pos.y);
	nbt_set_text(nbt, "biome", biome_get(world, pos));
	return nbt;
}

/* Takes over `cells`. */
static struct nbt *list_positions(const struct world *world, GArray *positions,
				  struct nbt *(*describe)(const struct world *, struct cell_pos))
{
	struct nbt *list = nbt_new(NBT_LIST);

	for (guint i = 0; i < positions->len; i++)
		nbt_append(list, describe(world, g_array_index(positions, struct cell_pos, i)));
	g_array_unref(positions);
	return list;
}

/* A snapshot has x, y and z for `pos`, and names an equipment slot only once, as the key. */
static struct nbt *to_snapshot_keys(struct nbt *nbt, const struct entity *entity)
{
	const struct nbt *equipment = nbt_get(nbt, "equipment");

	nbt_free(nbt_take(nbt, "pos"));
	put_real(nbt, "x", entity->pos[0]);
	put_real(nbt, "y", entity->pos[1]);
	put_real(nbt, "z", entity->pos[2]);
	for (size_t i = 0; i < equipment->count; i++)
		nbt_free(nbt_take(nbt_child(equipment, i), "slot"));
	return nbt;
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

	g_ptr_array_extend(sorted, (GPtrArray *)all, NULL, NULL);
	g_ptr_array_sort(sorted, entity_compare);
	for (guint i = 0; i < sorted->len; i++) {
		const struct entity *entity = sorted->pdata[i];

		nbt_append(entities, to_snapshot_keys(nbt_of_entity(world, entity, true), entity));
		if (entity->player)
			nbt_set(players, entity->holder,
				to_snapshot_keys(nbt_of_player(world, entity), entity));
	}
}

struct nbt *snapshot_state(struct sandbox *sandbox)
{
	struct world *world = sandbox->world;
	struct nbt *root = nbt_of_globals(world);

	add_objectives(root, world);
	add_displays(root, world);
	add_teams_and_bossbars(root, world);
	add_entities(root, world);
	put_table(root, "storage", world->storage, from_storage);
	nbt_set(root, "blocks", list_positions(world, blocks_placed(world), nbt_of_block));
	nbt_set(root, "biomes", list_positions(world, biomes_placed(world), nbt_of_biome));
	nbt_set(root, "forcedChunks",
		list_positions(world, chunks_forced(world, NULL), nbt_of_chunk));
	nbt_set(root, "scheduled", nbt_of_schedule(world));
	return root;
}

struct nbt *snapshot_nbt(struct sandbox *sandbox)
{
	const struct world *world = sandbox->world;
	struct nbt *root = snapshot_state(sandbox);
	struct nbt *outputs = nbt_set(root, "outputs", nbt_new(NBT_LIST));

	for (guint i = 0; i < world->outputs->len; i++)
		nbt_append(outputs, nbt_of_output(world->outputs->pdata[i]));
	if (world->events)
		nbt_set(root, "playerEventTraces", nbt_copy(world->events));
	return root;
}

struct json_object *snapshot_of(struct sandbox *sandbox)
{
	g_autoptr(nbt_t) nbt = snapshot_nbt(sandbox);

	return value_to_json(nbt, true);
}

static void put_side(struct nbt *change, GString *text, const char *side, const struct nbt *value)
{
	g_autoptr(json_object) json = value ? value_to_json(value, false) : NULL;

	if (!value)
		return;
	nbt_set(change, side, nbt_copy(value));
	g_string_append_printf(text, " %s %s", side, json_text(json));
}

static void add_change(struct nbt *changes, const char *path, const struct nbt *before,
		       const struct nbt *after)
{
	struct nbt *change = nbt_new(NBT_COMPOUND);
	g_autoptr(GString) text = g_string_new(NULL);
	const char *kind = "changed";

	if (!before || !after)
		kind = after ? "added" : "removed";
	g_string_printf(text, "%s %s", kind, path);
	put_side(change, text, "before", before);
	put_side(change, text, "after", after);
	nbt_set_text(change, "path", path);
	nbt_set_text(change, "kind", kind);
	nbt_set_text(change, "text", text->str);
	nbt_append(changes, change);
}

static void compare(struct nbt *changes, GString *path, const struct nbt *before,
		    const struct nbt *after);

static void compare_child(struct nbt *changes, GString *path, const char *key,
			  const struct nbt *before, const struct nbt *after)
{
	size_t length = path->len;

	g_string_append_c(path, '/');
	for (; *key; key++)
		if (*key == '~' || *key == '/')
			g_string_append(path, *key == '~' ? "~0" : "~1");
		else
			g_string_append_c(path, *key);
	compare(changes, path, before, after);
	g_string_truncate(path, length);
}

static void compare(struct nbt *changes, GString *path, const struct nbt *before,
		    const struct nbt *after)
{
	if (before && after && nbt_equal(before, after))
		return;
	if (nbt_is(before, NBT_COMPOUND) && nbt_is(after, NBT_COMPOUND)) {
		for (size_t i = 0; i < before->count; i++)
			compare_child(changes, path, before->members[i].key, nbt_child(before, i),
				      nbt_get(after, before->members[i].key));
		for (size_t i = 0; i < after->count; i++)
			if (!nbt_get(before, after->members[i].key))
				compare_child(changes, path, after->members[i].key, NULL,
					      nbt_child(after, i));
	} else if (nbt_is_sequence(before) && nbt_is_sequence(after)) {
		for (size_t i = 0; i < MAX(before->count, after->count); i++) {
			char index[24];

			g_snprintf(index, sizeof(index), "%zu", i);
			compare_child(changes, path, index,
				      i < before->count ? before->items[i] : NULL,
				      i < after->count ? after->items[i] : NULL);
		}
	} else {
		add_change(changes, path->str, before, after);
	}
}

struct nbt *snapshot_diff(const struct nbt *before, const struct nbt *after)
{
	g_autoptr(GString) path = g_string_new(NULL);
	struct nbt *changes = nbt_new(NBT_LIST);

	compare(changes, path, before, after);
	return changes;
}
