#include "input/input.h"

#include "anvil/import.h"
#include "anvil/players.h"
#include "fork/catalog.h"

static bool holds(const char *dir, const char *name)
{
	g_autofree char *path = g_build_filename(dir, name, NULL);

	return g_file_test(path, G_FILE_TEST_EXISTS);
}

bool input_is_frame(const char *dir)
{
	return holds(dir, FORK_ENTITIES_FILE) || holds(dir, FORK_META_FILE);
}

bool input_is_run(const struct input *input)
{
	g_autoptr(GDir) dir = input->kind == INPUT_FOLDER ? g_dir_open(input->path, 0, NULL) : NULL;
	const char *name;

	while (dir && (name = g_dir_read_name(dir))) {
		g_autofree char *path = g_build_filename(input->path, name, NULL);

		if (*name != '.' && input_is_frame(path))
			return true;
	}
	return input->kind == INPUT_RUN;
}

static enum input_kind kind_of(const char *path, bool is_fork, const struct save *world)
{
	if (is_fork)
		return INPUT_FORK;
	if (save_has_files(world))
		return INPUT_SAVE;
	if (g_file_test(path, G_FILE_TEST_IS_DIR))
		return holds(path, RUN_FILE) ? INPUT_RUN : INPUT_FOLDER;
	return g_file_test(path, G_FILE_TEST_EXISTS) ? INPUT_OTHER_FILE : INPUT_MISSING;
}

struct input *input_new(const char *path)
{
	struct input *input = g_new0(struct input, 1);
	bool is_fork = fork_is_fork(path);
	g_autofree char *dir = fork_locate(path);
	g_autofree char *world_dir =
		g_build_filename(dir, is_fork ? FORK_WORLD_FOLDER : NULL, NULL);
	g_autofree char *level = g_build_filename(world_dir, "level.dat", NULL);
	g_autoptr(save_t) world = save_new(world_dir);

	input->path = g_strdup(path);
	input->kind = kind_of(path, is_fork, world);
	if (world->dimensions->len || g_file_test(level, G_FILE_TEST_EXISTS))
		input->world = g_steal_pointer(&world);
	else if (is_fork)
		fail(&input->no_world, ERROR_INPUT,
		     "%s: this fork has no world/ with region files; "
		     "mcfork snapshot --world takes one that has",
		     path);
	else if (!g_file_test(path, G_FILE_TEST_EXISTS))
		fail_errno(&input->no_world, path);
	else
		fail(&input->no_world, ERROR_INPUT,
		     "%s: not a save, which is the folder that holds region/ or dimensions/", path);
	return input;
}

void input_free(struct input *input)
{
	if (!input)
		return;
	save_unref(input->world);
	g_clear_error(&input->no_world);
	g_free(input->path);
	g_free(input);
}

struct save *input_world(const struct input *input, GError **error)
{
	if (!input->world)
		g_propagate_error(error, g_error_copy(input->no_world));
	return input->world;
}

struct save *input_world_of(const struct fork *fork)
{
	struct save *source = fork_whole(fork)->source;
	g_autofree char *dir = g_build_filename(fork->dir, FORK_WORLD_FOLDER, NULL);

	return source ? save_ref(source) : save_new(dir);
}

struct input *input_of(const struct fork *fork)
{
	struct input *input;

	if (!fork_whole(fork)->source)
		return input_new(fork->dir);
	input = g_new0(struct input, 1);
	input->kind = INPUT_SAVE;
	input->path = g_strdup(fork->dir);
	input->world = input_world_of(fork);
	return input;
}

static void release_save(void *save)
{
	save_unref(save);
}

static struct fork *load(const struct input *input, struct import_options options,
			 struct task *task, GError **error)
{
	g_auto(import_report_t) report = {0};
	g_autoptr(temp_folder) copy = NULL;
	struct fork *fork;

	if (input_is_run(input)) {
		fail(error, ERROR_INPUT, "%s is a run, not one fork; name one of its frames",
		     input->path);
		return NULL;
	}
	/* Of a path that is no fork either, fork_load says what is missing. */
	if (input->kind != INPUT_SAVE)
		return fork_load(input->path, task, error);
	copy = temp_folder_new("save", error);
	if (!copy || !import_save(input->world, &options, copy, &report, task, error))
		return NULL;
	fork = fork_load_copy(g_steal_pointer(&copy), input->world->label, report.damage.messages,
			      options.whole ? report.dimensions : NULL, task, error);
	if (fork) {
		fork->source = save_ref(input->world);
		fork->free_source = release_save;
		fork->player_names = options.players ? players_read_names(input->world) : NULL;
	}
	return fork;
}

struct fork *input_load(const struct input *input, const char *dimension, struct task *task,
			GError **error)
{
	const struct import_options options = {.dimension = dimension, .range = EVERY_CHUNK};

	return load(input, options, task, error);
}

struct fork *input_load_with_players(const struct input *input, const char *dimension,
				     struct task *task, GError **error)
{
	const struct import_options options = {
		.dimension = dimension, .range = EVERY_CHUNK, .players = true};

	return load(input, options, task, error);
}

bool inputs_are_saves(const struct input *a, const struct input *b)
{
	return b && a->kind == INPUT_SAVE && b->kind == INPUT_SAVE;
}

bool inputs_load(const struct input *a, const struct input *b, const char *dimension,
		 struct fork *forks[2], struct task *task, GError **error)
{
	bool whole = inputs_are_saves(a, b);
	const struct import_options options = {.dimension = dimension,
					       .range = EVERY_CHUNK,
					       .whole = whole,
					       .players = whole || !b};

	if (!(forks[0] = load(a, options, task, error)) ||
	    (b && !(forks[1] = load(b, options, task, error))))
		return false;
	return !whole || forks[0]->dimensions->len || forks[1]->dimensions->len ||
	       save_fail_empty(a->world, dimension, error);
}
