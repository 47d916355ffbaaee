#include "compare/riding.h"
#include "tests/support/forks.h"
#include "tests/support/program.h"

SCRATCH_SUITE(riding);

#define EMPTY ",\"passengers\":[]"

/* Three pigs numbered from `first`. The first one's `passengers` member becomes `member`. */
static void write_pigs(const char *dir, unsigned first, const char *member)
{
	g_autofree struct test_entity *herd = herd_new(3);
	g_autofree char *path = g_build_filename(dir, "entities.jsonl", NULL);

	for (unsigned i = 0; i < 3; i++)
		herd[i].number = first + i;
	forks_write(dir, herd, 3);
	forks_edit(path, EMPTY, member);
}

static void write_carrying(const char *dir, unsigned first, unsigned front, unsigned back)
{
	g_autofree char *member = g_strdup_printf(",\"passengers\": [\"%s\", \"%s\"]",
						  TEST_UUID(front), TEST_UUID(back));

	write_pigs(dir, first, member);
}

static size_t count_differences(bool match_index)
{
	g_autoptr(fork_t) a = forks_load("a"), b = forks_load("b");
	g_autoptr(comparison_t) comparison = compare_forks(
		a, b, &(struct compare_options){.match_index = match_index, .no_nbt = true}, NULL,
		NULL);

	cr_assert_eq(comparison->identical, comparison->riding_count == 0);
	return comparison->riding_count;
}

Test(riding, no_passengers_can_be_spelled_in_any_way)
{
	static const char *const spellings[] = {"", ",\"passengers\":null", ",\"passengers\":[ ] ",
						",\"p\\u0061ssengers\":[]"};

	write_pigs("a", 1, EMPTY);
	for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++) {
		write_pigs("b", 1, spellings[i]);
		cr_assert_eq(count_differences(false), 0, "%s", spellings[i]);
	}
}

Test(riding, any_passenger_or_vehicle_is_a_difference)
{
	static const char *const members[] = {",\"passengers\":[\"x\"]", ",\"passengers\":[7]",
					      ",\"p\\u0061ssengers\":[\"x\"]",
					      ",\"passengers\":\"x\"", ",\"vehicle\":\"x\""};

	write_pigs("a", 1, EMPTY);
	for (size_t i = 0; i < G_N_ELEMENTS(members); i++) {
		write_pigs("b", 1, members[i]);
		cr_assert_eq(count_differences(false), 1, "%s", members[i]);
		cr_assert_eq(count_differences(true), 1, "%s", members[i]);
	}
}

Test(riding, the_seat_counts)
{
	write_carrying("a", 1, 2, 77);
	write_carrying("b", 1, 2, 77);
	cr_assert_eq(count_differences(false), 0);
	write_carrying("b", 1, 77, 2);
	cr_assert_eq(count_differences(false), 1);
}

Test(riding, by_index_riders_go_by_place_and_players_by_uuid)
{
	write_carrying("a", 1, 2, 77);
	write_carrying("b", 11, 12, 77);
	cr_assert_eq(count_differences(true), 0);
	write_carrying("b", 11, 13, 77);
	cr_assert_eq(count_differences(true), 1);
	write_carrying("b", 11, 12, 78);
	cr_assert_eq(count_differences(true), 1);
}

Test(riding, a_rider_that_names_its_vehicle_need_not_be_listed)
{
	g_autofree struct test_entity *herd = herd_new(2);
	g_autofree char *listed = g_strdup_printf(",\"passengers\":[\"%s\"]", TEST_UUID(2));

	herd[1].vehicle = 1;
	forks_write("a", herd, 2);
	forks_write("b", herd, 2);
	forks_edit("b/entities.jsonl", EMPTY, listed);
	cr_assert_eq(count_differences(false), 0);
	herd[1].vehicle = 0;
	forks_write("a", herd, 2);
	cr_assert_eq(count_differences(false), 2);
}

Test(riding, diff_names_a_riding_player)
{
	g_autoptr(run_t) text = NULL, json = NULL;

	write_pigs("a", 1, EMPTY);
	write_pigs("b", 1, ",\"passengers\":[\"steve\"]");
	text = program_run(1, "diff a b");
	assert_contains(text->out, "riding: differs for 1 entity\n");
	assert_contains(text->out, "    passengers: (none) -> steve (a player, or not recorded)\n");
	json = program_run(1, "diff a b --json");
	assert_contains(json->out, "\"riding\"");
	assert_contains(json->out, "\"steve\"");
}
