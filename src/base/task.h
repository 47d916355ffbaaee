/* Slow work: how it is cancelled, how it shows its progress, and how it uses every core. */
#pragma once

#include <stdatomic.h>
#include <stdint.h>

#include "base/error.h"

/* Zero it to start. Any thread, or a signal handler, may read it and set `cancelled`. */
struct task {
	atomic_bool cancelled;
	_Atomic uint64_t done, total; /* in whatever unit suits the work */
};

/* Each of these takes NULL, for work that nobody watches. */
void task_begin(struct task *task, uint64_t total);
void task_advance(struct task *task, uint64_t amount);
bool task_cancelled(const struct task *task);
/* False, with ERROR_CANCELLED, once the task is cancelled. */
bool task_continues(const struct task *task, GError **error);
/* From 0 to 1. */
double task_fraction(const struct task *task);

/* How many threads task_parallel uses at most. */
unsigned task_workers(void);

/* `worker` is below task_workers(), and no two calls with the same one overlap. */
typedef bool (*task_item_fn)(size_t item, unsigned worker, void *data, GError **error);

/*
 * Calls `run` for items 0 to count - 1, handed out in order to a thread a core. It stops at
 * cancellation or a failure; of several failures it reports that of the lowest item.
 */
bool task_parallel(struct task *task, size_t count, task_item_fn run, void *data, GError **error);
