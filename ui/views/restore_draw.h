/* The Restore view's state, shared by its keys (restore.c) and its drawing (restore_draw.c). */
#pragma once

#include "ui/restore/supervisor.h"
#include "ui/views/views.h"

struct restore_state {
	struct supervisor supervisor;
	size_t followed; /* the record that the cursor was last taken to */
	size_t wanted;	 /* the record whose command was last asked for, or NO_ROW */
	char *command;	 /* its summon and mounts, a line each, once they have been read */
	bool unreadable; /* that text is an error */
	char busy[80];	 /* the text that `view_ops.busy` returns */
	int reply_cells;
};

void restore_draw(struct view *view, struct area body, struct pen *status);
void restore_draw_row(const struct view *view, size_t row, struct pen *pen);
