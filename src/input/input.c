#include "input/input.h"

#include "anvil/import.h"
#include "anvil/level.h"
#include "anvil/players.h"
#include "base/folder.h"
#include "fork/catalog.h"
#include "input/foreign.h"
#include "input/region_file.h"
#include "input/save_search.h"
#include "input/unzip.h"

/* How many folders down a save is looked for. A backup's zip may hold the server's whole path. */
#define FOLDER_DEPTH 2
#define ZIP_DEPTH 16

bool input_is_frame(const char *dir)
{
	return folder_has(dir, FORK_ENTITIES_FILE) || folder_has(dir, FORK_META_FILE);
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

static void open_fork(struct input *input)
{
	g_autofree char *dir = fork_locate(input->path);
	g_autofree char *world_dir = g_build_filename(dir, FORK_WORLD_FOLDER, NULL);
	g_autoptr(save_t) world = save_new(world_dir);

	input->kind = INPUT_FORK;
	if (world->dimensions->len || folder_has(world_dir, LEVEL_FILE))
		input->world = g_steal_pointer(&world);
	else
		fail(&input->no_world, ERROR_INPUT,
		     "%s: this fork has no world/ with region files; "
		     "mcfork snapshot --world takes one that has",
		     input->path);
}

/* Takes the input for the save in `dir`, if that has region files. */
static bool open_save(struct input *input, const char *dir)
{
	g_autoptr(save_t) world = save_new(dir);

	if (!save_has_files(world))
		return false;
	input->kind = INPUT_SAVE;
	input->world = g_steal_pointer(&world);
	return true;
}

/* The same for the save of which the input is the level.dat, region/ or entities/. */
static bool open_save_around(struct input *input)
{
	static const char *const parts[] = {LEVEL_FILE, "region", "entities", NULL};
	g_autofree char *full = g_canonicalize_filename(input->path, NULL);
	g_autofree char *name = g_path_get_basename(full);
	g_autofree char *trimmed = fork_locate(input->path);
	/* The path may reach the folder as "." or "..". */
	g_autofree char *parent =
		g_path_get_dirname(g_str_has_suffix(trimmed, name) ? trimmed : full);

	return g_strv_contains(parts, name) && open_save(input, parent);
}

static bool name_foreign(struct input *input)
{
	const char *what = foreign_describe(input->path);

	if (!what)
		return false;
	input->kind = INPUT_UNREADABLE;
	fail(&input->no_world, ERROR_INPUT, "%s: %s", input->path, what);
	return true;
}

static void open_folder(struct input *input)
{
	g_autoptr(save_t) empty = save_new(input->path);

	input->kind = folder_has(input->path, RUN_FILE) ? INPUT_RUN : INPUT_FOLDER;
	if (empty->dimensions->len || folder_has(input->path, LEVEL_FILE)) {
		input->world = g_steal_pointer(&empty);
		return;
	}
	if (input->kind == INPUT_FOLDER)
		input->world = save_search(input->path, FOLDER_DEPTH, &input->no_world);
	if (input->world && save_has_files(input->world)) {
		input->kind = INPUT_SAVE;
		save_set_source(input->world, input->path, NULL);
	}
}

static void open_file(struct input *input)
{
	input->kind = INPUT_OTHER_FILE;
	if (foreign_is_zip(input->path)) {
		input->is_zip = unzip_check(input->path, &input->no_world);
		input->kind = input->is_zip ? INPUT_SAVE : INPUT_UNREADABLE;
	} else if (!name_foreign(input) && region_file_is_named(input->path)) {
		input->world = region_file_open(input->path, &input->no_world);
		input->kind = input->world ? INPUT_SAVE : INPUT_UNREADABLE;
	}
}

static void open_path(struct input *input)
{
	if (fork_is_fork(input->path)) {
		open_fork(input);
	} else if (!g_file_test(input->path, G_FILE_TEST_EXISTS)) {
		input->kind = INPUT_MISSING;
		fail_errno(&input->no_world, input->path);
	} else if (open_save(input, input->path) || open_save_around(input)) {
		return;
	} else if (!g_file_test(input->path, G_FILE_TEST_IS_DIR)) {
		open_file(input);
	} else if (input_is_run(&(struct input){.kind = INPUT_FOLDER, .path = input->path}) ||
		   !name_foreign(input)) {
		open_folder(input);
	}
}

static struct input *input_alloc(const char *path)
{
	struct input *input = g_new0(struct input, 1);

	input->path = g_strdup(path);
	g_mutex_init(&input->unpacking);
	return input;
}

struct input *input_new(const char *path)
{
	struct input *input = input_alloc(path);

	open_path(input);
	if (!input->world && !input->no_world && !input->is_zip)
		fail(&input->no_world, ERROR_INPUT,
		     "%s: not a fork, which is a folder with meta.json and entities.jsonl, "
		     "and not a save, which is one with region/ or dimensions/",
		     path);
	return input;
}

void input_free(struct input *input)
{
	if (!input)
		return;
	save_unref(input->world);
	g_clear_error(&input->no_world);
	g_mutex_clear(&input->unpacking);
	g_free(input->path);
	g_free(input);
}

static struct save *unpack(const char *path, struct task *task, GError **error)
{
	g_autoptr(temp_folder) dir = unzip_saves(path, task, error);
	g_autoptr(GError) problem = NULL;
	struct save *save = dir ? save_search(dir, ZIP_DEPTH, &problem) : NULL;

	if (save) {
		save_set_source(save, path, g_steal_pointer(&dir));
	} else if (problem) {
		g_autoptr(GString) message = g_string_new(problem->message);

		g_string_replace(message, dir, path, 0);
		fail(error, ERROR_INPUT, "%s (unpack the zip first)", message->str);
	} else if (dir) {
		fail(error, ERROR_INPUT,
		     "%s: a zip with no save in it: it has no folder called region", path);
	}
	return save;
}

struct save *input_open_world(const struct input *input, struct task *task, GError **error)
{
	/* Unpacking is put off until here, since it is slow. It is the one change to an input. */
	struct input *changing = (struct input *)input;
	g_autoptr(GMutexLocker) lock G_GNUC_UNUSED = g_mutex_locker_new(&changing->unpacking);

	if (!input->world && input->is_zip)
		changing->world = unpack(input->path, task, error);
	else if (!input->world)
		g_propagate_error(error, g_error_copy(input->no_world));
	return input->world;
}

struct save *input_world(const struct input *input, GError **error)
{
	return input_open_world(input, NULL, error);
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
	input = input_alloc(fork->dir);
	input->kind = INPUT_SAVE;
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
	if (input->kind == INPUT_FORK)
		return fork_load(input->path, task, error);
	if (!input_open_world(input, task, error))
		return NULL;
	if (input->kind != INPUT_SAVE) {
		fail(error, ERROR_INPUT, "%s: this save has no region files yet", input->path);
		return NULL;
	}
	copy = temp_folder_new("save", error);
	if (!copy || !import_save(input->world, &options, copy, &report, task, error))
		return NULL;
	fork = fork_load_copy(g_steal_pointer(&copy), input->world->label, report.damage.messages,
			      options.whole ? report.dimensions : NULL, task, error);
	if (fork) {
		fork->source = save_ref(input->world);
		fork->free_source = release_save;
		if (options.players)
			fork->player_names = players_read_names(input->world, &fork->names_problem);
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

struct fork *input_load_everywhere(const struct input *input, struct task *task, GError **error)
{
	const struct import_options options = {
		.range = EVERY_CHUNK, .whole = true, .players = true};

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
