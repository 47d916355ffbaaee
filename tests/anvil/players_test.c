/* Players, as the subcommands that read a save see them. */
#include "input/input.h"
#include "nbt/snbt.h"
#include "restore/plan.h"
#include "tests/support/program.h"
#include "tests/support/saves.h"

#define ALEX "00000000-0000-0000-0000-000000000009"
#define OLD_FILE "/playerdata/" ALEX ".dat"
#define NEW_FILE "/players/data/" ALEX ".dat"
#define PLAYER(more) "{UUID:[I;0,0,0,9],Pos:[8.5d,70d,-3.5d]," more "}"
#define CACHE \
	"[{\"name\":\"Alex\",\"uuid\":\"" ALEX "\"},7,{\"name\":\"Old\",\"uuid\":\"" ALEX "\"}]"
#define COW "{DataVersion:3953,Entities:[{id:'cow',UUID:[I;0,0,0,1],Pos:[1.5d,64d,2.5d]}]}"

SCRATCH_SUITE(players);

static void put_dat(const char *path, const char *snbt)
{
	g_autoptr(nbt_t) root = snbt_parse(snbt, SNBT_MODERN, NULL);
	g_autoptr(GByteArray) plain = nbt_encode(root);
	g_autoptr(GByteArray) stored = saves_compress(COMPRESSION_GZIP, plain);

	scratch_write(path, "");
	cr_assert(g_file_set_contents(path, (const char *)stored->data, stored->len, NULL));
}

static void write_pair(void)
{
	saves_put("a/entities", 0, 0, COMPRESSION_ZLIB, COW);
	saves_put("b/entities", 0, 0, COMPRESSION_ZLIB, COW);
	put_dat("a" OLD_FILE, PLAYER("XpLevel:3"));
}

static void assert_prints(int status, const char *arguments, const char *text)
{
	g_autoptr(run_t) run = program_run(status, "%s", arguments);

	assert_contains(run->out, text);
}

Test(players, the_layout_backups_and_a_cache_on_one_side_are_no_difference)
{
	write_pair();
	assert_prints(1, "diff a b", "player at 8.5 70 -3.5");
	put_dat("b/level.dat", "{Data:{Player:" PLAYER("XpLevel:3") "}}");
	assert_prints(0, "diff a b", "result: IDENTICAL\n");
	put_dat("b/level.dat", "{Data:{Player:" PLAYER("XpLevel:1") "}}");
	put_dat("b" OLD_FILE, PLAYER("XpLevel:2"));
	put_dat("b" NEW_FILE, PLAYER("XpLevel:3"));
	put_dat("b" NEW_FILE "_old", PLAYER("XpLevel:4"));
	scratch_write("b/players/data/" ALEX "-123.dat", "half");
	scratch_write("b/usercache.json", CACHE);
	assert_prints(0, "diff a b", "result: IDENTICAL\n");
}

Test(players, a_name_comes_from_either_sides_cache)
{
	write_pair();
	put_dat("b" OLD_FILE, PLAYER("XpLevel:30"));
	scratch_write("b/usercache.json", "\xef\xbb\xbf" CACHE "\r\n");
	assert_prints(1, "diff a b", "player \"Alex\" at 8.5 70 -3.5: XpLevel 3 → 30");
	scratch_write("usercache.json", CACHE);
	assert_prints(0, "find a alex", "Alex  (name)");
	assert_prints(0, "find a @a[name=Alex]", ALEX);
	assert_prints(0, "show a @e[type=player]", "Alex");
	scratch_write("usercache.json", "[{");
	assert_prints(0, "find a @a", ALEX);
}

Test(players, a_malformed_cache_is_named)
{
	g_autoptr(run_t) run = NULL;

	write_pair();
	scratch_write("a/usercache.json", "[\n{");
	run = program_run(0, "find a @a");
	assert_contains(run->err, "usercache.json: line 2");
}

Test(players, a_space_in_a_search_also_finds_an_underscore)
{
	write_pair();
	put_dat("a" OLD_FILE, PLAYER("Inventory:[{Slot:0b,id:'minecraft:shulker_box',count:1}]"));
	assert_prints(0, "find a 'shulker box' --json", ALEX);
}

