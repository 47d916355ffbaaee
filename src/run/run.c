#include "run/run.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/json.h"
#include "base/text.h"

/* Steps stay so far below INT64_MAX that sums of them cannot overflow. */
#define STEP_LIMIT ((int64_t)1 << 53)

#define add_fault(run, ...) g_ptr_array_add((run)->faults, g_strdup_printf(__VA_ARGS__))

static bool get_step(json_object *json, const char *key, int64_t *step)
{
	int64_t value;

	if (!json_get_integer(json, key, &value) || value < 0 || value > STEP_LIMIT)
		return false;
	*step = value;
	return true;
}

static int by_command_step(const void *first, const void *second)
{
	const struct run_command *x = first, *y = second;

	return (x->step > y->step) - (x->step < y->step);
}

static void read_commands(struct run_folder *run, json_object *list)
{
	GArray *commands = g_array_new(FALSE, FALSE, sizeof(struct run_command));

	for (size_t i = 0; i < json_object_array_length(list); i++) {
		json_object *item = json_object_array_get_idx(list, i);
		struct run_command command = {0};

		if (!get_step(item, "step", &command.step) || !json_get_string(item, "command")) {
			add_fault(run, RUN_FILE ": command %zu needs a \"step\" and a \"command\"",
				  i + 1);
			continue;
		}
		command.command = g_strdup(json_get_string(item, "command"));
		g_array_append_val(commands, command);
	}
	g_array_sort(commands, by_command_step);
	run->command_count = commands->len;
	run->commands = (void *)g_array_free(commands, FALSE);
}

static void read_plan(struct run_folder *run)
{
	g_autofree char *path = g_build_filename(run->dir, RUN_FILE, NULL);
	g_autoptr(GError) error = NULL;
	g_autoptr(json_object) json = NULL;
	int64_t protocol;

	if (!g_file_test(path, G_FILE_TEST_EXISTS))
		return;
	if (!(json = json_file_read(path, &error))) {
		add_fault(run, "%s", error->message);
		return;
	}
	if (!json_get_integer(json, "protocol", &protocol) || protocol != 1)
		add_fault(run, RUN_FILE " needs \"protocol\": 1");
	if (!get_step(json, "ticks", &run->ticks) || !get_step(json, "every", &run->every) ||
	    !run->every)
		add_fault(run, RUN_FILE " needs \"ticks\" from 0 and \"every\" from 1");
	run->selection = g_strdup(json_get_string(json, "selection"));
	if (json_get(json, "commands", json_type_array))
		read_commands(run, json_get(json, "commands", json_type_array));
	else if (json_object_object_get(json, "commands"))
		add_fault(run, RUN_FILE ": \"commands\" is not an array");
}

static bool step_in_name(const char *dir, int64_t *step)
{
	const char *slash = strrchr(dir, '/');

	return g_ascii_string_to_signed(slash ? slash + 1 : dir, 10, 0, STEP_LIMIT, step, NULL);
}

/* A frame that has lost its files, or that cannot be reached, must not just drop out of the run. */
static bool is_lost_frame(const char *path)
{
	if (g_file_test(path, G_FILE_TEST_IS_DIR))
		return step_in_name(path, &(int64_t){0}) || access(path, X_OK) != 0;
	return g_file_test(path, G_FILE_TEST_IS_SYMLINK) && !g_file_test(path, G_FILE_TEST_EXISTS);
}

static bool list_frames(struct run_folder *run, GArray *frames, struct task *task, GError **error)
{
	g_autoptr(GDir) dir = g_dir_open(run->dir, 0, NULL);
	const char *name;

	if (!dir)
		return fail_errno(error, run->dir);
	while ((name = g_dir_read_name(dir))) {
		g_autofree char *path = g_build_filename(run->dir, name, NULL);
		struct run_frame frame = {0};

		if (!task_continues(task, error))
			return false;
		if (*name == '.')
			continue;
		if (input_is_frame(path) || is_lost_frame(path)) {
			frame.dir = g_steal_pointer(&path);
			g_array_append_val(frames, frame);
		} else if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
			g_ptr_array_add(run->skipped, g_strdup(name));
		}
		if (frames->len > RUN_FRAME_LIMIT)
			return fail(error, ERROR_LIMIT,
				    "%s: more than the limit of a million frames", run->dir);
	}
	g_ptr_array_sort(run->skipped, text_compare);
	return true;
}

struct listing {
	struct run_frame *frames;
	GHashTable *known; /* the frames of an earlier listing, by folder */
};

