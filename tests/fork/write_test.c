#include <math.h>

#include "fork/write.h"
#include "tests/support/forks.h"

SCRATCH_SUITE(write);

static const struct fork_entry cart = {.uuid = {1, 2},
				       .type = "minecraft:minecart",
				       .pos = {1e-5, 0.1 + 0.2, 1.5e7},
				       .vel = {0, -0.0784, 5e-324},
				       .nbt = "{CustomName:\"Zoë \\\"猫\\\"\n\"}"};

Test(write, a_fork_reads_back_exactly)
{
	char level[] = "Lab";
	struct fork_meta meta = {.level_name = level, .radius = 8, .created_at = 1234};
	g_autoptr(fork_writer_t) writer = fork_writer_new("runs/a", NULL);
	g_autoptr(GString) nbt = g_string_new(NULL);
	g_autoptr(fork_t) fork = NULL;

	cr_assert(fork_writer_add(writer, &cart, NULL) && fork_writer_finish(writer, &meta, NULL));
	fork = forks_load("runs/a");
	cr_assert_eq(fork->issue_count, 0);
	cr_assert_str_eq(fork->order_hash, fork_writer_hash(writer));
	for (int axis = 0; axis < 3; axis++)
		cr_assert(fork->records[0].pos[axis] == cart.pos[axis] &&
			  fork->records[0].vel[axis] == cart.vel[axis]);
	cr_assert(fork_read_nbt(fork, 0, nbt, NULL));
	cr_assert_str_eq(nbt->str, cart.nbt);
	cr_assert_str_eq(fork->meta.level_name, level);
	cr_assert(fork->meta.radius == 8 && fork->meta.created_at == 1234 && !fork->meta.has_tick);
}

Test(write, a_line_has_the_keys_of_the_mod)
{
	const struct uuid others[] = {{0, 3}, {0, 4}};
	const struct fork_entry rider = {.uuid = {0, 1},
					 .type = "pig",
					 .pos = {1, NAN, 1e-5},
					 .yaw = 0.1F,
					 .pitch = INFINITY,
					 .vehicle = &(struct uuid){0, 2},
					 .passengers = others,
					 .passenger_count = 2};
	g_autoptr(fork_writer_t) writer = fork_writer_new("a", NULL);
	g_autofree char *line = NULL;

	cr_assert(fork_writer_add(writer, &rider, NULL));
	cr_assert(fork_writer_finish(writer, &(struct fork_meta){0}, NULL));
	line = scratch_read("a/entities.jsonl");
	cr_assert_str_eq(line, "{\"order\":0,\"uuid\":\"00000000-0000-0000-0000-000000000001\","
			       "\"type\":\"pig\",\"pos\":[1.0,null,1.0E-5],\"vel\":[0.0,0.0,0.0],"
			       "\"yaw\":0.1,\"pitch\":null,"
			       "\"passengers\":[\"00000000-0000-0000-0000-000000000003\","
			       "\"00000000-0000-0000-0000-000000000004\"],"
			       "\"vehicle\":\"00000000-0000-0000-0000-000000000002\","
			       "\"restorable\":false}\n");
}

static void abandon(const char *dir)
{
	g_autoptr(fork_writer_t) writer = fork_writer_new(dir, NULL);

	cr_assert(fork_writer_add(writer, &cart, NULL));
}

Test(write, an_unfinished_writer_leaves_nothing)
{
	g_autoptr(fork_t) fork = NULL;

	abandon("runs/a");
	cr_assert_not(g_file_test("runs", G_FILE_TEST_EXISTS));
	forks_write_herd("b", 2);
	fork = forks_load("b");
	abandon("b");
	cr_assert(fork_unchanged(fork, NULL));
}
