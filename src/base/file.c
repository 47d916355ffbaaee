#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

bool file_open(struct file *file, char *path, GError **error)
{
	file->path = path;
	/* Without O_NONBLOCK, opening a FIFO would wait for a writer. */
	file->fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
	if (file->fd < 0 || fstat(file->fd, &file->status) != 0)
		return fail_errno(error, path);
	return S_ISREG(file->status.st_mode) ||
	       fail(error, ERROR_INPUT, "%s: not a regular file", path);
}

void file_close(struct file *file)
{
	if (file->fd >= 0)
		close(file->fd);
	g_free(file->path);
}

bool file_read(const struct file *file, uint64_t offset, size_t length, void *out, GError **error)
{
	for (size_t done = 0; done < length;) {
		ssize_t got =
			pread(file->fd, (char *)out + done, length - done, (off_t)(offset + done));

		if (got == 0)
			return fail_changed(error, file->path);
		if (got > 0)
			done += got;
		else if (errno != EINTR)
			return fail_errno(error, file->path);
	}
	return true;
}

static bool same_time(struct timespec a, struct timespec b)
{
	return a.tv_sec == b.tv_sec && a.tv_nsec == b.tv_nsec;
}

bool file_unchanged(const char *path, const struct stat *then, GError **error)
{
	struct stat now;

	return (stat(path, &now) == 0 && now.st_dev == then->st_dev && now.st_ino == then->st_ino &&
		now.st_size == then->st_size && same_time(now.st_mtim, then->st_mtim) &&
		same_time(now.st_ctim, then->st_ctim)) ||
	       fail_changed(error, path);
}

bool fail_changed(GError **error, const char *path)
{
	return fail(error, ERROR_CHANGED, "%s: the file changed while it was open; open it again",
		    path);
}
