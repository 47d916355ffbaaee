#include "sandbox/world/output.h"
#include "sandbox/world/player.h"
#include "sandbox/world/spawn.h"
#include "tests/support/sandbox.h"

SCRATCH_SUITE(chat);

static const struct output *last_output(struct sandbox *box, const char *command)
{
	const GPtrArray *outputs = box->world->outputs;
	guint before = outputs->len;

	succeeds(box, command);
	cr_assert_gt(outputs->len, before, "%s", command);
	return outputs->pdata[outputs->len - 1];
}

static void shows(struct sandbox *box, const char *component, const char *text)
{
	g_autofree char *command = g_strconcat("tellraw Steve ", component, NULL);

	cr_assert_str_eq(last_output(box, command)->text, text, "%s", component);
}

Test(chat, say_names_the_sender_and_expands_selectors)
{
	g_autoptr(sandbox_t) box = test_sandbox();

	cr_assert(player_join(box->world, "Alex", NULL));
	cr_assert_str_eq(last_output(box, "say hi @a! @ @x @a[name=Alex]@")->text,
			 "<Server> hi Steve, Alex! @ @x Alex@");
	cr_assert_eq(last_output(box, "say hi")->targets->len, 2);
	cr_assert_str_eq(last_output(box, "execute as Alex run me waves")->text, "* Alex waves");
	cr_assert_str_eq(last_output(box, "w Alex psst")->text, "[Server -> Alex] psst");
	fails(box, "msg Nobody psst");
	refuses(box, "say @a[nope=1]", ERROR_INPUT, "nope");
}

Test(chat, styles_are_inherited_and_like_neighbours_merge)
{
	g_autoptr(sandbox_t) box = test_sandbox();
	const struct nbt *segments =
		last_output(box,
			    "tellraw @a [{\"text\":\"a\",\"color\":\"red\",\"bold\":true},\"b\","
			    "{text:'c',bold:false,extra:[{text:'d',color:'#00ff00'}]}]")
			->segments;
	g_autoptr(nbt_t) expected =
		snbt_parse("[{text:ab,color:red,bold:1b},{text:c,color:red,bold:0b},"
			   "{text:d,color:'#00ff00',bold:0b}]",
			   SNBT_MODERN, NULL);

	cr_assert_eq(segments->count, 3);
	cr_assert(nbt_matches(expected, segments));
}

Test(chat, scores_and_selectors_resolve_for_each_viewer)
{
	g_autoptr(sandbox_t) box = test_sandbox();

	cr_assert(player_join(box->world, "Alex", NULL));
	succeeds(box, "scoreboard objectives add v dummy");
	succeeds(box, "scoreboard players set Steve v 1");
	succeeds(box, "scoreboard players set Alex v -2");
	cr_assert_str_eq(
		last_output(box, "title @a actionbar {score:{name:'*',objective:v}}")->text, "-2");
	cr_assert_eq(box->world->outputs->len, 2);
	shows(box, "{score:{name:'*',objective:v}}", "1");
	shows(box, "{score:{name:'@a[name=Alex]',objective:v}}", "-2");
	shows(box, "{score:{name:unset,objective:v}}", "");
	fails(box, "tellraw Steve {score:{name:'@a',objective:v}}");
	succeeds(box, "team add t");
	succeeds(box, "team modify t prefix '[T] '");
	succeeds(box, "team join t Alex");
	shows(box, "{selector:'@a',separator:' & '}", "Steve & [T] Alex");
}

Test(chat, nbt_and_translations)
{
	g_autoptr(sandbox_t) box = test_sandbox();

	succeeds(box, "data merge storage s {l:[1b,2b],s:hi,c:{text:x,extra:[y]}}");
	succeeds(box, "setblock 1 0 0 chest");
	shows(box, "{nbt:'l[]',storage:s}", "1b, 2b");
	shows(box, "[{nbt:s,storage:s},{nbt:s,storage:absent}]", "\"hi\"");
	shows(box, "{nbt:c,storage:s,interpret:true}", "xy");
	shows(box, "{nbt:x,block:'~1 ~ ~'}", "1");
	shows(box, "{nbt:foodLevel,entity:'@p'}", "20");
	shows(box, "{translate:k,fallback:'%2$s %s 9%%',with:[a,2]}", "2 a 9%");
	shows(box, "{translate:'%s and %s',with:[a]}", "%s and %s");
	shows(box, "{keybind:'key.jump'}", "key.jump");
	shows(box, "{\"text\":\"a\\/b\\\\/\"}", "a/b\\/");
}

Test(chat, bad_and_runaway_components_are_refused)
{
	g_autoptr(sandbox_t) box = test_sandbox();

	refuses(box, "tellraw @a []", ERROR_INPUT, "empty list");
	refuses(box, "tellraw @a {txet:a}", ERROR_INPUT, "needs text");
	refuses(box, "tellraw @a {text:a,color:mauve}", ERROR_INPUT, "mauve");
	refuses(box, "tellraw @a ['',{nbt:a}]", ERROR_INPUT, "storage");
	succeeds(box,
		 "data merge storage s "
		 "{l:[{nbt:'l[]',storage:s,interpret:1b},{nbt:'l[]',storage:s,interpret:1b}]}");
	refuses(box, "tellraw @a {nbt:l,storage:s,interpret:1b}", ERROR_LIMIT, "parts");
}

Test(chat, titles_sounds_and_particles_leave_outputs)
{
	g_autoptr(sandbox_t) box = test_sandbox();

	cr_assert_str_eq(last_output(box, "title @a times 1s 5 2t")->text, "20 5 2");
	cr_assert_str_eq(last_output(box, "title @a clear")->command, "title clear");
	cr_assert_str_eq(last_output(box, "playsound ui.toast.in master @a ~ ~ ~ 1 2")->channel,
			 "sound");
	cr_assert_str_eq(last_output(box, "stopsound @a * ui.toast.in")->command, "stopsound");
	cr_assert_str_eq(
		last_output(box, "particle dust{color:[1,0,0],scale:1} ~ ~ ~ 0 0 0 0 1 force @a")
			->text,
		"minecraft:dust");
	fails(box, "title @a[tag=none] reset");
}
