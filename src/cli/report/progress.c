#include "cli/report/progress.h"

#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "cli/report/output.h"

#define LINE_EVERY 100
#define REDRAW_INTERVAL (100 * G_TIME_SPAN_MILLISECOND)
#define DEFAULT_COLUMNS 80
#define BAR_WIDTH 30
#define ERASE_REST "\033[K"

struct progress_thread {
	struct progress progress;
	const struct task *task;
	GAsyncQueue *stop;
	GThread *thread;
};

struct progress progress_begin(const char *label, size_t total)
{
	return (struct progress){
		.label = label,
		.total = total,
		.terminal = isatty(STDERR_FILENO) && g_strcmp0(g_getenv("TERM"), "dumb") != 0,
		.started_at = g_get_monotonic_time(),
	};
}

static int terminal_columns(void)
{
	struct winsize size;

	return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col ? size.ws_col
									   : DEFAULT_COLUMNS;
}

static void draw(const struct progress *progress)
{
	g_autoptr(GString) line = g_string_new(NULL);
	double seconds = (double)(progress->drawn_at - progress->started_at) / G_TIME_SPAN_SECOND;
	size_t filled = progress->done * BAR_WIDTH / MAX(progress->total, 1);

	g_string_printf(line, "%s %zu/%zu [", progress->label, progress->done, progress->total);
	for (size_t i = 0; i < BAR_WIDTH; i++)
		g_string_append_c(line, i < filled ? '#' : '.');
	g_string_append_c(line, ']');
	if (progress->done && seconds >= 0.5) {
		double rate = (double)progress->done / seconds;
		size_t left = (size_t)((double)(progress->total - progress->done) / rate);

		g_string_append_printf(line, " %.0f/s, %zu:%02zu left", rate, left / 60, left % 60);
	}
	/* A line that wrapped could not be drawn over. */
	fprintf(stderr, "\r%.*s" ERASE_REST, terminal_columns() - 1, line->str);
}

void progress_update(struct progress *progress, size_t done)
{
	gint64 now = g_get_monotonic_time();
	size_t mark = done == progress->total ? done : done - done % LINE_EVERY;

	if (!progress->terminal && mark > progress->done)
		say_aside("%s %zu/%zu", progress->label, mark, progress->total);
	progress->done = done;
	if (progress->terminal && (!progress->visible || done == progress->total ||
				   now - progress->drawn_at >= REDRAW_INTERVAL)) {
		progress->visible = true;
		progress->drawn_at = now;
		draw(progress);
	}
}

void progress_hide(struct progress *progress)
{
	if (progress->visible)
		fputs("\r" ERASE_REST, stderr);
	progress->visible = false;
}

static void *watch(void *data)
{
	struct progress_thread *bar = data;
	struct progress *progress = &bar->progress;

	while (!g_async_queue_timeout_pop(bar->stop, 2 * REDRAW_INTERVAL)) {
		size_t done = bar->task->done;

		progress->total = bar->task->total;
		if (progress->total)
			progress_update(progress, MIN(done, progress->total));
	}
	progress_hide(progress);
	return NULL;
}

struct progress_thread *progress_watch(const char *label, const struct task *task)
{
	struct progress_thread bar = {.progress = progress_begin(label, 0), .task = task}, *kept;

	if (!bar.progress.terminal)
		return NULL;
	kept = g_memdup2(&bar, sizeof(bar));
	kept->stop = g_async_queue_new();
	kept->thread = g_thread_new("progress", watch, kept);
	return kept;
}

void progress_unwatch(struct progress_thread *bar)
{
	if (!bar)
		return;
	g_async_queue_push(bar->stop, bar);
	g_thread_join(bar->thread);
	g_async_queue_unref(bar->stop);
	g_free(bar);
}
