#include "sandbox/world/entity.h"

#include "sandbox/world/export.h"
#include "sandbox/world/player.h"
#include "sandbox/world/spawn.h"
#include "sandbox/world/view.h"
#include "tests/support/forks.h"
#include "tests/support/sandbox.h"

SCRATCH_SUITE(entities);

static void count_warning(const char *message, void *count)
{
	(void)message;
	++*(int *)count;
}

static struct world *world_of(const char *version, int64_t seed)
{
	return world_new(&(struct schema_policy){.version = version_find(version, NULL)}, seed);
}

static struct nbt *parse(const char *text)
{
	struct nbt *tag = snbt_parse(text, SNBT_RECORDED, NULL);

	cr_assert(tag, "%s", text);
	return tag;
}

static struct entity *spawn(struct world *world, const char *type, const char *text, GError **error)
{
	g_autoptr(nbt_t) data = parse(text);

	return entity_spawn(world, id_of(type), id_overworld(), (double[]){1.5, 2, 3.5}, data,
			    error);
}

static void assert_tree(const struct nbt *tag, const char *text)
{
	g_autoptr(nbt_t) expected = parse(text);
	g_autofree char *found = tag ? snbt_print(tag) : g_strdup("nothing");

	cr_assert(tag && nbt_equal(tag, expected), "expected %s, found %s", text, found);
}

#define RIDER \
	"UUID:[I;0,0,0,2],Pos:[1.5d,2.1875d,3.5d],Motion:[0d,-9d,NaNd],Rotation:[321.7f,0f]," \
	"Health:7,Tags:[z,a,z],Modded:{a:[1b]}"
#define CART \
	"{UUID:[I;0,0,0,1],Pos:[1.5d,2d,3.5d],Motion:[0d,0d,0d],Rotation:[-90f,0f]," \
	"Passengers:[{id:'minecraft:frog'," RIDER "}]}"

Test(entities, a_recording_saves_back_as_it_came)
{
	g_autoptr(world_t) world = world_of("26.2", 0);
	g_autoptr(nbt_t) cart = NULL, frog = NULL;
	int warnings = 0;

	world->policy.warn = count_warning;
	world->policy.data = &warnings;
	cart = entity_save(spawn(world, "minecart", CART, NULL));
	frog = entity_save(entities_all(world)->pdata[1]);
	assert_tree(cart, CART);
	assert_tree(frog, "{" RIDER "}");
	cr_assert_eq(warnings, 1);
}

Test(entities, a_write_keeps_what_it_left_alone)
{
	g_autoptr(world_t) world = world_of("26.2", 0);
	struct entity *pig = spawn(world, "pig", "{Health:7,Tags:[z,a,z]}", NULL);
	g_autoptr(nbt_t) view = entity_view(world, pig);

	assert_tree(nbt_get(view, "Health"), "7f");
	assert_tree(nbt_get(view, "Tags"), "[a,z]");
	nbt_set(view, "Silent", parse("1b"));
	cr_assert(entity_write(world, pig, view, NULL));
	assert_tree(pig->data, "{Health:7,Tags:[z,a,z],Silent:1b}");
	nbt_set(view, "Pos", parse("[9d,9d,9d]"));
	nbt_set(view, "Helth", parse("1f"));
	cr_assert_not(entity_write(world, pig, view, NULL));
	cr_assert_eq(pig->pos[0], 1.5);
}

Test(entities, defaults_follow_the_version)
{
	g_autoptr(world_t) old = world_of("1.20.4", 0), recent = world_of("26.2", 0);
	g_autoptr(nbt_t) before = entity_view(old, spawn(old, "cow", "{}", NULL));
	g_autoptr(nbt_t) after = entity_view(recent, spawn(recent, "cow", "{}", NULL));

	assert_tree(nbt_get(before, "HandItems"), "[{},{}]");
	assert_tree(nbt_get(before, "FallDistance"), "0f");
	assert_tree(nbt_get(after, "fall_distance"), "0d");
	assert_tree(nbt_get(after, "Health"), "10f");
	cr_assert_null(nbt_get(after, "HandItems"));
	cr_assert_null(nbt_get(after, "NoAI"));
}

Test(entities, uuids_come_from_the_seed_alone)
{
	g_autoptr(world_t) a = world_of("26.2", 5), b = world_of("26.2", 5);
	g_autoptr(world_t) other = world_of("26.2", 6);
	const char *first = spawn(a, "pig", "{}", NULL)->holder;

	player_join(b, "Alex", NULL);
	cr_assert_null(spawn(b, "pig", "{Passengers:[{id:pig,Helth:1f}]}", NULL));
	cr_assert_str_eq(spawn(b, "pig", "{}", NULL)->holder, first);
	cr_assert_str_neq(spawn(other, "pig", "{}", NULL)->holder, first);
	cr_assert_eq(first[14], '4');
	cr_assert(strchr("89ab", first[19]));
}

