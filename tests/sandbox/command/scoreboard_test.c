#include "sandbox/world/scoreboard.h"
#include "tests/support/sandbox.h"

SCRATCH_SUITE(scoreboard);

static struct sandbox *with_objective(void)
{
	struct sandbox *box = test_sandbox();

	cr_assert_eq(succeeds(box, "scoreboard objectives add v dummy"), 1);
	return box;
}

static void set(struct sandbox *box, const char *holder, int32_t value)
{
	score_add(objective_find(box->world, "v"), holder)->value = value;
}

Test(scoreboard, operations_floor_and_wrap)
{
	static const struct {
		int32_t a;
		const char *operation;
		int32_t b, result;
	} cases[] = {
		{1, "=", 2, 2},
		{INT32_MAX, "+=", 1, INT32_MIN},
		{INT32_MIN, "-=", 1, INT32_MAX},
		{65537, "*=", 65536, 65536},
		{-7, "/=", 2, -4},
		{7, "/=", -2, -4},
		{-8, "/=", 2, -4},
		{INT32_MIN, "/=", -1, INT32_MIN},
		{-7, "%=", 3, 2},
		{7, "%=", -3, -2},
		{INT32_MIN, "%=", -1, 0},
		{3, "<", 2, 2},
		{3, ">", 2, 3},
		{3, "><", 2, 2},
	};
	g_autoptr(sandbox_t) box = with_objective();

	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
		g_autofree char *command = g_strdup_printf(
			"scoreboard players operation #a v %s #b v", cases[i].operation);

		set(box, "#a", cases[i].a);
		set(box, "#b", cases[i].b);
		cr_assert_eq(succeeds(box, command), cases[i].result, "%s", command);
	}
	cr_assert_eq(succeeds(box, "scoreboard players get #b v"), 3);
	fails(box, "scoreboard players operation #a v /= #unset v");
	fails(box, "scoreboard players operation #a v %= #unset v");
	cr_assert_eq(succeeds(box, "scoreboard players get #a v"), 2);
	cr_assert_eq(succeeds(box, "scoreboard players get #unset v"), 0);
}

Test(scoreboard, results_count_every_holder)
{
	g_autoptr(sandbox_t) box = with_objective();

	fails(box, "scoreboard players set * v 1");
	fails(box, "scoreboard players get Steve v");
	fails(box, "scoreboard players set @e[type=pig] v 1");
	cr_assert_eq(succeeds(box, "scoreboard players add @a v 4"), 4);
	cr_assert_eq(succeeds(box, "scoreboard players remove $x v 1"), -1);
	cr_assert_eq(succeeds(box, "scoreboard players add * v 1"), 5);
	cr_assert_eq(succeeds(box, "scoreboard players set * v 7"), 14);
	cr_assert_eq(succeeds(box, "scoreboard players operation sum v += * v"), 14);
	cr_assert_eq(succeeds(box, "scoreboard players list"), 3);
	cr_assert_eq(succeeds(box, "scoreboard players list @p"), 1);
	fails(box, "scoreboard players get * v");
	cr_assert_eq(succeeds(box, "scoreboard players reset sum v"), 1);
	cr_assert_eq(succeeds(box, "scoreboard players reset *"), 2);
	cr_assert_eq(succeeds(box, "scoreboard players display name a v \"A\""), 1);
	cr_assert_eq(
		succeeds(box, "scoreboard players display numberformat b v styled {bold:true}"), 1);
	cr_assert_eq(succeeds(box, "scoreboard players list"), 2);
	refuses(box, "scoreboard players add a v -1", ERROR_INPUT, "at least 0");
	refuses(box, "scoreboard players set a nope 1", ERROR_COMMAND, "nope");
}

Test(scoreboard, conditions_need_a_score)
{
	g_autoptr(sandbox_t) box = with_objective();

	set(box, "a", 1);
	set(box, "b", 2);
	succeeds(box, "execute if score a v < b v if score a v <= b v if score a v <= a v");
	succeeds(box, "execute if score b v > a v if score b v >= b v if score a v = a v");
	succeeds(box,
		 "execute unless score a v = b v unless score a v < a v unless score a v >= b v");
	cr_assert_eq(
		succeeds(box, "execute if score b v matches 2.. run scoreboard players get b v"),
		2);
	fails(box, "execute if score unset v matches 0");
	succeeds(box, "execute unless score unset v = unset v");
	fails(box, "execute unless score @s v matches 0");
}

