/* The side effects that datapack libraries calculate with. */
#include <math.h>

#include "sandbox/command/args/angles.h"
#include "sandbox/world/output.h"
#include "sandbox/world/spawn.h"
#include "tests/support/sandbox.h"

SCRATCH_SUITE(side_effects);

#define IT "entity @e[tag=e,limit=1] "
#define SET_MATRIX "data modify " IT "transformation set value "

static struct sandbox *sandbox_of(const char *version)
{
	const struct schema_policy policy = {.version = version_find(version, NULL)};

	return sandbox_new(world_new(&policy, 0), packs_new(policy.version));
}

Test(side_effects, a_matrix_is_divided_and_split)
{
	g_autoptr(sandbox_t) box = test_sandbox();

	succeeds(box, "summon item_display 0 0 0 {Tags:[e]}");
	succeeds(box, SET_MATRIX "[4f,0f,0f,12f,0f,8f,0f,0f,0f,0f,2f,-2f,0f,0f,0f,4f]");
	assert_data(box, IT "transformation",
		    "{translation:[3f,0f,-0.5f],scale:[1f,2f,0.5f],"
		    "left_rotation:[0f,0f,0f,1f],right_rotation:[0f,0f,0f,1f]}");
	succeeds(box, SET_MATRIX "[3f,0f,0f,0f,-4f,0f,0f,0f,12f,0f,0f,0f,0f,0f,0f,1f]");
	cr_assert_eq(succeeds(box, "data get " IT "transformation.scale[0] 100.01"), 1300);
}

/* Turns a vector by one of a transformation's quaternions. */
static void turn(const struct nbt *quaternion, double vector[3])
{
	double q[4], twice[3];

	for (int i = 0; i < 4; i++)
		q[i] = nbt_number(quaternion->items[i]);
	for (int i = 0; i < 3; i++)
		twice[i] = 2 * (q[(i + 1) % 3] * vector[(i + 2) % 3] -
				q[(i + 2) % 3] * vector[(i + 1) % 3]);
	for (int i = 0; i < 3; i++)
		vector[i] += q[3] * twice[i] + q[(i + 1) % 3] * twice[(i + 2) % 3] -
			     q[(i + 2) % 3] * twice[(i + 1) % 3];
}

Test(side_effects, the_parts_multiply_back_to_the_matrix)
{
	static const double matrix[3][3] = {{1, 2, -3}, {0.5, -4, 1}, {2, 2, 5}};
	g_autoptr(sandbox_t) box = test_sandbox();
	const struct nbt *parts;

	succeeds(box, "summon block_display 0 0 0 "
		      "{Tags:[e],transformation:[1,2,-3,0,0.5,-4,1,0,2,2,5,0,0,0,0,1]}");
	succeeds(box, "data modify storage t:r parts set from " IT "transformation");
	parts = nbt_get(g_hash_table_lookup(box->world->storage, id_of("t:r")), "parts");
	for (int column = 0; column < 3; column++) {
		double vector[3] = {column == 0, column == 1, column == 2};

		turn(nbt_get(parts, "right_rotation"), vector);
		for (int i = 0; i < 3; i++)
			vector[i] *= nbt_number(nbt_get(parts, "scale")->items[i]);
		turn(nbt_get(parts, "left_rotation"), vector);
		for (int row = 0; row < 3; row++)
			cr_assert_float_eq(vector[row], matrix[row][column], 1e-3);
	}
}

Test(side_effects, only_an_axis_and_angle_changes_among_parts)
{
	g_autoptr(sandbox_t) box = test_sandbox();

	succeeds(box, "summon item_display 0 0 0 {Tags:[e]}");
	succeeds(box, "data merge " IT "{transformation:{right_rotation:[0.1f,0.2f,0.3f,0.9f],"
		      "left_rotation:{angle:1.5707964f,axis:[0f,1f,0f]}}}");
	assert_data(box, IT "transformation",
		    "{translation:[0f,0f,0f],scale:[1f,1f,1f],right_rotation:[0.1f,0.2f,0.3f,0.9f],"
		    "left_rotation:[0f,0.70710677f,0f,0.70710677f]}");
}

Test(side_effects, local_coordinates_use_the_table_of_sines)
{
	g_autoptr(sandbox_t) box = test_sandbox();

	succeeds(box, "summon marker 0 0 0 {Tags:[e]}");
	succeeds(box, "execute positioned 0.0 0.0 0.0 rotated 0 42 run tp @n[tag=e] ^ ^ ^100000");
	cr_assert_eq(succeeds(box, "data get " IT "Pos[1]"), -66907);
	cr_assert_eq(angle_sine(90), 1);
	cr_assert_eq(angle_sine(0.005F), 0);
	cr_assert_eq(angle_sine(1e30F), angle_sine(1e20F));
}

Test(side_effects, the_arctangent_is_close_all_around)
{
	for (int degrees = -179; degrees < 180; degrees++)
		cr_assert_float_eq(
			angle_towards(7 * sin(degrees * G_PI / 180), 7 * cos(degrees * G_PI / 180)),
			degrees, 1e-3);
	cr_assert_eq(angle_towards(0, 0), 0);
}