Test(entities, the_tick_list_keeps_its_order_through_removals)
{
	g_autoptr(world_t) world = world_of("26.2", 0);
	g_autoptr(GPtrArray) model = g_ptr_array_new();
	g_autoptr(GRand) rand = g_rand_new_with_seed(4);

	for (int step = 0; step < 2000; step++) {
		struct entity *entity;

		if (model->len == 0 || g_rand_boolean(rand)) {
			g_ptr_array_add(model, spawn(world, "pig", "{}", NULL));
			continue;
		}
		entity = g_ptr_array_steal_index(model, g_rand_int(rand) % model->len);
		cr_assert_eq(entity_find(world, entity->uuid), entity);
		if (entity->dimension == id_overworld() && g_rand_boolean(rand)) {
			entity_move(world, entity, id_of("the_end"), entity->pos);
			g_ptr_array_add(model, entity);
		} else {
			entity_remove(world, entity);
			cr_assert_null(entity_find(world, entity->uuid));
			entities_sweep(world);
		}
	}
	cr_assert_eq(entities_all(world)->len, model->len);
	cr_assert_arr_eq(entities_all(world)->pdata, model->pdata, model->len * sizeof(void *));
}

Test(entities, a_stack_of_riders_has_a_limit)
{
	g_autoptr(world_t) world = world_of("26.2", 0);
	struct entity *top = spawn(world, "pig", "{}", NULL);

	for (int height = 2; height <= ENTITY_STACK_LIMIT + 1; height++) {
		struct entity *next = spawn(world, "pig", "{}", NULL);

		cr_assert_eq(entity_mount(next, top), height <= ENTITY_STACK_LIMIT);
		top = next;
	}
}

Test(entities, points_roll_over_into_levels)
{
	g_autoptr(world_t) world = world_of("26.2", 0);
	struct player *player = player_join(world, "Alex", NULL)->player;

	player_give_xp(player, 1396);
	cr_assert(player->xp_levels == 30 && player_bar_points(player) == 1);
	player_give_xp(player, -2);
	cr_assert(player->xp_levels == 29 && player_bar_points(player) == 106 &&
		  player->xp == 1394);
	player_give_xp(player, INT32_MIN);
	cr_assert(player->xp_levels == 0 && player_bar_points(player) == 0 && player->xp == 0);
}

Test(entities, a_player_shows_stacks_with_their_slots)
{
	g_autoptr(world_t) world = world_of("26.2", 0);
	struct entity *alex = player_join(world, "Alex", NULL);
	g_autoptr(nbt_t) view = NULL;

	alex->player->inventory[3] = parse("{id:a,count:2}");
	alex->player->ender_items[26] = parse("{id:b,count:1}");
	alex->player->selected_slot = 3;
	view = entity_view(world, alex);
	assert_tree(nbt_get(view, "Inventory"), "[{id:a,count:2,Slot:3b}]");
	assert_tree(nbt_get(view, "EnderItems"), "[{id:b,count:1,Slot:26b}]");
	assert_tree(nbt_get(view, "SelectedItem"), "{id:a,count:2}");
	assert_tree(nbt_get(view, "Health"), "20f");
	cr_assert_not(entity_write(world, alex, view, NULL));
}

Test(entities, an_export_is_a_valid_fork_of_one_dimension)
{
	g_autoptr(sandbox_t) sandbox = test_sandbox();
	g_autoptr(fork_t) fork = NULL;
	char hash[FORK_HASH_LENGTH + 1];
	struct fork_meta meta = {0};
	size_t count;

	succeeds(sandbox, "summon minecart 1 2 3 {Motion:[0d,0.5d,0d],Passengers:[{id:pig}]}");
	succeeds(sandbox, "execute in the_end run summon cow");
	cr_assert(world_export(sandbox->world, id_overworld(), "out", &meta, hash, &count, NULL));
	fork = forks_load("out");
	cr_assert(count == 2 && fork->count == 2 && fork->issue_count == 0);
	cr_assert_str_eq(fork->order_hash, hash);
	cr_assert_str_eq(fork->meta.minecraft, VERSION_DEFAULT);
	cr_assert_eq(fork->records[0].vel[1], 0.5);
	cr_assert(fork->records[1].flags & RECORD_RIDER);
}