Test(scoreboard, objectives_and_their_slots)
{
	g_autoptr(sandbox_t) box = with_objective();
	const struct objective *v = objective_find(box->world, "v");

	fails(box, "scoreboard objectives add v trigger");
	cr_assert_eq(succeeds(box, "scoreboard objectives add j minecraft.custom:minecraft.jump"),
		     2);
	cr_assert_eq(succeeds(box, "scoreboard objectives add hp health {\"text\":\"HP\"}"), 3);
	fails(box, "scoreboard players set Steve hp 1");
	refuses(box, "scoreboard objectives add x dumy", ERROR_INPUT, "unknown criterion");
	succeeds(box, "scoreboard objectives modify v displayname [\"a\",{text:'b'}]");
	succeeds(box, "scoreboard objectives modify v rendertype hearts");
	succeeds(box, "scoreboard objectives modify v displayautoupdate false");
	succeeds(box, "scoreboard objectives modify v numberformat fixed \"x\"");
	cr_assert_str_eq(v->display_name, "ab");
	cr_assert(v->hearts && !v->display_auto_update);
	succeeds(box, "scoreboard objectives setdisplay sidebar.team.red v");
	fails(box, "scoreboard objectives setdisplay sidebar.team.red v");
	refuses(box, "scoreboard objectives setdisplay top v", ERROR_INPUT, "display slot");
	cr_assert_eq(succeeds(box, "scoreboard objectives remove v"), 2);
	cr_assert_null(display_get(box->world, "sidebar.team.red"));
}

Test(scoreboard, a_trigger_fires_once)
{
	g_autoptr(sandbox_t) box = with_objective();

	succeeds(box, "scoreboard objectives add t trigger");
	fails(box, "scoreboard players enable Steve v");
	fails(box, "execute as Steve run trigger t");
	succeeds(box, "scoreboard players enable Steve t");
	fails(box, "scoreboard players enable Steve t");
	fails(box, "trigger t");
	cr_assert_eq(succeeds(box, "execute as Steve run trigger t set 5"), 5);
	fails(box, "execute as Steve run trigger t");
	succeeds(box, "scoreboard players enable Steve t");
	cr_assert_eq(succeeds(box, "execute as Steve run trigger t"), 6);
}

Test(scoreboard, a_holder_is_on_one_team)
{
	g_autoptr(sandbox_t) box = test_sandbox();

	succeeds(box, "team add red");
	cr_assert_eq(succeeds(box, "team add blue \"Blue\""), 2);
	fails(box, "team add red");
	fails(box, "team join green Steve");
	succeeds(box, "team join red @a");
	succeeds(box, "team join red #x");
	succeeds(box, "execute as Steve run team join blue");
	cr_assert_eq(succeeds(box, "team list red"), 1);
	succeeds(box, "execute if entity @a[team=blue]");
	fails(box, "team modify red friendlyFire true");
	succeeds(box, "team modify red friendlyFire false");
	refuses(box, "team modify red color mauve", ERROR_INPUT, "mauve");
	cr_assert_eq(succeeds(box, "team empty red"), 1);
	fails(box, "team empty red");
	cr_assert_eq(succeeds(box, "team remove blue"), 1);
	cr_assert_null(team_of(box->world, "Steve"));
}

Test(scoreboard, bossbars_fail_when_nothing_changes)
{
	g_autoptr(sandbox_t) box = test_sandbox();

	fails(box, "bossbar get b value");
	cr_assert_eq(succeeds(box, "bossbar add b \"Boss\""), 1);
	fails(box, "bossbar add minecraft:b \"Boss\"");
	cr_assert_eq(succeeds(box, "bossbar set b value 7"), 7);
	fails(box, "bossbar set b max 100");
	fails(box, "bossbar set b color white");
	succeeds(box, "bossbar set b style notched_6");
	succeeds(box, "bossbar set b visible false");
	cr_assert_eq(succeeds(box, "bossbar get b visible"), 0);
	cr_assert_eq(succeeds(box, "bossbar set b players @a"), 1);
	fails(box, "bossbar set b players Steve");
	cr_assert_eq(succeeds(box, "bossbar set b players @a[tag=none]"), 0);
	cr_assert_eq(succeeds(box, "bossbar remove b"), 0);
}

Test(scoreboard, a_short_uuid_names_its_entity)
{
	g_autoptr(sandbox_t) sandbox = test_sandbox();

	succeeds(sandbox, "scoreboard objectives add v dummy");
	succeeds(sandbox, "summon marker 0 0 0 {UUID:[I;0,0,0,10]}");
	succeeds(sandbox, "scoreboard players set 0-0-0-0-A v 3");
	cr_assert_eq(succeeds(sandbox, "scoreboard players get @n[type=marker] v"), 3);
	succeeds(sandbox, "execute if score 0-0-0-0-a v matches 3");
}

