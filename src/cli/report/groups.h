/* The report of a diff of more than two: the groups, and what varies between them. */
#pragma once

#include "run/variation.h"

/* Both fail if they are cancelled, or if a file has changed. `top` is the most rows, or 0. */
bool report_groups(const struct variation *variation, size_t top, struct task *task,
		   GError **error);
bool report_groups_json(const struct variation *variation, struct task *task, GError **error);
