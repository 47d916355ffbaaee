#include "sandbox/world/memory.h"

#include "tests/support/sandbox.h"

SCRATCH_SUITE(memory);

static struct sandbox *small_sandbox(void)
{
	struct sandbox *sandbox = test_sandbox();

	sandbox->world->memory.limit = 1 << 20;
	return sandbox;
}

/* Repeats a command, in which each ? stands for the count so far, until the limit refuses it. */
static void fill_up(struct sandbox *sandbox, const char *pattern, int most)
{
	g_auto(GStrv) parts = g_strsplit(pattern, "?", -1);
	g_autoptr(GError) error = NULL;

	for (int i = 0; i < most && !error; i++) {
		g_autofree char *number = g_strdup_printf("%d", i);
		g_autofree char *command = g_strjoinv(number, parts);

		sandbox_command(sandbox, command, NULL, &error);
	}
	cr_assert(error_is(error, ERROR_LIMIT), "%s: %s", pattern, error ? error->message : "fits");
	assert_contains(error->message, "1 MiB of memory");
}

Test(memory, a_list_stops_doubling_and_room_can_be_made)
{
	g_autoptr(sandbox_t) box = small_sandbox();

	succeeds(box, "data modify storage s list set value [{a:1}]");
	fill_up(box, "data modify storage s list prepend from storage s list[]", 20);
	succeeds(box, "data remove storage s list");
	succeeds(box, "data modify storage s list set value [{a:1}]");
}

Test(memory, one_command_cannot_square_a_list)
{
	g_autoptr(sandbox_t) box = small_sandbox();

	succeeds(box, "data modify storage s list set value [{a:1}]");
	for (int i = 0; i < 9; i++)
		succeeds(box, "data modify storage s list append from storage s list[]");
	refuses(box, "data modify storage s list[].b set from storage s list", ERROR_LIMIT, "MiB");
	fails(box, "data get storage s list[0].b");
}

Test(memory, each_part_of_the_world_counts)
{
	static const char *const commands[] = {
		"execute as @e run summon pig",
		"scoreboard players set holder? v 1",
		"fill 0 0 ?0 4095 0 ?0 stone",
		"fill 0 0 ? 255 0 ? chest{Items:[{id:stone,Slot:0b}]}",
		"say line ?",
	};

	for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
		g_autoptr(sandbox_t) box = small_sandbox();

		succeeds(box, "scoreboard objectives add v dummy");
		fill_up(box, commands[i], 20000);
		succeeds(box, "seed");
	}
}

Test(memory, what_is_replaced_does_not_add_up)
{
	g_autoptr(sandbox_t) box = small_sandbox();

	for (int i = 0; i < 5000; i++) {
		succeeds(box, "data modify storage s list set value [1,2,3,4,5,6,7,8]");
		succeeds(box, "data remove storage s list");
	}
}
