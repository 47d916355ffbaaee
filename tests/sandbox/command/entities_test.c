#include "tests/support/sandbox.h"

SCRATCH_SUITE(entity_commands);

#define PIG "@e[type=pig,limit=1]"
#define CART "@e[type=minecart,limit=1]"

static void replies(struct sandbox *sandbox, const char *command, bool success, const char *reply)
{
	g_autoptr(GPtrArray) feedback = g_ptr_array_new_with_free_func(g_free);
	GPtrArray *outer = sandbox->feedback;
	g_autoptr(GError) error = NULL;
	struct outcome outcome;

	sandbox->feedback = feedback;
	cr_assert(sandbox_command(sandbox, command, &outcome, &error), "%s", error->message);
	sandbox->feedback = outer;
	cr_assert_eq(feedback->len, 1, "%s", command);
	cr_assert_str_eq(feedback->pdata[0], reply, "%s", (char *)feedback->pdata[0]);
	cr_assert_eq(outcome.success, success, "%s", command);
}

Test(entity_commands, summon)
{
	g_autoptr(sandbox_t) box = test_sandbox();
	const char *duplicate = "Unable to summon entity due to duplicate UUIDs";

	replies(box, "summon armor_stand", true, "Summoned new Armor Stand");
	replies(box, "summon pig -3 4 5.0 {UUID:[I;0,0,0,1],Pos:[9d,9d,9d],CustomName:'[Bo]'}",
		true, "Summoned new [Bo]");
	assert_data(box, "entity " PIG " Pos", "[-2.5d,4d,5d]");
	replies(box, "summon cow 0 0 0 {Passengers:[{id:cow,UUID:[I;0,0,0,1]}]}", false, duplicate);
	replies(box, "summon cow 0 0 0 {UUID:[I;0,0,0,2],Passengers:[{id:cow,UUID:[I;0,0,0,2]}]}",
		false, duplicate);
	replies(box, "summon cow 30000000.0 0 0", false, "Invalid position for summon");
	refuses(box, "summon cow 0 0 0 {Helth:1f}", ERROR_INPUT, "Health");
	refuses(box, "summon cow 0 0 0 {UUID:3}", ERROR_INPUT, "UUID");
	refuses(box, "summon player", ERROR_COMMAND, "Can't summon");
	fails(box, "execute if entity @e[type=cow]");
}

Test(entity_commands, kill)
{
	g_autoptr(sandbox_t) box = test_sandbox();

	succeeds(box, "summon minecart 0 0 0 {Passengers:[{id:pig}]}");
	replies(box, "kill " CART, true, "Killed Minecart");
	fails(box, "ride " PIG " dismount");
	replies(box, "kill @e", true, "Killed 2 entities");
	fails(box, "kill @e");
	fails(box, "kill");
	assert_data(box, "entity @a[limit=1] Health", "0f");
}

Test(entity_commands, tag)
{
	g_autoptr(sandbox_t) box = test_sandbox();

	succeeds(box, "summon pig 0 0 0 {Tags:[z]}");
	replies(box, "tag Steve list", true, "Steve has no tags");
	cr_assert_eq(succeeds(box, "tag @e add z"), 1);
	fails(box, "tag @e add z");
	replies(box, "tag " PIG " add a", true, "Added tag 'a' to Pig");
	replies(box, "tag @e list", true, "The 2 entities have 2 total tags: a, z");
	cr_assert_eq(succeeds(box, "tag @e remove z"), 2);
	fails(box, "tag @e remove z");
	fails(box, "data get entity Steve Tags");
}

Test(entity_commands, teleport_turns)
{
	g_autoptr(sandbox_t) box = test_sandbox();

	replies(box, "tp Steve 1 2 3 270 100", true,
		"Teleported Steve to 1.500000, 2.000000, 3.500000");
	assert_data(box, "entity Steve Rotation", "[-90f,90f]");
	succeeds(box, "execute as Steve at @s run teleport ~1 ~ ~");
	assert_data(box, "entity Steve Pos", "[2.5d,2d,3.5d]");
	assert_data(box, "entity Steve Rotation", "[-90f,90f]");
	succeeds(box, "tp Steve 0 0 0 facing -5 0 0");
	/* The game turns radians into degrees with a float for pi. */
	assert_data(box, "entity Steve Rotation", "[89.999985f,0f]");
	succeeds(box, "summon pig 0 0 5 {Rotation:[12f,3f]}");
	succeeds(box, "tp Steve 0 0 0 facing entity " PIG " feet");
	assert_data(box, "entity Steve Rotation", "[-7.6293945E-6f,0f]");
	replies(box, "execute as Steve run tp " PIG, true, "Teleported Steve to Pig");
	assert_data(box, "entity Steve Rotation", "[12f,3f]");
	fails(box, "tp Steve 0 0 0 facing entity @n[type=cow]");
	fails(box, "tp Steve 0 20000000 0");
	assert_data(box, "entity Steve Pos", "[0.5d,0d,5.5d]");
}

