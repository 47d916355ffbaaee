#include "input/input.h"

#include "anvil/import.h"

static struct fork *load_save(const char *path, const char *dimension, bool whole,
			      struct task *task, GError **error)
{
	const struct import_options options = {
		.dimension = dimension, .range = EVERY_CHUNK, .whole = whole};
	g_auto(import_report_t) report = {0};
	g_autoptr(save_t) save = save_open(path, error);
	g_autoptr(temp_folder) copy = save ? temp_folder_new("save", error) : NULL;

	if (!copy || !import_save(save, &options, copy, &report, task, error))
		return NULL;
	return fork_load_copy(g_steal_pointer(&copy), save->dir, report.damage.messages,
			      whole ? report.dimensions : NULL, task, error);
}

struct fork *side_load(const char *path, const char *dimension, struct task *task, GError **error)
{
	if (save_is_save(path))
		return load_save(path, dimension, false, task, error);
	return fork_load(path, task, error);
}

bool sides_are_saves(const char *a, const char *b)
{
	return b && save_is_save(a) && save_is_save(b);
}

bool sides_load(char *const paths[2], const char *dimension, struct fork *forks[2],
		struct task *task, GError **error)
{
	bool whole = sides_are_saves(paths[0], paths[1]);
	g_autoptr(save_t) save = NULL;

	for (int side = 0; side < 2 && paths[side]; side++) {
		forks[side] = whole ? load_save(paths[side], dimension, true, task, error)
				    : side_load(paths[side], dimension, task, error);
		if (!forks[side])
			return false;
	}
	if (!whole || forks[0]->dimensions->len || forks[1]->dimensions->len)
		return true;
	save = save_open(paths[0], error);
	return save && save_fail_empty(save, dimension, error);
}
