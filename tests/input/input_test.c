#include "input/input.h"
#include "tests/support/forks.h"
#include "tests/support/program.h"
#include "tests/support/saves.h"

SCRATCH_SUITE(input);

/* `why` is part of the reason that the path has no world, or NULL if it has one. */
static void assert_input(const char *path, enum input_kind kind, const char *why)
{
	g_autoptr(input_t) input = input_new(path);
	g_autoptr(GError) error = NULL;

	cr_assert_eq(input->kind, kind, "%s", path);
	cr_assert_eq(input_world(input, &error) == NULL, why != NULL, "%s", path);
	if (why)
		assert_contains(error->message, why);
}

Test(input, each_kind_of_path_is_told_apart)
{
	forks_write_herd("runs/bare", 1);
	forks_write_herd("runs/full", 1);
	saves_put_chunk("runs/full/world", 0, 0, AIR_AND("'stone'"), "");
	saves_put_chunk("save", 0, 0, AIR_AND("'stone'"), "");
	cr_assert(g_file_set_contents("notes.txt", "", 0, NULL));
	assert_input("runs/bare/meta.json", INPUT_FORK, "this fork has no world/");
	assert_input("runs/full", INPUT_FORK, NULL);
	assert_input("runs/full/world", INPUT_FORK, NULL);
	assert_input("save/", INPUT_SAVE, NULL);
	assert_input("runs", INPUT_FOLDER, "not a save");
	assert_input("notes.txt", INPUT_OTHER_FILE, "not a save");
	assert_input("absent", INPUT_MISSING, "No such file");
}

Test(input, a_fork_called_entities_does_not_make_its_folder_a_save)
{
	forks_write_herd("runs/entities", 1);
	assert_input("runs", INPUT_FOLDER, NULL);
}