/* What is wrong with a meta.json is reported when its frame is loaded. */
static bool read_meta(size_t item, unsigned worker G_GNUC_UNUSED, void *data,
		      GError **error G_GNUC_UNUSED)
{
	const struct listing *listing = data;
	struct run_frame *frame = &listing->frames[item];
	const struct run_frame *known = g_hash_table_lookup(listing->known, frame->dir);
	g_autofree char *path = g_build_filename(frame->dir, FORK_META_FILE, NULL);
	g_autoptr(json_object) meta = NULL;

	if (known && (known->has_step || known->has_tick)) {
		*frame = (struct run_frame){frame->dir, known->step, known->has_step,
					    known->has_tick, known->tick};
		return true;
	}
	meta = json_file_read(path, NULL);
	frame->has_step = get_step(meta, "step", &frame->step);
	frame->has_tick = json_get_integer(meta, "tick", &frame->tick);
	return true;
}

/* Numbers in names count by their value, so that snap-9 comes before snap-10. */
static int by_name(const void *first, const void *second)
{
	const struct run_frame *x = first, *y = second;

	return strverscmp(x->dir, y->dir);
}

static int by_step(const void *first, const void *second)
{
	const struct run_frame *x = first, *y = second;

	return (x->step > y->step) - (x->step < y->step);
}

static int by_tick(const void *first, const void *second)
{
	const struct run_frame *x = first, *y = second;

	return (x->tick > y->tick) - (x->tick < y->tick);
}

/* The frames come sorted by name. One that has no tick stays behind the one before it. */
static void number_by_tick(GArray *frames)
{
	struct run_frame *frame = (void *)frames->data;

	for (guint i = 0; i < frames->len; i++)
		if (!frame[i].has_tick)
			frame[i].tick = i ? frame[i - 1].tick : INT64_MIN;
	g_array_sort(frames, by_tick);
	for (guint i = 0; i < frames->len; i++)
		frame[i].step = i;
}

static void add_step_fault(struct run_folder *run, const char *dir)
{
	g_autofree char *path = g_build_filename(dir, FORK_META_FILE, NULL);
	g_autoptr(GError) error = NULL;
	g_autoptr(json_object) meta = json_file_read(path, &error);

	if (meta)
		add_fault(run, "%s has no whole number as \"step\"", path);
	else
		add_fault(run, "%s", error->message);
}

/* Sorts by step, and drops each frame that has none or repeats one. */
static void keep_one_for_each_step(struct run_folder *run, GArray *frames)
{
	struct run_frame *frame = (void *)frames->data;
	guint kept = 0;

	for (guint i = 0; i < frames->len; i++) {
		if (frame[i].has_step)
			continue;
		add_step_fault(run, frame[i].dir);
		if (!step_in_name(frame[i].dir, &frame[i].step))
			frame[i].step = -1;
	}
	g_array_sort(frames, by_step);
	for (guint i = 0; i < frames->len; i++) {
		bool repeats = kept && frame[kept - 1].step == frame[i].step;

		if (repeats)
			add_fault(run, "step %" PRId64 " is repeated: %s and %s", frame[i].step,
				  frame[kept - 1].dir, frame[i].dir);
		if (repeats || frame[i].step < 0)
			g_free(frame[i].dir);
		else
			frame[kept++] = frame[i];
	}
	g_array_set_size(frames, kept);
}

/* The shortest gap, leaving out the last, which is short where the ticks do not divide evenly. */
static int64_t usual_gap(const struct run_folder *run)
{
	size_t end = run->count > 2 ? run->count - 1 : run->count;
	int64_t gap = STEP_LIMIT;

	for (size_t i = 1; i < end; i++)
		gap = MIN(gap, run->frames[i].step - run->frames[i - 1].step);
	return gap;
}

/* Without a run.json, the frames may be an excerpt that starts at any step. */
static void find_missing_steps(struct run_folder *run)
{
	int64_t every = run->every ? run->every : usual_gap(run);
	int64_t due = run->every || !run->count ? 0 : run->frames[0].step;

	for (size_t i = 0; i < run->count; i++) {
		int64_t step = run->frames[i].step;
		int64_t missing = step > due ? (step - due + every - 1) / every : 0;

		if (missing == 1)
			add_fault(run, "step %" PRId64 " is missing", due);
		else if (missing)
			add_fault(run, "steps %" PRId64 " to %" PRId64 " are missing", due,
				  due + (missing - 1) * every);
		due += missing * every;
		if (due == step)
			due += every;
	}
}

