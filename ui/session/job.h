/* Slow work on a thread of its own, whose result is handed back to the event loop. */
#pragma once

#include "base/task.h"

struct job_ops {
	const char *label; /* shown with its progress; NULL for work that passes unnoticed */
	/* This runs on the job's thread. It may touch only `data`, and what never changes. */
	bool (*work)(void *data, struct task *task, GError **error);
	/* This runs on the event loop, unless the job was cancelled. No error means success. */
	void (*done)(void *owner, void *data, const GError *error);
	GDestroyNotify free;
};

struct jobs *jobs_new(void);
/* Cancels what is running, and waits for it. */
void jobs_free(struct jobs *jobs);

/* Takes over `data`. An earlier job with the same ops is cancelled: the latest one wins. */
void jobs_start(struct jobs *jobs, const struct job_ops *ops, void *owner, void *data);
/* Cancels the job with these ops, or with NULL each labelled one. False if there was none. */
bool jobs_cancel(struct jobs *jobs, const struct job_ops *ops);
/* Cancels every job of this owner, so that none reports to it any more. */
void jobs_cancel_owned(struct jobs *jobs, const void *owner);
/* The data of the running job with these ops, or NULL. Read only what `work` leaves alone. */
const void *jobs_data(const struct jobs *jobs, const struct job_ops *ops);
bool jobs_running(const struct jobs *jobs, const struct job_ops *ops);
bool jobs_idle(const struct jobs *jobs);

/* The label of the newest job that has one, or NULL. *fraction is negative if it is unknown. */
const char *jobs_progress(const struct jobs *jobs, double *fraction);

/* The descriptor is readable when a job has ended, or when any thread has called jobs_wake. */
int jobs_fd(const struct jobs *jobs);
void jobs_wake(struct jobs *jobs);
void jobs_collect(struct jobs *jobs);