Test(scoreboard, execute_stores_results_and_successes)
{
	g_autoptr(sandbox_t) box = with_objective();

	succeeds(box, "summon pig");
	succeeds(box, "summon pig");
	succeeds(
		box,
		"execute store result score #n v store success score #ok v if entity @e[type=pig]");
	cr_assert_eq(succeeds(box, "scoreboard players get #n v"), 2);
	cr_assert_eq(succeeds(box, "scoreboard players get #ok v"), 1);

	/* A failed command stores 0, but a command that is never reached stores nothing. */
	fails(box, "execute store success score #ok v run kill @e[type=cow]");
	cr_assert_eq(succeeds(box, "scoreboard players get #ok v"), 0);
	fails(box, "execute store result score #n v as @e[type=cow] run seed");
	cr_assert_eq(succeeds(box, "scoreboard players get #n v"), 2);
	refuses(box, "execute store result score #n nope run seed", ERROR_COMMAND, "'nope'");
}

Test(scoreboard, execute_stores_for_the_holders_at_its_part)
{
	g_autoptr(sandbox_t) box = with_objective();

	succeeds(box, "summon pig 1 0 0 {Age:-5}");
	succeeds(box, "summon pig 9 0 0 {Age:7}");
	succeeds(box, "execute as @e[type=pig] store result score @s v run data get entity @s Age");
	cr_assert_eq(succeeds(box, "scoreboard players get @n[type=pig] v"), -5);
	cr_assert_eq(succeeds(box, "scoreboard players get @n[type=pig,distance=5..] v"), 7);
	succeeds(box, "execute as Steve store result score @s v as @n[type=pig] run time set 40");
	cr_assert_eq(succeeds(box, "scoreboard players get Steve v"), 40);
	cr_assert_eq(succeeds(box, "scoreboard players get @n[type=pig] v"), -5);
	succeeds(box, "execute store result score * v run time set 3");
	cr_assert_eq(succeeds(box, "execute if entity @e[scores={v=3}]"), 3);

	succeeds(box, "execute store result score #n v run scoreboard objectives remove v");
	cr_assert_null(objective_find(box->world, "v"));
}

Test(scoreboard, selectors_need_every_score_in_range)
{
	g_autoptr(sandbox_t) box = with_objective();

	succeeds(box, "scoreboard objectives add w dummy");
	succeeds(box, "summon pig");
	succeeds(box, "summon cow");
	succeeds(box, "summon bat");
	set(box, "Steve", 5);
	succeeds(box, "scoreboard players set @e[type=pig] v -1");
	succeeds(box, "scoreboard players set @e[type=cow] v 5");
	succeeds(box, "scoreboard players set @e[type=cow] w 0");
	cr_assert_eq(succeeds(box, "execute if entity @e[scores={v=5}]"), 2);
	cr_assert_eq(succeeds(box, "execute if entity @a[scores={v=5}]"), 1);
	cr_assert_eq(succeeds(box, "execute if entity @e[scores={v=-1..5}]"), 3);
	cr_assert_eq(succeeds(box, "execute if entity @e[scores={v=5..,w=0}]"), 1);
	cr_assert_eq(succeeds(box, "execute if entity @e[scores={}]"), 4);
	/* The bat has no score, which is not the same as 0. */
	cr_assert_eq(succeeds(box, "execute if entity @e[scores={v=..0}]"), 1);
	fails(box, "execute if entity @e[scores={v=0..4}]");
	fails(box, "execute if entity @e[scores={nope=0}]");
}

Test(scoreboard, a_holder_is_known_until_its_last_score_goes)
{
	g_autoptr(sandbox_t) box = test_sandbox();

	succeeds(box, "scoreboard objectives add a dummy");
	succeeds(box, "scoreboard objectives add b dummy");
	succeeds(box, "scoreboard players set one a 1");
	succeeds(box, "scoreboard players set both a 2");
	succeeds(box, "scoreboard players set both b 3");
	cr_assert_eq(succeeds(box, "scoreboard players list"), 2);
	succeeds(box, "scoreboard objectives remove a");
	cr_assert_eq(succeeds(box, "scoreboard players list"), 1);
	succeeds(box, "scoreboard objectives add a dummy");
	succeeds(box, "scoreboard players set both a 4");
	succeeds(box, "scoreboard players reset both");
	fails(box, "scoreboard players get both a");
	fails(box, "scoreboard players get both b");
	cr_assert_eq(succeeds(box, "scoreboard players list"), 0);
}
