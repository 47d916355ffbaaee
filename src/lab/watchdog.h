/* Cancels work that goes on for too long. Its thread sleeps while there is no work. */
#pragma once

#include "base/task.h"

struct watchdog *watchdog_new(double seconds);
void watchdog_free(struct watchdog *watchdog);

/* Returns the task that the watchdog cancels. */
struct task *watchdog_task(struct watchdog *watchdog);

/* The time limit runs from watchdog_start, which also uncancels the task, until watchdog_stop. */
void watchdog_start(struct watchdog *watchdog);
void watchdog_stop(struct watchdog *watchdog);

/* Work is also cancelled once `outer` is, which may be NULL. Any thread may call these two. */
void watchdog_follow(struct watchdog *watchdog, const struct task *outer);
/* Cancels the work under way, and all that comes later. */
void watchdog_cancel(struct watchdog *watchdog);
