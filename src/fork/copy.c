#include "fork/copy.h"

#include <string.h>

#include "fork/store.h"
#include "fork/subset_save.h"

static bool write_file(const char *dir, const char *name, const char *bytes, size_t length,
		       GError **error)
{
	g_autofree char *path = g_build_filename(dir, name, NULL);

	return g_file_set_contents_full(path, bytes, (gssize)length, G_FILE_SET_CONTENTS_CONSISTENT,
					0666, error);
}

bool fork_copy(const struct fork *fork, const char *dir, struct task *task, GError **error)
{
	const struct file *source = store_file(fork);
	size_t size = source->status.st_size;
	g_autofree char *records = NULL;

	if (fork->whole)
		return subset_save(fork, dir, task, error);
	if (g_mkdir_with_parents(dir, 0777) != 0)
		return fail_errno(error, dir);
	records = g_malloc(size + 1);
	return file_read(source, 0, size, records, error) && fork_unchanged(fork, error) &&
	       write_file(dir, FORK_ENTITIES_FILE, records, size, error) &&
	       write_file(dir, FORK_META_FILE, fork->meta.json, strlen(fork->meta.json), error);
}
