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
	g_autoptr(fork_writer_ptr) writer = fork_writer_new("runs/a", NULL);
	g_autoptr(GString) nbt = g_string_new(NULL);
	g_autoptr(fork_ptr) fork = NULL;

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

static void abandon(const char *dir)
{
	g_autoptr(fork_writer_ptr) writer = fork_writer_new(dir, NULL);

	cr_assert(fork_writer_add(writer, &cart, NULL));
}

Test(write, an_unfinished_writer_leaves_nothing)
{
	g_autoptr(fork_ptr) fork = NULL;

	abandon("runs/a");
	cr_assert_not(g_file_test("runs", G_FILE_TEST_EXISTS));
	forks_write_herd("b", 2);
	fork = forks_load("b");
	abandon("b");
	cr_assert(fork_unchanged(fork, NULL));
}
