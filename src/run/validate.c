#include "run/validate.h"

#include <inttypes.h>

struct validator {
	const struct run_folder *run;
	struct run_validation *validation;
	struct task *task;
};

static bool check_frame(size_t item, unsigned worker G_GNUC_UNUSED, void *data,
			GError **error G_GNUC_UNUSED)
{
	const struct validator *validator = data;
	g_autoptr(fork_t) frame = run_load_frame(validator->run->frames[item].dir,
						 &validator->validation->problems[item]);

	if (frame)
		validator->validation->entities[item] = frame->count;
	task_advance(validator->task, 1);
	return true;
}

struct run_validation *run_validate(const struct run_folder *run, struct task *task, GError **error)
{
	g_autoptr(run_validation_t) validation = g_new(struct run_validation, 1);

	*validation = (struct run_validation){.entities = g_new0(size_t, run->count),
					      .problems = g_new0(char *, run->count),
					      .count = run->count,
					      .faults = g_ptr_array_new_with_free_func(g_free)};
	task_begin(task, run->count);
	if (!task_parallel(task, run->count, check_frame,
			   &(struct validator){run, validation, task}, error))
		return NULL;
	for (guint i = 0; i < run->faults->len; i++)
		g_ptr_array_add(validation->faults, g_strdup(run->faults->pdata[i]));
	if (!run->count)
		g_ptr_array_add(validation->faults, g_strdup("it has no frame"));
	for (size_t i = 0; i < run->count; i++)
		if (validation->problems[i])
			g_ptr_array_add(validation->faults,
					g_strdup_printf("step %" PRId64 ": %s", run->frames[i].step,
							validation->problems[i]));
	return g_steal_pointer(&validation);
}

void run_validation_free(struct run_validation *validation)
{
	for (size_t i = 0; i < validation->count; i++)
		g_free(validation->problems[i]);
	g_free(validation->problems);
	g_free(validation->entities);
	g_ptr_array_unref(validation->faults);
	g_free(validation);
}
