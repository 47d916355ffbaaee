#include "restore/record_folder.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "base/json.h"
#include "fork/copy.h"
#include "input/input.h"
#include "input/protect.h"

#define DRAFT_FOLDER ".frame" /* a hidden folder is no frame */
#define STAT_BLOCK_SIZE 512

/* All that a frame consists of, within its folder. */
static const char *const frame_parts[] = {FORK_ENTITIES_FILE, FORK_META_FILE, "."};

struct record_folder {
	char *dir;
	char *plan_path; /* NULL unless this recording made the file */
	bool created;	 /* the folder was not there before */
	size_t frames;
	uint64_t bytes;
};

static bool fail_taken(GError **error, const char *dir)
{
	return fail(error, ERROR_INPUT,
		    "%s is not empty, and a recording overwrites nothing; choose another --out",
		    dir);
}

bool record_folder_check(const char *dir, GError **error)
{
	g_autoptr(GDir) listing = NULL;

	if (!*dir)
		return fail(error, ERROR_INPUT, "--out names no folder");
	if (!protect_check_path(dir, error))
		return false;
	if (!g_file_test(dir, G_FILE_TEST_EXISTS))
		return true;
	if (!g_file_test(dir, G_FILE_TEST_IS_DIR))
		return fail(error, ERROR_INPUT, "%s is not a folder", dir);
	listing = g_dir_open(dir, 0, error);
	return listing && (!g_dir_read_name(listing) || fail_taken(error, dir));
}

static json_object *plan_to_json(const struct recorder_options *options, const GArray *commands)
{
	json_object *plan = json_object_new_object(), *list;

	json_set_integer(plan, "protocol", 1);
	json_set_integer(plan, "ticks", (int64_t)options->ticks);
	json_set_integer(plan, "every", (int64_t)options->every);
	list = json_set_array(plan, "commands");
	for (guint i = 0; i < commands->len; i++) {
		const struct recorder_command *command =
			&g_array_index(commands, struct recorder_command, i);
		json_object *item = json_object_new_object();

		json_set_integer(item, "step", (int64_t)command->step);
		json_set_string(item, "command", command->text);
		json_object_array_add(list, item);
	}
	json_set_string(plan, "selection", options->select);
	return plan;
}

/* Of two recordings that start in one folder at once, only one can hold the hidden file. */
static bool write_plan(struct record_folder *folder, const char *text, GError **error)
{
	g_autofree char *lock = g_build_filename(folder->dir, "." RUN_FILE, NULL);
	g_autofree char *path = g_build_filename(folder->dir, RUN_FILE, NULL);
	int fd = open(lock, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);

	if (fd < 0)
		return errno == EEXIST ? fail_taken(error, folder->dir) : fail_errno(error, path);
	close(fd);
	if (g_file_test(path, G_FILE_TEST_EXISTS))
		fail_taken(error, folder->dir);
	else if (g_file_set_contents_full(lock, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0666,
					  error) &&
		 (rename(lock, path) == 0 || fail_errno(error, path)))
		folder->plan_path = g_steal_pointer(&path);
	if (!folder->plan_path)
		g_unlink(lock);
	return folder->plan_path != NULL;
}

struct record_folder *record_folder_new(const struct recorder_options *options,
					const GArray *commands, GError **error)
{
	g_autoptr(record_folder_t) folder = g_new0(struct record_folder, 1);
	g_autoptr(json_object) plan = plan_to_json(options, commands);

	folder->dir = g_strdup(options->out);
	if (!record_folder_check(folder->dir, error))
		return NULL;
	folder->created = !g_file_test(folder->dir, G_FILE_TEST_EXISTS);
	if (g_mkdir_with_parents(folder->dir, 0777) != 0) {
		fail_errno(error, folder->dir);
		return NULL;
	}
	if (!write_plan(folder, json_text(plan), error))
		return NULL;
	return g_steal_pointer(&folder);
}

void record_folder_free(struct record_folder *folder)
{
	if (!folder)
		return;
	if (!folder->frames && folder->plan_path)
		g_unlink(folder->plan_path);
	if (!folder->frames && folder->created)
		g_rmdir(folder->dir);
	g_free(folder->plan_path);
	g_free(folder->dir);
	g_free(folder);
}

static bool add_place_to_meta(const char *draft, const struct frame_place *place, GError **error)
{
	g_autofree char *path = g_build_filename(draft, FORK_META_FILE, NULL);
	g_autoptr(json_object) meta = json_file_read(path, error);

	if (!meta)
		return false;
	json_set_integer(meta, "step", (int64_t)place->step);
	json_set_integer(meta, "gameTime", place->game_time);
	return g_file_set_contents(path, json_text(meta), -1, error);
}

static uint64_t size_on_disk(const char *draft)
{
	uint64_t bytes = 0;

	for (size_t i = 0; i < G_N_ELEMENTS(frame_parts); i++) {
		g_autofree char *path = g_build_filename(draft, frame_parts[i], NULL);
		struct stat status;

		if (stat(path, &status) == 0)
			bytes += MAX(status.st_blocks * STAT_BLOCK_SIZE, status.st_size);
	}
	return bytes;
}

/* A file system that does not count its blocks or its files gives 0 as their total. */
static bool check_room(const char *dir, uint64_t frame_bytes, size_t frames, GError **error)
{
	g_autofree char *each = NULL, *needed = NULL, *left = NULL;
	struct statvfs disk;

	if (statvfs(dir, &disk) != 0)
		return fail_errno(error, dir);
	if (disk.f_files && disk.f_favail < frames * G_N_ELEMENTS(frame_parts))
		return fail(error, ERROR_LIMIT,
			    "the disk of %s has room for only %ju more files, too few for %zu more "
			    "frames; lower --ticks or raise --every",
			    dir, (uintmax_t)disk.f_favail, frames);
	if (!disk.f_blocks || (uint64_t)disk.f_bavail * disk.f_frsize >= frame_bytes * frames)
		return true;
	each = g_format_size(frame_bytes);
	needed = g_format_size(frame_bytes * frames);
	left = g_format_size((uint64_t)disk.f_bavail * disk.f_frsize);
	return fail(error, ERROR_LIMIT,
		    "%zu more frames of %s need %s, but the disk of %s has %s free; lower --ticks, "
		    "raise --every or use --select",
		    frames, each, needed, dir, left);
}

static bool publish(struct record_folder *folder, const char *draft,
		    const struct frame_place *place, GError **error)
{
	g_autofree char *path = g_strdup_printf("%s/%06zu", folder->dir, place->step);
	uint64_t bytes = size_on_disk(draft);

	if (!folder->frames && !check_room(folder->dir, bytes, place->frames_after, error))
		return false;
	if (rename(draft, path) != 0)
		return fail_errno(error, path);
	folder->frames++;
	folder->bytes += bytes;
	return true;
}

bool record_folder_add(struct record_folder *folder, const struct fork *frame,
		       const struct frame_place *place, struct task *task, GError **error)
{
	g_autoptr(temp_folder) draft = g_build_filename(folder->dir, DRAFT_FOLDER, NULL);

	return fork_copy(frame, draft, task, error) && add_place_to_meta(draft, place, error) &&
	       publish(folder, draft, place, error);
}

uint64_t record_folder_bytes(const struct record_folder *folder)
{
	return folder->bytes;
}
