#include "demo/demo.h"
#include "fork/fork.h"
#include "tests/support/scratch.h"

SCRATCH_SUITE(demo);

static struct fork *load_run(const char *name)
{
	g_autofree char *path = g_build_filename("runs", name, NULL);
	struct fork *fork;

	if (!g_file_test(path, G_FILE_TEST_EXISTS))
		cr_assert(demo_write("runs", NULL));
	fork = fork_load(path, NULL, NULL);
	cr_assert_not_null(fork);
	return fork;
}

Test(demo, both_runs_are_valid)
{
	g_autoptr(fork_t) before = load_run("before");
	g_autoptr(fork_t) after = load_run("after");

	cr_assert_eq(before->issue_count + after->issue_count, 0);
	cr_assert_eq(before->count, 405);
	cr_assert_eq(after->count, 404);
	cr_assert_eq(before->type_count, 11);
}

Test(demo, the_runs_part_at_a_minecart_and_cubes_are_pushed)
{
	g_autoptr(fork_t) before = load_run("before");
	g_autoptr(fork_t) after = load_run("after");
	size_t same = 0, gone = 0, moved = 0;

	while (fork_find(after, before->records[same].uuid) == same)
		same++;
	cr_assert_eq(same, 211);
	cr_assert_str_eq(fork_type(before, same), "minecraft:minecart");

	for (size_t i = 0; i < before->count; i++) {
		uint32_t twin = fork_find(after, before->records[i].uuid);

		if (twin == NO_INDEX)
			gone++;
		else if (before->records[i].pos[0] != after->records[twin].pos[0])
			moved++;
	}
	cr_assert_eq(gone, 2);
	cr_assert(moved >= 15 && moved <= 35, "%zu moved", moved);
}

static size_t count_with(const struct fork *fork, const char *part)
{
	g_autoptr(GString) nbt = g_string_new(NULL);
	size_t count = 0;

	for (size_t i = 0; i < fork->count; i++) {
		cr_assert(fork_read_nbt(fork, i, nbt, NULL));
		count += strstr(nbt->str, part) != NULL;
	}
	return count;
}

Test(demo, a_few_cubes_are_hurt_in_the_second_run)
{
	g_autoptr(fork_t) before = load_run("before");
	g_autoptr(fork_t) after = load_run("after");
	size_t hurt = count_with(after, "\"Health\":2.0f");

	cr_assert_eq(count_with(before, "\"Health\":2.0f"), 0);
	cr_assert(hurt >= 3 && hurt <= 8, "%zu hurt", hurt);
}

Test(demo, the_rider_follows_its_boat_and_is_inside_it)
{
	g_autoptr(fork_t) fork = load_run("before");
	g_autoptr(GString) nbt = g_string_new(NULL);
	size_t riders = 0;

	for (size_t i = 0; i < fork->count; i++) {
		uint32_t vehicle;

		if (!fork_vehicle(fork, i, &vehicle))
			continue;
		riders++;
		cr_assert_eq(vehicle, i - 1);
		cr_assert(fork_read_nbt(fork, vehicle, nbt, NULL));
		assert_contains(nbt->str, "\"Passengers\":[{\"id\":\"minecraft:villager\",");
	}
	cr_assert_eq(riders, 1);
}

Test(demo, it_is_the_same_every_time)
{
	g_autofree char *first = NULL, *second = NULL;

	cr_assert(demo_write("one", NULL) && demo_write("two", NULL));
	first = scratch_read("one/after/entities.jsonl");
	second = scratch_read("two/after/entities.jsonl");
	cr_assert_str_eq(first, second);
}

Test(demo, a_folder_that_cannot_be_made_is_named)
{
	g_autoptr(GError) error = NULL;

	scratch_write("taken", "");
	cr_assert_not(demo_write("taken", &error));
	assert_contains(error->message, "taken");
}
