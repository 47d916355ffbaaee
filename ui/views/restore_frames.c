#include "ui/views/restore_frames.h"

#include <inttypes.h>

#include "base/text.h"
#include "ui/columns.h"

size_t restore_frame_of_row(const struct supervisor *supervisor, size_t row)
{
	if (!supervisor->replay || row < supervisor->plan->count)
		return NO_ROW;
	return row - supervisor->plan->count;
}

bool restore_frame_failed(const struct supervisor *supervisor, size_t frame)
{
	const struct restore_progress *progress = &supervisor->report.progress;
	size_t row = supervisor->plan->count + frame;

	return row == progress->next && row < progress->done;
}

/* For g_free: what is sent on the way to a frame. */
static char *join_commands(const struct supervisor *supervisor, size_t frame, const char *between)
{
	g_autoptr(GPtrArray) commands = g_ptr_array_new_with_free_func(g_free);

	replay_plan_list_commands(supervisor->replay, frame, commands);
	if (!commands->len)
		return g_strdup("the first frame, before any tick");
	g_ptr_array_add(commands, NULL);
	return g_strjoinv(between, (char **)commands->pdata);
}

void restore_draw_frame_row(const struct supervisor *supervisor, size_t frame, struct pen *pen)
{
	const struct restore_progress *progress = &supervisor->report.progress;
	size_t row = supervisor->plan->count + frame;
	g_autofree char *commands = join_commands(supervisor, frame, "  ");

	pen_text(pen, BAD,
		 g_hash_table_contains(supervisor->breakpoints, GSIZE_TO_POINTER(row)) ? "●" : " ");
	pen_column(pen, QUIET, index_cells(supervisor->plan->count), "%s", "");
	if (restore_frame_failed(supervisor, frame))
		pen_column(pen, BAD | BOLD, -STATE_CELLS, "✗ %s",
			   supervisor->differences->len ? "differs" : "failed");
	else if (row < progress->done)
		pen_column(pen, GOOD, -STATE_CELLS, "✓ same");
	else if (supervisor->runner && row == progress->next)
		pen_column(pen, ACCENT | BOLD, -STATE_CELLS, "▸ next");
	else
		pen_column(pen, QUIET, -STATE_CELLS, "· pending");
	pen_printf(pen, PLAIN, "step %" PRId64 "  ", supervisor->replay->run->frames[frame].step);
	pen_text(pen, QUIET, commands);
}

void restore_draw_frame_detail(const struct supervisor *supervisor, size_t frame, struct area area)
{
	g_autofree char *title =
		g_strdup_printf("Step %" PRId64, supervisor->replay->run->frames[frame].step);
	g_autofree char *commands = join_commands(supervisor, frame, "  ");

	area_rule(&area, title);
	if (!restore_frame_failed(supervisor, frame) || !supervisor->outcome) {
		area_paragraph(&area, PLAIN, commands);
		return;
	}
	for (guint i = 0; i < supervisor->differences->len && area.height > 0; i++) {
		struct pen pen = area_line(&area);

		pen_printf(&pen, CHANGED, " %s", (char *)supervisor->differences->pdata[i]);
	}
}
