#include "sandbox/test/packtest/movement.h"

#include <stdlib.h>
#include <string.h>

#include "registry/id_families.h"
#include "sandbox/command/args/coordinates.h"
#include "sandbox/test/packtest/causes.h"

#define NEAR 256 /* blocks from the test's corner */
#define ACTIVE_BLOCKS \
	"redstone_wire redstone_block redstone_torch redstone_wall_torch repeater comparator " \
	"observer piston sticky_piston hopper dropper dispenser crafter command_block " \
	"*_command_block furnace blast_furnace smoker brewing_stand spawner water lava fire"
#define SHORT_LIVED "tnt falling_block firework_rocket lightning_bolt evoker_fangs eye_of_ender"
#define DROP_SELECTOR "type ?= ?(minecraft:)?(item|experience_orb)\\b"

static bool is_set(const struct entity *entity, const char *field)
{
	const struct nbt *value = nbt_get(entity->data, field);

	return nbt_is_number(value) && nbt_number(value) != 0;
}

/* The game never moves these. Nor does it let a dummy fall, since that is a client's work. */
static bool is_fixed(const struct entity *entity)
{
	static const char *const types[] = {
		"minecraft:marker",	  "minecraft:interaction",	 "minecraft:block_display",
		"minecraft:item_display", "minecraft:text_display",	 "minecraft:painting",
		"minecraft:item_frame",	  "minecraft:glow_item_frame",	 "minecraft:leash_knot",
		"minecraft:end_crystal",  "minecraft:area_effect_cloud", NULL,
	};

	return g_strv_contains(types, entity->type) || entity->player || entity->vehicle ||
	       is_set(entity, "NoAI") || is_set(entity, "Marker");
}

/* Whether the game may have removed the entity by now, with no command. */
static bool runs_out(const struct world *world, const struct entity *entity)
{
	double duration = entity_number(entity, "Duration", -1);

	if (names_include("area_effect_cloud", entity->type))
		return duration >= 0 && duration <= (double)(world->ticks_run - entity->spawn_tick);
	return names_include(SHORT_LIVED, entity->type) && world->ticks_run > entity->spawn_tick;
}

/* Names what would move an entity in the game, or returns NULL. AI only may move it. */
static const char *mover_of(const struct world *world, const struct entity *entity, bool with_ai)
{
	const struct coordinates below = {.value = {0, -1.0 / 16, 0}, .relative = {1, 1, 1}};
	struct source at = {0};
	double motion[3];

	if (is_fixed(entity))
		return NULL;
	if (nbt_to_vector(nbt_get(entity->data, "Motion"), motion) &&
	    (motion[0] != 0 || motion[1] != 0 || motion[2] != 0))
		return "physics (an entity has Motion)";
	source_move_to(&at, entity);
	if (!is_set(entity, "NoGravity") &&
	    block_state_is_air(block_get(world, coordinates_cell(&below, &at))))
		return "gravity (an entity is in the air)";
	if (with_ai && schema_has(schema_of_entity(entity->type), "NoAI", NULL))
		return "the AI of mobs";
	return NULL;
}

/* Names a block near the test that acts by itself in the game, or returns NULL. */
static const char *active_block(const struct test_session *session)
{
	const struct world *world = session->sandbox->world;
	g_autoptr(GArray) cells = blocks_placed(world);

	for (guint i = 0; i < cells->len; i++) {
		struct cell_pos cell = g_array_index(cells, struct cell_pos, i);
		const char *id = block_state_id(block_get(world, cell));

		if (abs(cell.x - session->corner.x) <= NEAR &&
		    abs(cell.z - session->corner.z) <= NEAR && names_include(ACTIVE_BLOCKS, id))
			return id;
	}
	return NULL;
}

void movement_check(struct test_session *session, const char *condition, bool held)
{
	struct world *world = session->sandbox->world;
	const GPtrArray *entities = entities_all(world);
	const char *subject = condition + (g_str_has_prefix(condition, "not ") ? 4 : 0);
	const char *block;

	if (world->lacks_drops && g_regex_match_simple(DROP_SELECTOR, subject, 0, 0))
		causes_add(session, "not modelled: what a killed mob or a destroyed block drops");
	if (!session->tick ||
	    !(g_str_has_prefix(subject, "entity ") || g_str_has_prefix(subject, "data entity ") ||
	      (!held && !g_str_has_prefix(subject, "chat "))))
		return;
	block = held ? NULL : active_block(session);
	if (block)
		causes_add(session, "not modelled: what %s does as ticks pass", block);
	if (session->jumped && strstr(subject, "entity "))
		causes_add(session, "not modelled: physics (a dummy has jumped)");
	for (guint i = 0; i < entities->len; i++) {
		bool about_entities = strstr(subject, "entity ") != NULL;
		const struct entity *entity = entities->pdata[i];
		const char *mover = mover_of(world, entity, !held && about_entities);

		if (mover) {
			causes_add(session, "not modelled: %s", mover);
			return;
		}
		if (about_entities && runs_out(world, entity)) {
			causes_add(session, "not modelled: what %s does as ticks pass",
				   entity->type);
			return;
		}
	}
}
