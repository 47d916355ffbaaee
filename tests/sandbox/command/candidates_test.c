#include "sandbox/command/candidates.h"
#include "sandbox/command/engine.h"
#include "sandbox/command/selection.h"
#include "sandbox/world/spawn.h"
#include "tests/support/sandbox.h"

SCRATCH_SUITE(candidates);

#define PICK(rand, choices) (choices)[g_rand_int_range(rand, 0, G_N_ELEMENTS(choices))]

static const char *const dimensions[] = {"overworld", "overworld", "overworld", "the_nether"};

/* Halves of a block give many ties, and many entities exactly on a selector's edge. */
static double coordinate(GRand *rand)
{
	if (g_rand_int_range(rand, 0, 50) == 0)
		return g_rand_double_range(rand, -2e7, 2e7);
	return g_rand_int_range(rand, -12, 13) / 2.0;
}

static const char *any_entity(struct world *world, GRand *rand)
{
	const GPtrArray *all = entities_all(world);

	return ((struct entity *)all->pdata[g_rand_int_range(rand, 0, (gint32)all->len)])->holder;
}

static void summon(struct sandbox *box, GRand *rand)
{
	static const char *const kinds[][2] = {
		{"pig", "{}"},
		{"pig", "{Tags:[a]}"},
		{"pig", "{Passengers:[{id:cow,Pos:[1d,2d,3d],Passengers:[{id:pig}]}]}"},
		{"ghast", "{Tags:[a]}"},
		{"armor_stand", "{Marker:1b}"},
		{"interaction", "{}"},
		{"item_frame", "{Facing:2b}"},
	};
	const char *const *kind = PICK(rand, kinds);
	const char *dimension = PICK(rand, dimensions);
	double x = coordinate(rand), z = coordinate(rand);
	g_autofree char *command =
		g_strdup_printf("execute in %s run summon %s %.2f %d %.2f %s", dimension, kind[0],
				x, g_rand_int_range(rand, -3, 4), z, kind[1]);

	succeeds(box, command);
}

/* A change that the game refuses, such as an edit of a player, is as good a test as any. */
static void change_world(struct sandbox *box, GRand *rand)
{
	static const char *const changes[] = {
		"tp @s ~ ~ ~",
		"tp @s ~ ~ ~",
		"tp @s @e[sort=random,limit=1]",
		"execute at @s run tp @e[distance=..1] ~0.25 ~ ~",
		"data modify entity @s Pos set from entity @e[sort=random,limit=1] Pos",
		"execute store result entity @s Pos[0] double 0.03 if entity @e",
		"ride @s mount @e[sort=random,limit=1]",
		"ride @s dismount",
		"spreadplayers 0 0 1 5 false @s",
		"data merge entity @n[type=interaction] {width:9f,height:7f}",
		"data merge entity @n[type=armor_stand] {Marker:0b}",
		"kill @s",
		"kill @e[type=pig,limit=1]",
	};
	const char *self = any_entity(box->world, rand), *dimension = PICK(rand, dimensions);
	double x = coordinate(rand), z = coordinate(rand);
	g_autofree char *command =
		g_strdup_printf("execute as %s in %s positioned %.2f 0.0 %.2f run %s", self,
				dimension, x, z, PICK(rand, changes));
	struct outcome outcome;

	sandbox_command(box, command, &outcome, NULL);
	if (g_rand_int_range(rand, 0, 6) == 0)
		summon(box, rand);
}

static char *any_selector(GRand *rand)
{
	static const char *const types[] = {"",
					    "",
					    "type=pig,",
					    "type=!pig,",
					    "type=item_frame,",
					    "type=bat,",
					    "type=!#skeletons,",
					    "type=#no:such_tag,"};
	static const char *const places[] = {"",
					     "distance=..0.5,",
					     "distance=1..2,",
					     "distance=3..,",
					     "dx=0,",
					     "dx=-2,dy=1,dz=0.5,",
					     "x=1,z=-2,dz=3,distance=..3,"};
	static const char *const filters[] = {"", "", "tag=a,", "predicate=t:coin,"};
	static const char *const orders[] = {"sort=arbitrary",	      "limit=2",
					     "sort=nearest,limit=1",  "sort=nearest,limit=5",
					     "sort=furthest,limit=2", "sort=nearest",
					     "sort=random,limit=3"};
	const char *type = PICK(rand, types), *place = PICK(rand, places);
	const char *filter = PICK(rand, filters);

	return g_strconcat("@e[", type, place, filter, PICK(rand, orders), "]", NULL);
}