/* A folder of trials passes for a run if one fork lies in it, though most of it goes unread. */
static void find_inner_runs(struct run_folder *run)
{
	for (guint i = 0; i < run->skipped->len; i++) {
		g_autofree char *path = g_build_filename(run->dir, run->skipped->pdata[i], NULL);
		g_autoptr(input_t) input = input_new(path);

		if (input_is_run(input))
			add_fault(run, "%s is a run of its own, not a frame, so it was not read",
				  path);
	}
}

static struct run_folder *list_run(const char *dir, GHashTable *known, struct task *task,
				   GError **error)
{
	g_autoptr(run_folder_t) run = g_atomic_rc_box_new0(struct run_folder);
	g_autofree char *full = g_canonicalize_filename(dir, NULL);
	GArray *frames = g_array_new(FALSE, FALSE, sizeof(struct run_frame));
	bool ok;

	*run = (struct run_folder){.dir = g_strdup(dir),
				   .name = g_path_get_basename(full),
				   .ticks = -1,
				   .faults = g_ptr_array_new_with_free_func(g_free),
				   .skipped = g_ptr_array_new_with_free_func(g_free)};
	read_plan(run);
	ok = list_frames(run, frames, task, error) &&
	     task_parallel(task, frames->len, read_meta,
			   &(struct listing){(void *)frames->data, known}, error);
	run->recorded = run->every > 0;
	for (guint i = 0; i < frames->len; i++)
		run->recorded |= g_array_index(frames, struct run_frame, i).has_step;
	g_array_sort(frames, by_name);
	if (run->recorded)
		keep_one_for_each_step(run, frames);
	else
		number_by_tick(frames);
	run->count = frames->len;
	run->frames = (void *)g_array_free(frames, FALSE);
	if (!ok)
		return NULL;
	if (!run->count && !run->recorded) {
		fail(error, ERROR_INPUT, "%s: not a run, which is a folder of forks", dir);
		return NULL;
	}
	if (!run->every)
		find_inner_runs(run);
	find_missing_steps(run);
	return g_steal_pointer(&run);
}

struct run_folder *run_open(const char *dir, struct task *task, GError **error)
{
	g_autoptr(GHashTable) known = g_hash_table_new(g_str_hash, g_str_equal);

	return list_run(dir, known, task, error);
}

struct run_folder *run_refresh(const struct run_folder *run, struct task *task, GError **error)
{
	g_autoptr(GHashTable) known = g_hash_table_new(g_str_hash, g_str_equal);

	for (size_t i = 0; i < run->count; i++)
		g_hash_table_insert(known, run->frames[i].dir, &run->frames[i]);
	return list_run(run->dir, known, task, error);
}

struct run_folder *run_ref(struct run_folder *run)
{
	return g_atomic_rc_box_acquire(run);
}

static void run_clear(void *data)
{
	struct run_folder *run = data;

	for (size_t i = 0; i < run->count; i++)
		g_free(run->frames[i].dir);
	for (size_t i = 0; i < run->command_count; i++)
		g_free(run->commands[i].command);
	g_free(run->frames);
	g_free(run->commands);
	g_ptr_array_unref(run->faults);
	g_ptr_array_unref(run->skipped);
	g_free(run->selection);
	g_free(run->name);
	g_free(run->dir);
}

void run_unref(struct run_folder *run)
{
	if (run)
		g_atomic_rc_box_release_full(run, run_clear);
}

const struct run_frame *run_find(const struct run_folder *run, int64_t step)
{
	if (!run->count)
		return NULL;
	return bsearch(&(struct run_frame){.step = step}, run->frames, run->count,
		       sizeof(struct run_frame), by_step);
}

bool run_is_unfinished(const struct run_folder *run)
{
	return !run->count || run->frames[run->count - 1].step < run->ticks;
}

char *run_describe_issues(const struct fork *frame)
{
	g_autofree char *first = frame->issue_count ? issue_describe(&frame->issues[0]) : NULL;

	if (!first)
		return NULL;
	if (frame->issue_count == 1)
		return g_strdup_printf("%s: %s", frame->dir, first);
	return g_strdup_printf("%s: %s, and %zu more", frame->dir, first, frame->issue_count - 1);
}

struct fork *run_load_frame(const char *dir, char **fault)
{
	g_autoptr(GError) error = NULL;
	struct fork *frame = fork_load(dir, NULL, &error);

	*fault = frame ? run_describe_issues(frame) : g_strdup(error->message);
	return frame;
}