Test(entity_commands, teleport_carries_riders)
{
	g_autoptr(sandbox_t) box = test_sandbox();
	const GPtrArray *all;

	succeeds(box, "summon minecart 0.0 0 0.0 {Passengers:[{id:pig,Pos:[0d,0.25d,0d]}]}");
	succeeds(box, "summon cow");
	succeeds(box, "execute in the_nether run tp " CART " 8.0 1 8.0");
	assert_data(box, "entity " PIG " Pos", "[8d,1.25d,8d]");
	all = entities_all(box->world);
	cr_assert_eq(((struct entity *)all->pdata[1])->type, id_of("cow"));
	cr_assert_eq(((struct entity *)all->pdata[3])->dimension, id_of("the_nether"));
	succeeds(box, "tp " PIG " Steve");
	fails(box, "data get entity " CART " Passengers");
}

Test(entity_commands, rotate)
{
	g_autoptr(sandbox_t) box = test_sandbox();

	replies(box, "rotate Steve 30 -100", true, "Rotated Steve");
	succeeds(box, "execute at Steve run rotate Steve ~5 ~10");
	assert_data(box, "entity Steve Rotation", "[35f,-80f]");
	succeeds(box, "rotate Steve facing 4.0 0 0.0");
	assert_data(box, "entity Steve Rotation", "[-90f,0f]");
}

Test(entity_commands, ride)
{
	g_autoptr(sandbox_t) box = test_sandbox();

	succeeds(box, "summon pig");
	succeeds(box, "summon minecart");
	replies(box, "ride " PIG " mount Steve", false, "Players can't be ridden");
	replies(box, "ride " PIG " mount " CART, true, "Pig started riding Minecart");
	replies(box, "ride " PIG " mount " CART, false, "Pig is already riding Minecart");
	fails(box, "ride " CART " mount " PIG);
	succeeds(box, "execute in the_end run tp Steve 0 0 0");
	fails(box, "ride Steve mount " PIG);
	replies(box, "ride " PIG " dismount", true, "Pig stopped riding Minecart");
}

Test(entity_commands, player_settings)
{
	g_autoptr(sandbox_t) box = test_sandbox();

	replies(box, "gamemode creative Steve", true, "Set Steve's game mode to Creative Mode");
	cr_assert_eq(succeeds(box, "gamemode creative @a"), 0);
	fails(box, "gamemode survival");
	assert_data(box, "entity Steve playerGameType", "1");
	assert_data(box, "entity Steve previousPlayerGameType", "0");
	succeeds(box, "spawnpoint Steve 1 2 -3 90");
	assert_data(box, "entity Steve respawn",
		    "{pos:[I;1,2,-3],dimension:'minecraft:overworld',yaw:90f,forced:1b}");
}

Test(entity_commands, damage)
{
	g_autoptr(sandbox_t) box = test_sandbox();

	succeeds(box, "summon pig 0 0 0 {AbsorptionAmount:1f}");
	replies(box, "damage " PIG " 3.5 mob_attack by Steve", true, "Applied 3.5 damage to Pig");
	assert_data(box, "entity " PIG " Health", "7.5f");
	succeeds(box, "data merge entity " PIG " {Invulnerable:1b}");
	fails(box, "damage " PIG " 8");
	/* The first hit is so recent that only the excess over its 3.5 counts. */
	succeeds(box, "damage " PIG " 11 out_of_world");
	fails(box, "execute if entity " PIG);
}

Test(entity_commands, a_box_selects_by_hitbox)
{
	g_autoptr(sandbox_t) sandbox = test_sandbox();

	succeeds(sandbox, "execute if entity @a[y=1.5,dx=0]");
	fails(sandbox, "execute if entity @a[y=1.9,dx=0]");
	succeeds(sandbox, "execute if entity @a[x=-1.2,dx=0]");
	fails(sandbox, "execute if entity @a[x=-1.4,dx=0]");
	succeeds(sandbox, "summon interaction 9.0 0 0.0 {width:4f}");
	succeeds(sandbox, "execute if entity @e[x=10.9,dx=0]");
	fails(sandbox, "execute if entity @e[x=11.0,dx=0]");
}

Test(entity_commands, nbt_reads_back_as_the_game_saves_it)
{
	g_autoptr(sandbox_t) sandbox = test_sandbox();

	succeeds(sandbox, "summon zombie 0 0 0 {NoAI:1,equipment:{head:{id:stone}}}");
	assert_data(sandbox, "entity @n[type=zombie] NoAI", "1b");
	succeeds(sandbox, "execute if entity @e[nbt={equipment:{head:{id:'minecraft:stone'}}}]");
	succeeds(sandbox, "setblock 0 0 0 chest{Items:[{Slot:1,id:stone}]}");
	succeeds(sandbox, "execute if data block 0 0 0 Items[{Slot:1b,id:'minecraft:stone'}]");
}