Test(side_effects, a_text_display_resolves_its_text)
{
	g_autoptr(sandbox_t) box = test_sandbox();

	succeeds(box, "scoreboard objectives add o dummy");
	succeeds(box, "scoreboard players set n o 7");
	succeeds(box, "summon pig 0 0 0 {Passengers:[{id:text_display,Tags:[e],"
		      "text:{score:{name:n,objective:o}}}]}");
	assert_data(box, IT "text", "'7'");
	succeeds(box, "data merge storage t:r {words:[a,{text:b,bold:1b}],n:2.5f}");
	succeeds(box, "data modify " IT "text set value [{selector:'@p',color:red},"
		      "{storage:'t:r',nbt:'words[]',interpret:1b,separator:'-'}]");
	assert_data(box, IT "text",
		    "{text:Steve,insertion:Steve,color:red,"
		    "extra:[{text:a,extra:['-',{text:b,bold:1b}]}]}");
	succeeds(box, "data modify " IT "text set value {storage:'t:r',nbt:n,plain:1b}");
	assert_data(box, IT "text", "{text:'',extra:['2.5',f]}");
	succeeds(box, "data modify " IT "text set value {text:kept}");
	assert_data(box, IT "text", "{text:kept}");
}

Test(side_effects, shown_nbt_is_spaced_and_quoted_from_26_1)
{
	const char *const cases[][2] = {
		{"26.2", "{a: [1b, 2b], \"b c\": [I; 3], s: \"x\"} \"x\""},
		{"1.21.11", "{a:[1b,2b],\"b c\":[I;3],s:\"x\"} x"},
	};

	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
		g_autoptr(sandbox_t) box = sandbox_of(cases[i][0]);
		const struct output *output;

		cr_assert(player_join(box->world, "Alex", NULL));
		succeeds(box, "data merge storage t:r {x:{a:[1b,2b],'b c':[I;3],s:x}}");
		succeeds(box, "tellraw @a [{storage:'t:r',nbt:x},' ',{storage:'t:r',nbt:'x.s'}]");
		output = box->world->outputs->pdata[box->world->outputs->len - 1];
		cr_assert_str_eq(output->text, cases[i][1], "%s", output->text);
	}
}

Test(side_effects, text_that_holds_itself_meets_the_limit)
{
	g_autoptr(sandbox_t) box = test_sandbox();

	succeeds(box, "data merge storage t:r {x:[{storage:'t:r',nbt:x,interpret:1b},"
		      "{storage:'t:r',nbt:x,interpret:1b}]}");
	refuses(box, "summon text_display 0 0 0 {text:{storage:'t:r',nbt:x,interpret:1b}}",
		ERROR_LIMIT, "100000 parts");
}

Test(side_effects, a_sign_resolves_its_json)
{
	g_autoptr(sandbox_t) box = sandbox_of("1.21.1");

	succeeds(box, "data merge storage t:r {n:12}");
	succeeds(box, "setblock 0 0 0 oak_sign{front_text:{messages:["
		      "'{\"storage\":\"t:r\",\"nbt\":\"n\"}','\"a\"','\"\"','\"\"']}}");
	assert_data(box, "block 0 0 0 front_text.messages[0]", "'\"12\"'");
	succeeds(box, "data modify block 0 0 0 front_text.messages[1] set value "
		      "'{\"storage\":\"t:r\",\"nbt\":\"n\",\"bold\":true}'");
	assert_data(box, "block 0 0 0 front_text.messages[1]", "'{\"bold\":true,\"text\":\"12\"}'");
}

Test(side_effects, levels_leave_the_bar_alone)
{
	g_autoptr(sandbox_t) box = test_sandbox();

	succeeds(box, "xp set Steve 100 levels");
	succeeds(box, "xp set Steve 371 points");
	succeeds(box, "xp set Steve 0 levels");
	assert_data(box, "entity Steve XpP", "0.5f");
	cr_assert_eq(succeeds(box, "xp query Steve points"), 3);
}

Test(side_effects, a_list_had_one_type)
{
	g_autoptr(sandbox_t) box = sandbox_of("1.21.1");

	succeeds(box, "data merge storage t:r {list:[a,b]}");
	fails(box, "data modify storage t:r list append value {k:1}");
	fails(box, "data modify storage t:r list[0] set value 1");
	succeeds(box,
		 "execute store result storage t:r list[0] int 1 run data get storage t:r list");
	assert_data(box, "storage t:r list", "[a,b]");
	succeeds(box, "data modify storage t:r list[] set value 1");
	succeeds(box, "data modify storage t:r list prepend value 2");
	assert_data(box, "storage t:r list", "[2,1,1]");
}

Test(side_effects, a_stack_reads_back_in_full)
{
	g_autoptr(sandbox_t) box = test_sandbox();

	succeeds(box,
		 "summon item 0 0 0 {Tags:[e],Item:{id:stone,components:{custom_data:{a:1}}}}");
	assert_data(box, IT "Item",
		    "{id:'minecraft:stone',count:1,components:{'minecraft:custom_data':{a:1}}}");
}
