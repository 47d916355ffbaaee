#include "demo/demo.h"

#include "demo/files.h"
#include "lab/save.h"
#include "restore/recorder.h"

#define YARD_MANIFEST "yard.dps.json"
#define TICKS 60
#define PULL_LEVER "2:function yard:start"
#define LIGHT_PORTAL "11:function yard:portal"

static const struct trial {
	const char *name;
	const char *commands[3]; /* as for `record --at`, followed by NULL */
} trials[] = {
	{DEMO_RUN_A, {PULL_LEVER}},
	{DEMO_RUN_B, {PULL_LEVER, LIGHT_PORTAL}},
};

temp_folder *demo_folder_new(GError **error)
{
	char pattern[] = "/dev/shm/mcfork-demo-XXXXXX";

	if (!g_getenv("TMPDIR") && g_mkdtemp(pattern))
		return g_strdup(pattern);
	return temp_folder_new("demo", error);
}

static bool write_file(const char *dir, const struct demo_file *file, GError **error)
{
	g_autofree char *path = g_build_filename(dir, file->name, NULL);
	g_autofree char *folder = g_path_get_dirname(path);

	if (g_mkdir_with_parents(folder, 0777) != 0)
		return fail_errno(error, folder);
	return g_file_set_contents(path, file->text, -1, error);
}

/* The recorder keeps only entities, so each frame gets the lab's blocks before the next tick. */
static bool record_with_blocks(struct recorder *recorder, struct lab *lab, const char *out,
			       struct task *task, GError **error)
{
	const struct recorder_status *status = recorder_status(recorder);
	GError *failure = NULL;
	size_t saved = 0;

	for (bool more = true; more;) {
		g_autofree char *world = NULL;

		more = recorder_step(recorder, task, &failure);
		if (failure) {
			g_propagate_error(error, failure);
			return false;
		}
		if (saved == status->frames)
			continue;
		saved = status->frames;
		world = g_strdup_printf("%s/%06zu/world", out, status->last_step);
		if (!lab_write_save(lab, world, error))
			return false;
	}
	return true;
}

struct recording {
	const char *dir;
	struct task *task;
};

static bool record_trial(size_t index, unsigned worker G_GNUC_UNUSED, void *data, GError **error)
{
	const struct recording *recording = data;
	g_autofree char *manifest = g_build_filename(recording->dir, YARD_MANIFEST, NULL);
	g_autofree char *out = g_build_filename(recording->dir, trials[index].name, NULL);
	const struct recorder_options options = {
		.out = out, .ticks = TICKS, .at = (char **)trials[index].commands};
	g_autoptr(temp_folder) snapshots = demo_folder_new(error);
	const struct lab_options yard = {.dir = snapshots, .manifest = manifest, .strict = true};
	g_autoptr(lab_t) lab = snapshots ? lab_new(&yard, error) : NULL;
	g_autoptr(bridge_t) bridge = NULL;
	g_autoptr(recorder_t) recorder = NULL;
	struct bridge_options to_lab;

	if (!lab)
		return false;
	to_lab = lab_bridge_options(lab);
	bridge = bridge_new(&to_lab, error);
	recorder = bridge ? recorder_new(bridge, &options, error) : NULL;
	return recorder && record_with_blocks(recorder, lab, out, recording->task, error);
}

bool demo_record(const char *dir, struct task *task, GError **error)
{
	struct recording recording = {.dir = dir, .task = task};

	for (const struct demo_file *file = demo_files; file->name; file++)
		if (!write_file(dir, file, error))
			return false;
	return task_parallel(task, G_N_ELEMENTS(trials), record_trial, &recording, error);
}
