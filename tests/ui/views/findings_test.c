#include "tests/ui/driver.h"

SCRATCH_SUITE(first_screen);

#define HERD 60
#define CART_OF(items) "Items:[" items "]"
#define ELYTRA "{Slot:0b,id:\"minecraft:elytra\",count:1}"
#define COAL "{Slot:1b,id:\"minecraft:coal\",count:8}"

/* Side A is pigs, with a cat at 20, a cart at 30 and a horse at the end. */
static struct test_entity *farm_new(void)
{
	struct test_entity *farm = herd_new(HERD);

	farm[20].type = "minecraft:cat";
	farm[20].tags = "CustomName:\"Whiskers\",Health:10.0f";
	farm[30].type = "minecraft:chest_minecart";
	farm[30].tags = CART_OF(ELYTRA "," COAL);
	farm[HERD - 1].type = "minecraft:horse";
	farm[HERD - 1].tags = "CustomName:\"Dobbin\"";
	forks_write("a", farm, HERD);
	return farm;
}

static struct driver *against(const struct test_entity *farm, size_t count)
{
	forks_write("b", farm, count);
	return driver_open("a", "b");
}

static struct driver *hurt_cat(size_t count)
{
	g_autofree struct test_entity *farm = farm_new();

	farm[20].tags = "CustomName:\"Whiskers\",Health:3.0f";
	return against(farm, count);
}

Test(first_screen, a_hurt_named_cat)
{
	g_autoptr(driver_t) ui = hurt_cat(HERD);

	assert_cursor(ui, "~ cat \"Whiskers\" Health 10 → 3 21.5 64 -20.5");
	assert_shows(ui, "but the entities differ. See 3.");
	assert_shows(ui, "\nthe same overworld");
	press(ui, "Enter");
	assert_shows(ui, "#20 cat \"Whiskers\"");
	assert_cursor(ui, "Health ≠ 10.0f │ 3.0f");
}

Test(first_screen, a_vanished_horse)
{
	g_autofree struct test_entity *farm = farm_new();
	g_autoptr(driver_t) ui = against(farm, HERD - 1);

	assert_cursor(ui, "− horse \"Dobbin\" gone 60.5 64 -20.5");
	press(ui, "s");
	assert_cursor(ui, "minecraft:horse 1");
	assert_shows(ui, "type 1 of 4");
}

Test(first_screen, an_item_taken_from_a_cart)
{
	g_autofree struct test_entity *farm = farm_new();
	g_autoptr(driver_t) ui = NULL;

	farm[30].tags = CART_OF(COAL);
	ui = against(farm, HERD);
	assert_cursor(ui, "~ chest_minecart slot 0: elytra ×1 → empty 31.5 64 -20.5");
}

Test(first_screen, a_drift_with_one_death_in_it)
{
	g_autofree struct test_entity *farm = farm_new();
	g_autoptr(driver_t) ui = NULL;

	for (int i = 0; i < HERD; i++)
		farm[i].pos[0] += 0.25;
	memmove(&farm[40], &farm[41], (HERD - 41) * sizeof(*farm));
	ui = against(farm, HERD - 1);
	assert_cursor(ui, "− pig gone 41.5 64 -20.5");
	assert_shows(ui, "59 changed · 1 only in A");
	assert_shows(ui, "~ pig moved 0.25");
	assert_shows(ui, "minecraft:pig 57");
}

Test(first_screen, deltas_have_deaths_and_values)
{
	g_autoptr(driver_t) ui = hurt_cat(HERD - 1);

	press(ui, "3");
	assert_cursor(ui, "horse \"Dobbin\" gone 60.5 64 -20.5");
	assert_shows(ui, "cat \"Whiskers\" Health 10 → 3");
}

Test(first_screen, the_path_under_the_cursor_can_be_ignored)
{
	g_autoptr(driver_t) ui = hurt_cat(HERD);

	press(ui, "i");
	assert_shows(ui, "IDENTICAL");
	press(ui, "I 3 i");
	assert_shows(ui, "IDENTICAL");
}

Test(first_screen, a_wide_screen_shows_the_entity_under_the_cursor)
{
	g_autoptr(driver_t) ui = hurt_cat(HERD - 1);

	assert_hides(ui, "CustomName");
	ui->width = 140;
	settle(ui);
	assert_shows(ui, "CustomName \"Dobbin\"");
	press(ui, "j");
	assert_shows(ui, "Health ≠ 3.0f");
	assert_hides(ui, "CustomName \"Dobbin\"");
}

Test(first_screen, the_bar_under_the_cursor_is_not_reversed)
{
	g_autoptr(driver_t) ui = hurt_cat(HERD);
	int blocks = 0;

	press(ui, "s");
	assert_cursor(ui, "minecraft:pig 57 █");
	for (int i = 0; i < ui->width * ui->height; i++)
		if (ui->canvas.cells[i].c == g_utf8_get_char("█")) {
			cr_assert_not(ui->canvas.cells[i].style & REVERSE);
			cr_assert_not(ui->canvas.cells[i - 1].style & REVERSE);
			blocks++;
		}
	cr_assert_gt(blocks, 0);
}

Test(first_screen, far_coordinates_floor_and_keep_every_axis)
{
	struct test_entity pig = {
		.number = 1, .type = "minecraft:pig", .pos = {12345678.75, -60, -2345654.25}};
	g_autoptr(driver_t) ui = NULL;

	forks_write("a", &pig, 1);
	pig.pos[0] += 2;
	ui = against(&pig, 1);
	assert_cursor(ui, "12345678.7 -60 -2345654.3");
	press(ui, "2");
	assert_cursor(ui, "12345678 -60 -2345655");
	assert_cursor(ui, "12345680 -60 -2345655");
	press(ui, "3");
	assert_shows(ui, "12345678.75 -60 -2345654.25 → 12345680.75 -60 -2345654.25");
	press(ui, "Enter");
	assert_shows(ui, "12345678.75 -60 -2345654.25 12345680.75 -60 -2345654.25");
}