Test(players, each_is_in_its_own_dimension)
{
	write_pair();
	put_dat("b" OLD_FILE, PLAYER("XpLevel:3,Dimension:-1"));
	assert_prints(1, "diff a b", "the_nether");
	put_dat("a" OLD_FILE, PLAYER("XpLevel:4,Dimension:'minecraft:the_nether'"));
	assert_prints(1, "diff a b", "XpLevel 4 → 3");
	assert_prints(0, "diff a b --dimension overworld", "result: IDENTICAL");
}

Test(players, a_finding_leads_with_what_is_carried_and_ends_with_counters)
{
	write_pair();
	put_dat("a" OLD_FILE, PLAYER("XpSeed:1,foodTickTimer:1,Air:1,Inventory:[]"));
	put_dat("b" OLD_FILE, "{UUID:[I;0,0,0,9],Pos:[11.5d,70d,0.5d],XpSeed:2,foodTickTimer:2,"
			      "Air:2,Inventory:[{Slot:0b,id:'minecraft:tnt',count:4}]}");
	assert_prints(1, "diff a b", ": slot 0: empty → tnt ×4, Air 1 → 2, moved 5, +2 more\n");
}

Test(players, a_change_of_dimension_is_said_once)
{
	write_pair();
	put_dat("b" OLD_FILE, PLAYER("XpLevel:3,Dimension:'minecraft:the_end'"));
	assert_prints(1, "diff a b", "-3.5: dimension overworld → the_end\n");
}

Test(players, an_unreadable_file_rules_out_identical)
{
	g_autoptr(run_t) search = NULL;

	write_pair();
	put_dat("a/level.dat", "{Data:{Player:" PLAYER("XpLevel:3") "}}");
	scratch_write("a" OLD_FILE, "");
	assert_prints(1, "diff a a", "a" OLD_FILE ": it is empty");
	search = program_run(0, "find a cow");
	assert_contains(search->err, "a" OLD_FILE ": it is empty");
	put_dat("a" OLD_FILE, "{XpLevel:3}");
	assert_prints(1, "diff a a", "the player has no valid Pos");
	put_dat("a" OLD_FILE, PLAYER("Dimension:'Not One'"));
	assert_prints(1, "diff a a", "the player has no valid Dimension");
	scratch_write("b/level.dat", "\x1f\x8b cut short");
	assert_prints(1, "diff b b", "result: INCOMPLETE");
}

Test(players, an_unreadable_file_is_mentioned_before_the_player_is_called_gone)
{
	g_autoptr(run_t) run = NULL;
	const char *note, *gone;

	write_pair();
	scratch_write("b" OLD_FILE, "");
	run = program_run(1, "diff a b");
	note = strstr(run->out, "may be in the data that was not read");
	gone = strstr(run->out, "findings: 1 gone");
	cr_assert(note && gone && note < gone, "%s", run->out);
}

Test(players, a_fork_and_inspect_leave_them_out)
{
	write_pair();
	assert_prints(0, "import a --out fork", "entities: 1,");
	assert_prints(0, "diff a fork", "never read: players");
	assert_prints(0, "inspect a --json", "\"types\":{\"minecraft:cow\":1}");
	run_free(program_run(0, "find a @e --out found"));
	run_free(program_run(0, "diff found fork"));
}

Test(players, a_restore_of_an_open_save_leaves_them_out)
{
	g_autoptr(input_t) input = NULL;
	g_autoptr(fork_t) fork = NULL;
	g_autoptr(chosen_t) chosen = NULL;
	g_autoptr(plan_t) plan = NULL;

	write_pair();
	input = input_new("a");
	fork = input_load_with_players(input, NULL, NULL, NULL);
	cr_assert_eq(fork->count, 2);
	cr_assert(chosen_find(fork, NULL, NULL, &chosen, NULL, NULL));
	plan = plan_new_chosen(fork, chosen, 0, 0, NULL, NULL);
	cr_assert(plan->count == 1 && !plan->refusals->len);
	cr_assert_not(fork_is_player(fork, plan_index_at(plan, 0)));
}
