/* Progress on standard error: a bar on a terminal, and elsewhere a line every 100. */
#pragma once

#include "base/task.h"

struct progress {
	const char *label;
	size_t total, done;
	bool terminal, visible;
	gint64 started_at, drawn_at;
};

/* Prints nothing yet. The label is borrowed, and is plain ASCII. */
struct progress progress_begin(const char *label, size_t total);
void progress_update(struct progress *progress, size_t done);

/* Takes the bar off the screen, as it must be before other output. An update brings it back. */
void progress_hide(struct progress *progress);

/* On a terminal, a thread draws the task's progress if it lasts. Elsewhere this is NULL. */
struct progress_thread *progress_watch(const char *label, const struct task *task);
void progress_unwatch(struct progress_thread *bar); /* takes NULL */
DEFINE_AUTOPTR(progress_thread, progress_unwatch)
