#include "ui/session/job.h"

#include <sys/eventfd.h>
#include <unistd.h>

struct jobs {
	GPtrArray *all;
	int wake;
};

struct job {
	struct jobs *jobs;
	const struct job_ops *ops;
	void *owner, *data;
	struct task task;
	GError *error;
	GThread *thread;
	atomic_bool finished;
};

struct jobs *jobs_new(void)
{
	struct jobs *jobs = g_new0(struct jobs, 1);

	jobs->all = g_ptr_array_new();
	jobs->wake = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC);
	return jobs;
}

static void job_end(struct job *job)
{
	g_thread_join(job->thread);
	if (!job->task.cancelled)
		job->ops->done(job->owner, job->data, job->error);
	job->ops->free(job->data);
	g_clear_error(&job->error);
	g_free(job);
}

void jobs_free(struct jobs *jobs)
{
	for (guint i = 0; i < jobs->all->len; i++)
		((struct job *)jobs->all->pdata[i])->task.cancelled = true;
	for (guint i = 0; i < jobs->all->len; i++)
		job_end(jobs->all->pdata[i]);
	g_ptr_array_unref(jobs->all);
	close(jobs->wake);
	g_free(jobs);
}

static void *job_main(void *data)
{
	struct job *job = data;

	job->ops->work(job->data, &job->task, &job->error);
	job->finished = true;
	jobs_wake(job->jobs);
	return NULL;
}

void jobs_start(struct jobs *jobs, const struct job_ops *ops, void *owner, void *data)
{
	struct job *job = g_new(struct job, 1);

	jobs_cancel(jobs, ops);
	*job = (struct job){.jobs = jobs, .ops = ops, .owner = owner, .data = data};
	g_ptr_array_add(jobs->all, job);
	job->thread = g_thread_new("job", job_main, job);
}

/* Finds the newest live job with these ops, or with NULL the newest that has a label. */
static struct job *find(const struct jobs *jobs, const struct job_ops *ops)
{
	for (guint i = jobs->all->len; i-- > 0;) {
		struct job *job = jobs->all->pdata[i];

		if (!job->task.cancelled && (ops ? job->ops == ops : job->ops->label != NULL))
			return job;
	}
	return NULL;
}

bool jobs_cancel(struct jobs *jobs, const struct job_ops *ops)
{
	bool any = false;

	for (struct job *job; (job = find(jobs, ops)); any = true)
		job->task.cancelled = true;
	return any;
}

void jobs_cancel_owned(struct jobs *jobs, const void *owner)
{
	for (guint i = 0; i < jobs->all->len; i++) {
		struct job *job = jobs->all->pdata[i];

		if (job->owner == owner)
			job->task.cancelled = true;
	}
}

const void *jobs_data(const struct jobs *jobs, const struct job_ops *ops)
{
	const struct job *job = find(jobs, ops);

	return job ? job->data : NULL;
}

bool jobs_running(const struct jobs *jobs, const struct job_ops *ops)
{
	return find(jobs, ops) != NULL;
}

bool jobs_idle(const struct jobs *jobs)
{
	return jobs->all->len == 0;
}

const char *jobs_progress(const struct jobs *jobs, double *fraction)
{
	const struct job *job = find(jobs, NULL);

	*fraction = job && job->task.total ? task_fraction(&job->task) : -1;
	return job ? job->ops->label : NULL;
}

int jobs_fd(const struct jobs *jobs)
{
	return jobs->wake;
}

void jobs_wake(struct jobs *jobs)
{
	eventfd_write(jobs->wake, 1);
}

void jobs_collect(struct jobs *jobs)
{
	eventfd_t count;

	eventfd_read(jobs->wake, &count);
	/* The jobs that `done` starts join the end of the array, and wait for the next turn. */
	for (guint i = 0, left = jobs->all->len; left > 0; left--)
		if (((struct job *)jobs->all->pdata[i])->finished)
			job_end(g_ptr_array_steal_index(jobs->all, i));
		else
			i++;
}
