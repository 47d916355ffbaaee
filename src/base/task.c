#include "base/task.h"

#include <pthread.h>

/* Each worker holds buffers of its own, so their number bounds the memory in use. */
#define MAX_WORKERS 16

struct job {
	struct task *task;
	size_t count;
	task_item_fn run;
	void *data;
	atomic_size_t next;
	atomic_bool failed;
};

struct worker {
	struct job *job;
	unsigned number;
	pthread_t thread;
	size_t item;
	GError *error;
};

void task_begin(struct task *task, uint64_t total)
{
	if (task) {
		task->done = 0;
		task->total = total;
	}
}

void task_advance(struct task *task, uint64_t amount)
{
	if (task)
		task->done += amount;
}

bool task_cancelled(const struct task *task)
{
	return task && task->cancelled;
}

bool task_continues(const struct task *task, GError **error)
{
	return !task_cancelled(task) || fail(error, ERROR_CANCELLED, "interrupted");
}

double task_fraction(const struct task *task)
{
	uint64_t total = task ? task->total : 0;
	double fraction = total ? (double)task->done / (double)total : 0;

	return MIN(fraction, 1.0);
}

unsigned task_workers(void)
{
	unsigned cores = g_get_num_processors();

	return MIN(cores, MAX_WORKERS);
}

static void *work(void *data)
{
	struct worker *worker = data;
	struct job *job = worker->job;

	while (!job->failed && (worker->item = job->next++) < job->count)
		if (!task_continues(job->task, &worker->error) ||
		    !job->run(worker->item, worker->number, job->data, &worker->error))
			job->failed = true;
	return NULL;
}

bool task_parallel(struct task *task, size_t count, task_item_fn run, void *data, GError **error)
{
	struct job job = {.task = task, .count = count, .run = run, .data = data};
	struct worker workers[MAX_WORKERS] = {{.job = &job}};
	struct worker *first = NULL;
	size_t wanted = count > 1 ? task_workers() : 1;
	unsigned started = 1;

	for (; started < MIN(wanted, count); started++) {
		workers[started] = (struct worker){.job = &job, .number = started};
		if (pthread_create(&workers[started].thread, NULL, work, &workers[started]) != 0)
			break;
	}
	work(&workers[0]);
	for (unsigned i = 1; i < started; i++)
		pthread_join(workers[i].thread, NULL);

	for (unsigned i = 0; i < started; i++)
		if (workers[i].error && (!first || workers[i].item < first->item))
			first = &workers[i];
	if (first)
		g_propagate_error(error, g_steal_pointer(&first->error));
	for (unsigned i = 0; i < started; i++)
		g_clear_error(&workers[i].error);
	return !job.failed;
}
