#include "anvil/side.h"

#include "anvil/import.h"

struct fork *side_load(const char *path, const char *dimension, struct task *task, GError **error)
{
	const struct import_options options = {.dimension = dimension, .range = EVERY_CHUNK};
	g_auto(import_report_value) report = {0};
	g_autoptr(save_ptr) save = NULL;
	g_autoptr(temp_folder) copy = NULL;

	if (!save_is_save(path))
		return fork_load(path, task, error);
	save = save_open(path, error);
	copy = save ? temp_folder_new("save", error) : NULL;
	if (!copy || !import_save(save, &options, copy, &report, task, error))
		return NULL;
	return fork_load_copy(g_steal_pointer(&copy), save->dir, report.damage.messages, task,
			      error);
}
