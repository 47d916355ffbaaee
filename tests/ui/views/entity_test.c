#include "tests/ui/driver.h"

SCRATCH_SUITE(entity_view);

/* Entity 2 is a cart whose count changes, 4 rides 3, and 6 moves east. */
static struct driver *carts(void)
{
	g_autofree struct test_entity *herd = herd_new(8);

	herd[1].type = "minecraft:chest_minecart";
	herd[1].tags = "Air:300s,Brain:{memories:{home:1}},Items:[{id:\"diamond\",count:5}]";
	herd[2].type = "minecraft:boat";
	herd[3].vehicle = 3;
	forks_write("runs/a", herd, 8);
	forks_write("runs/again", herd, 8);
	herd[1].tags = "Air:300s,Brain:{memories:{home:1}},Items:[{id:\"diamond\",count:64}]";
	herd[5].pos[0] += 4;
	forks_write("runs/b", herd, 7);
	return driver_open("runs/a", "runs/b");
}

Test(entity_view, differences_are_unfolded_and_the_rest_folds_on_request)
{
	g_autoptr(driver_t) ui = carts();

	press(ui, "3 j");
	assert_cursor(ui, "chest_minecart");
	assert_cursor(ui, "diamond ×5 → diamond ×64");
	press(ui, "Enter");
	assert_cursor(ui, "count ≠ 5 │ 64");
	assert_shows(ui, "▸ Brain {memories:{home:1}} │");
	press(ui, "y");
	cr_assert_str_eq(ui->app->clipboard, "Items[0].count");
	press(ui, "h h");
	assert_cursor(ui, "▸ [0] ≠");
	press(ui, "+");
	assert_shows(ui, "\nhome 1 │ 1\n");
	press(ui, "R");
	assert_cursor(ui, "[0]");
}

Test(entity_view, a_rider_leads_to_its_vehicle)
{
	g_autoptr(driver_t) ui = carts();

	press(ui, "2 g j j j Enter");
	assert_shows(ui, "rides #2 boat");
	press(ui, "v");
	assert_shows(ui, "A #2 boat");
}

Test(entity_view, malformed_nbt_is_shown_as_text)
{
	g_autofree struct test_entity *herd = herd_new(1);
	g_autoptr(driver_t) ui = NULL;

	herd[0].tags = "Air:[";
	forks_write("a", herd, 1);
	ui = driver_open("a", NULL);
	press(ui, "2 Enter");
	assert_shows(ui, "A's NBT is shown as text");
	assert_shows(ui, "Air:[");
}

Test(entity_view, a_filter_holds_in_every_view)
{
	g_autoptr(driver_t) ui = carts();

	press(ui, "f");
	type_line(ui, "@e[type=!pig]");
	assert_shows(ui, "minecraft:boat 1");
	assert_hides(ui, "minecraft:pig");
	assert_hides(ui, "pig moved");
	press(ui, "2");
	assert_shows(ui, "of 2");
	press(ui, "3");
	assert_shows(ui, "row 1 of 1");
	press(ui, "4");
	assert_hides(ui, "summon pig");
	press(ui, "F");
	assert_shows(ui, "summon pig");
	press(ui, "1");
	assert_shows(ui, "pig moved");
	press(ui, "s Enter");
	assert_shows(ui, "filter @e[type=minecraft:pig]");
	assert_hides(ui, "boat");
}

Test(entity_view, options_switch_on_screen)
{
	g_autoptr(driver_t) ui = carts();

	press(ui, "O j Enter");
	type_line(ui, "Items[");
	assert_shows(ui, "--ignore takes an NBT path");
	press(ui, "Enter");
	type_line(ui, "Air Items");
	press(ui, "j Enter");
	type_line(ui, "5");
	press(ui, "Esc 3");
	assert_cursor(ui, "pig gone");
	assert_shows(ui, "row 1 of 1");
}

Test(entity_view, the_map_shows_what_moved_and_opens_it)
{
	g_autoptr(driver_t) ui = carts();

	press(ui, "5");
	assert_shows(ui, "p ~ b p p → p × ◆");
	press(ui, "[");
	assert_shows(ui, "A 5 00000006 pig moved 4");
	press(ui, "l Enter");
	assert_shows(ui, "no entity under the cursor");
	press(ui, "h + - Enter");
	assert_shows(ui, "A #5 pig");
}

Test(entity_view, clicks_choose_tabs_and_rows)
{
	g_autoptr(driver_t) ui = carts();

	explorer_click(ui->app, 15, 1);
	assert_shows(ui, "[2 Order]");
	explorer_click(ui->app, 10, 5);
	assert_cursor(ui, "2 00000003 boat");
}