static GPtrArray *scan(const struct call *call, const struct selector *selector, GError **error)
{
	const struct selector_scope scope = call_selector_scope(call);
	const GPtrArray *all = entities_all(call->world);
	g_autoptr(GPtrArray) living = g_ptr_array_new();

	for (guint i = 0; i < all->len; i++) {
		struct entity *entity = all->pdata[i];

		if (!entity->player || entity_number(entity, "Health", 1) > 0)
			g_ptr_array_add(living, entity);
	}
	return selector_select(selector, &scope, living->pdata, living->len, error);
}

/* Returns how many entities both selected. */
static guint compare_with_scan(struct sandbox *box, GRand *rand)
{
	g_autofree char *text = any_selector(rand);
	g_autoptr(selector_t) selector =
		selector_parse(text, box->world->policy.version->grammar, NULL);
	struct source source = {.dimension = id_of(PICK(rand, dimensions))};
	const struct call call = {.sandbox = box, .world = box->world, .source = &source};
	g_autoptr(GPtrArray) indexed = NULL;
	g_autoptr(GPtrArray) scanned = NULL;
	guint32 seed = g_rand_int(rand), next_draw;

	cr_assert(selector, "%s", text);
	for (int axis = 0; axis < 3; axis++)
		source.pos[axis] = coordinate(rand);
	g_rand_set_seed(box->engine->random, seed);
	g_rand_set_seed(box->random, seed + 1);
	indexed = call_select(&call, selector, NULL);
	next_draw = g_rand_int(box->engine->random) ^ g_rand_int(box->random);
	g_rand_set_seed(box->engine->random, seed);
	g_rand_set_seed(box->random, seed + 1);
	scanned = scan(&call, selector, NULL);
	cr_assert_eq(next_draw, g_rand_int(box->engine->random) ^ g_rand_int(box->random), "%s",
		     text);
	cr_assert_eq(!indexed, !scanned, "%s", text);
	if (!scanned)
		return 0;
	cr_assert_eq(indexed->len, scanned->len, "%s", text);
	cr_assert(!scanned->len || memcmp(indexed->pdata, scanned->pdata,
					  scanned->len * sizeof(void *)) == 0,
		  "%s", text);
	return scanned->len;
}

Test(candidates, indexes_select_what_a_scan_selects)
{
	scratch_write("pack/pack.mcmeta", "{\"pack\":{\"min_format\":107,\"max_format\":108}}");
	scratch_write("pack/data/t/predicate/coin.json",
		      "{\"condition\":\"random_chance\",\"chance\":0.5}");
	for (guint32 seed = 1; seed <= 3; seed++) {
		g_autoptr(sandbox_t) box = test_sandbox();
		g_autoptr(GRand) rand = g_rand_new_with_seed(seed);
		guint selected = 0;

		for (int i = 0; i < 300; i++)
			summon(box, rand);
		for (int i = 0; i < 600; i++) {
			if (i == 300)
				succeeds(box, "kill Steve");
			change_world(box, rand);
			for (int query = 0; query < 4; query++)
				selected += compare_with_scan(box, rand);
		}
		cr_assert_gt(selected, 5000);
	}
}

Test(candidates, a_search_leaves_out_what_is_far)
{
	g_autoptr(sandbox_t) box = test_sandbox();
	const struct source source = {.dimension = id_overworld(), .pos = {500, 0, 0}};
	const struct call call = {.sandbox = box, .world = box->world, .source = &source};
	const struct selector_scope scope = call_selector_scope(&call);
	const char *const texts[] = {"@n", "@e[distance=..2]", "@e[dx=1]", "@e[type=cow]"};

	for (int x = 0; x < 1000; x++)
		entity_spawn(box->world, id_of(x % 200 ? "pig" : "cow"), id_overworld(),
			     (double[3]){x, 0, 0}, NULL, NULL);
	for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
		g_autoptr(selector_t) selector =
			selector_parse(texts[i], box->world->policy.version->grammar, NULL);
		struct candidates candidates = candidates_find(box->world, selector, &scope);
		int count = 0;

		while (candidates_next(&candidates))
			count++;
		candidates_clear(&candidates);
		cr_assert(count >= 1 && count <= 6, "%s has %d candidates", texts[i], count);
	}
}
