/* The rows that a replay adds to the Restore view: after the summons, one for each frame. */
#pragma once

#include "ui/restore/supervisor.h"

#define STATE_CELLS 10 /* of the column that says how far a row has got */

/* The frame that a row is about, or NO_ROW for a record's row. */
size_t restore_frame_of_row(const struct supervisor *supervisor, size_t row);

/* Whether the replay ended because this frame was not reproduced. */
bool restore_frame_failed(const struct supervisor *supervisor, size_t frame);

void restore_draw_frame_row(const struct supervisor *supervisor, size_t frame, struct pen *pen);
/* Draws what is sent on the way to a frame, or how the game differed there. */
void restore_draw_frame_detail(const struct supervisor *supervisor, size_t frame, struct area area);