Test(entity_view, the_browser_groups_runs_and_opens_a_marked_pair)
{
	g_autoptr(driver_t) ui = NULL;

	driver_free(carts());
	ui = driver_new(&(struct explorer_options){.folder = "runs"});
	assert_shows(ui, " 77 8 ╭");
	assert_shows(ui, " 77 8 ╰");
	press(ui, "/");
	type_line(ui, "again");
	press(ui, "Space /");
	type_line(ui, "b ");
	press(ui, "Enter");
	assert_shows(ui, "A again 8 @77 B b 7 @77");
	press(ui, "q");
	assert_shows(ui, "Forks under runs");
}

Test(entity_view, matching_by_index_accepts_references_to_partners)
{
	g_autofree struct test_entity *herd = herd_new(2);
	g_autoptr(driver_t) ui = NULL;

	herd[0].tags = "Leash:[I;2,16384,-2147483648,2],Owner:[I;2,16384,-2147483648,2]";
	forks_write("a", herd, 2);
	herd[0].number = 11;
	herd[1].number = 12;
	herd[0].tags = "Leash:[I;11,16384,-2147483648,2],Owner:[I;12,16384,-2147483648,12]";
	forks_write("b", herd, 2);
	ui = driver_open("a", "b");
	press(ui, "O j j j Enter Enter Esc 2 g Enter");
	assert_shows(ui, " 1 difference");
	assert_shows(ui, "▾ Leash");
	assert_shows(ui, "▸ Owner [I;2,");
	assert_shows(ui, "│ [I;12,");
}

Test(entity_view, keyed_items_pair_as_in_the_comparison)
{
	g_autofree struct test_entity *herd = herd_new(1);
	g_autoptr(driver_t) ui = NULL;

	herd[0].tags = "Items:[{Slot:0b,id:elytra},{Slot:1b,n:1},{Slot:2b}],Tags:[a,b]";
	forks_write("a", herd, 1);
	herd[0].tags = "Items:[{Slot:1b,n:2},{Slot:5b},{Slot:2b}],Tags:[b,a]";
	forks_write("b", herd, 1);
	ui = driver_open("a", "b");
	press(ui, "3");
	assert_cursor(ui, "slot 0: elytra ×1 → empty");
	press(ui, "Enter");
	assert_shows(ui, " 3 differences");
	assert_cursor(ui, "[0] Slot 0 ≠");
	assert_shows(ui, "n ≠ 1 │ 2");
	assert_shows(ui, "[2] Slot 2 {Slot:2b} │ {Slot:2b}");
	assert_shows(ui, "[1] Slot 5 ≠ (absent) │ {Slot:5b}");
	assert_shows(ui, "▸ Tags [");
	press(ui, "j R");
	assert_cursor(ui, "[1] Slot 1");
}

Test(entity_view, a_riding_player_is_shown)
{
	g_autoptr(driver_t) ui = NULL;

	forks_write_herd("a", 1);
	forks_write_herd("b", 1);
	forks_edit("b/entities.jsonl", "\"passengers\":[]", "\"passengers\":[\"steve\"]");
	ui = driver_open("a", "b");
	press(ui, "3");
	assert_cursor(ui, "pig passengers none → unrecorded steve");
	press(ui, "Enter");
	assert_shows(ui, "carries ≠ (none) player? steve");
	assert_shows(ui, " 1 difference");
}

Test(entity_view, matching_by_index_pairs_items_whose_key_names_a_partner)
{
	g_autofree struct test_entity *herd = herd_new(2);
	g_autoptr(driver_t) ui = NULL;

	herd[0].tags = "Gossips:[{Target:[I;2,16384,-2147483648,2],Type:a,Value:1},"
		       "{Target:[I;1,16384,-2147483648,1],Type:a,Value:2}]";
	forks_write("a", herd, 2);
	herd[0].number = 11;
	herd[1].number = 12;
	herd[0].tags = "Gossips:[{Target:[I;11,16384,-2147483648,11],Type:a,Value:3},"
		       "{Target:[I;12,16384,-2147483648,12],Type:a,Value:1}]";
	forks_write("b", herd, 2);
	ui = driver_open("a", "b");
	press(ui, "O j j j Enter Enter Esc 3 Enter");
	assert_shows(ui, " 1 difference");
	assert_cursor(ui, "Value ≠ 2 │ 3");
}

Test(entity_view, the_browser_keeps_a_hurt_cow_out_of_the_group)
{
	struct test_entity cow = {1, "minecraft:cow", .tags = "Health:10f"};
	g_autoptr(driver_t) ui = NULL;

	forks_write("trials/one", &cow, 1);
	forks_write("trials/two", &cow, 1);
	cow.tags = "Health:7f";
	forks_write("trials/hurt", &cow, 1);
	ui = driver_new(&(struct explorer_options){.folder = "trials"});
	assert_shows(ui, "╭");
	assert_shows(ui, "╰");
	assert_hides(ui, "│");
	press(ui, "r");
	assert_cursor(ui, "trials/ 3 frames");
}
