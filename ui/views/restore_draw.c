#include "ui/views/restore_draw.h"
#include "base/coordinate.h"
#include "base/text.h"
#include "ui/views/restore_frames.h"

#define NOTE_LINES 3
#define TALL_BODY 28

static const struct {
	const char *text;
	unsigned style;
} looks[] = {
	[SUMMON_PENDING] = {"· pending", QUIET},
	[SUMMON_SENT] = {"→ sent", PLAIN},
	[SUMMON_RIDER] = {"↳ rider", QUIET},
	[SUMMON_SKIPPED] = {"- skipped", CHANGED},
	[SUMMON_REFUSED] = {"✗ failed", BAD | BOLD},
	[SUMMON_UNKNOWN] = {"? no reply", BAD | BOLD},
	[SUMMON_VERIFIED] = {"✓ verified", GOOD},
	[SUMMON_ABSENT] = {"✗ absent", BAD | BOLD},
	[SUMMON_PRESENT] = {"= present", GOOD},
	[SUMMON_UNMOUNTED] = {"✗ no mount", BAD | BOLD},
};

static void draw_mounts(const struct plan *plan, size_t index, struct pen *pen)
{
	size_t count;
	const struct mount *mounts = plan_mounts_after(plan, index, &count);

	for (size_t i = 0; i < count && pen_room(pen) > 0; i++)
		pen_printf(pen, ACCENT, "(then %u mounts %u) ", mounts[i].rider, mounts[i].vehicle);
}

static void draw_record_row(const struct view *view, size_t row, struct pen *pen)
{
	const struct restore_state *state = view->state;
	const struct supervisor *supervisor = &state->supervisor;
	const struct fork *fork = supervisor->plan->fork;
	size_t index = plan_index_at(supervisor->plan, row);
	const struct record *record = &fork->records[index];
	bool next = supervisor->runner && index == supervisor->report.progress.next;
	enum summon_state now = supervisor->states[row];
	struct pen command;

	pen_text(pen, BAD,
		 g_hash_table_contains(supervisor->breakpoints, GSIZE_TO_POINTER(index)) ? "●"
											 : " ");
	pen_column(pen, QUIET, index_cells(fork->count), "%zu", index);
	if (next && now == SUMMON_PENDING)
		pen_column(pen, ACCENT | BOLD, -STATE_CELLS, "▸ next");
	else
		pen_column(pen, looks[now].style, -STATE_CELLS, "%s", looks[now].text);

	command = pen_take(pen, pen_room(pen) - state->reply_cells);
	if (plan_is_carried(supervisor->plan, index)) {
		pen_printf(&command, QUIET, "%s comes back inside its vehicle",
			   text_short_id(fork_type(fork, index)));
	} else {
		g_autofree char *place = coordinate_place(record->pos, 1);

		pen_text(&command, QUIET, "summon ");
		pen_printf(&command, PLAIN, "%s ", text_short_id(fork_type(fork, index)));
		draw_mounts(supervisor->plan, index, &command);
		pen_printf(&command, QUIET, "%s {…}", place);
	}
	if (supervisor->replies[row])
		pen_printf(pen, looks[now].style & BOLD ? BAD : PLAIN, " %s",
			   supervisor->replies[row]);
}

void restore_draw_row(const struct view *view, size_t row, struct pen *pen)
{
	const struct supervisor *supervisor = &((struct restore_state *)view->state)->supervisor;
	size_t frame = restore_frame_of_row(supervisor, row);

	if (frame == NO_ROW)
		draw_record_row(view, row, pen);
	else
		restore_draw_frame_row(supervisor, frame, pen);
}

static void draw_badge(const struct supervisor *supervisor, struct pen *pen)
{
	const struct runner_report *report = &supervisor->report;
	const char *word = report->working ? "SENDING" : "PAUSED";
	const struct restore_outcome *outcome = supervisor->outcome;
	unsigned style = CHANGED;

	if (outcome) {
		word = outcome->result;
		style = supervisor_result_style(supervisor);
	} else if (!supervisor->runner) {
		word = "DRY RUN";
		style = ACCENT;
	} else if (report->progress.phase == RESTORE_STALLED) {
		word = "FAILED";
		style = BAD;
	} else if (report->progress.phase != RESTORE_READY) {
		word = report->progress.phase == RESTORE_PREPARING ? "PREPARING" : "CHECKING";
	} else if (report->running) {
		word = "RUNNING";
	}
	pen_take(pen, 1);
	pen_printf(pen, style | BOLD | REVERSE, " %s%s ", outcome ? "result: " : "", word);
	if (outcome && outcome->check_result)
		pen_printf(pen, (outcome->check->match ? GOOD : BAD) | BOLD, " check result: %s",
			   outcome->check_result);
}

static void draw_flags(const struct flags *options, struct pen *pen)
{
	if (options->keep_going)
		pen_end(pen, CHANGED, " --keep-going ");
	if (options->resume)
		pen_end(pen, CHANGED, " --resume ");
	if (options->freeze)
		pen_end(pen, CHANGED, " --freeze ");
	if (options->replace_existing)
		pen_end(pen, BAD | BOLD, " --replace-existing ");
}

/* Draws the guards on one line, or where there is room a line each with what it found. */
static void draw_guards(const struct supervisor *supervisor, struct area *body)
{
	static const struct {
		const char *sign;
		unsigned style;
	} signs[] = {
		[GUARD_PENDING] = {"○", QUIET},
		[GUARD_PASSED] = {"✓", GOOD},
		[GUARD_WARNED] = {"!", CHANGED | BOLD},
		[GUARD_FAILED] = {"✗", BAD | BOLD},
	};
	bool tall = body->height >= TALL_BODY;
	struct pen pen = area_line(body);

	pen_text(&pen, QUIET, "─ ");
	pen_text(&pen, ACCENT | BOLD, "Guards ");
	for (enum guard guard = 0; guard < GUARD_COUNT; guard++) {
		enum guard_state state = supervisor->guards[guard].state;
		struct pen own = tall ? area_line(body) : pen;

		pen_printf(&own, signs[state].style, " %s %-*s ", signs[state].sign,
			   tall ? STATE_CELLS : 0, guard_title(guard));
		if (!tall)
			pen = own;
		else if (supervisor->guards[guard].text)
			pen_text(&own, PLAIN, supervisor->guards[guard].text);
	}
	pen_fill(&pen, QUIET, "─");
	if (tall)
		area_rule(body, NULL);
}

static void draw_heading(const struct view *view, struct pen pen)
{
	const struct supervisor *supervisor = &((struct restore_state *)view->state)->supervisor;
	const struct plan *plan = supervisor->plan;
	enum restore_phase phase = supervisor->report.progress.phase;

	draw_badge(supervisor, &pen);
	if (supervisor->runner || supervisor->outcome ? supervisor->rehearsal
						      : view->app->options.flags.lab)
		pen_text(&pen, CHANGED | BOLD, " rehearsal ·");
	draw_flags(&view->app->options.flags, &pen);
	pen_printf(&pen, side_style(supervisor->side) | BOLD, " %s ",
		   side_letter(supervisor->side));
	if (supervisor->replay) {
		g_autofree char *extent = replay_plan_describe(supervisor->replay);

		pen_printf(&pen, BOLD, "replay of %s", supervisor->replay->run->name);
		pen_printf(&pen, PLAIN, " · %s", extent);
		return;
	}
	pen_text(&pen, BOLD, session_fork(view->session, supervisor->side)->name);
	if (!plan)
		return;
	pen_printf(&pen, PLAIN, " · %zu %s", plan->summons + plan->mounts->len,
		   text_plural(plan->summons + plan->mounts->len, "command", "commands"));
	if (plan->chosen)
		pen_printf(&pen, CHANGED, " · selection: %zu of %zu", plan->chosen->count,
			   plan->fork->count);
	if (plan->count < (plan->chosen ? plan->chosen->count : plan->fork->count))
		pen_printf(&pen, CHANGED, " from index %zu", plan->from);
	if (supervisor->runner && supervisor->activity &&
	    (phase == RESTORE_PREPARING || phase == RESTORE_VERIFYING))
		pen_printf(&pen, QUIET, " · %s", supervisor->activity);
}

static void draw_meter(const struct supervisor *supervisor, struct pen pen)
{
	const struct runner_report *report = &supervisor->report;
	const struct restore_progress *progress = &report->progress;
	unsigned style = progress->failed ? BAD : GOOD;

	if (!supervisor->runner && !supervisor->outcome) {
		pen_text(&pen, QUIET, " Nothing is sent until you arm it.");
		return;
	}
	pen_column(&pen, BOLD, 2 * index_cells(progress->total) + 2, "%zu/%zu", progress->done,
		   progress->total);
	if (progress->done && report->sending_time) {
		double rate = 1e6 * progress->done / report->sending_time;
		unsigned left = (unsigned)((progress->total - progress->done) / rate + 0.5);

		if (supervisor->runner)
			pen_end(&pen, PLAIN, " %u:%02u left ", left / 60, left % 60);
		pen_end(&pen, QUIET, " %*.*f/s ", 5, rate < 10, rate);
	}
	draw_progress(&pen, style, progress->total ? (double)progress->done / progress->total : 1);
}

/* Draws as many of the newest notes as fit. */
static void draw_notes(const GPtrArray *notes, struct area *body)
{
	int room = MIN(body->height / 4, NOTE_LINES + body->height / 12);

	for (guint i = notes->len; i-- > 0 && room > 0;) {
		const struct note *note = notes->pdata[i];
		g_autoptr(GPtrArray) lines = text_wrap(note->text, body->width - 2, room);
		struct area area = area_bottom(body, (int)lines->len);

		room -= (int)lines->len;
		area_paragraph(&area, note->style, note->text);
	}
	if (notes->len) {
		struct area rule = area_bottom(body, 1);

		area_rule(&rule, "Messages");
	}
}

/* The mounts keep their lines, however long the summon before them is. */
static void draw_commands(const struct restore_state *state, struct area area)
{
	g_auto(GStrv) lines = g_strsplit(state->command, "\n", -1);

	for (guint left = g_strv_length(lines), i = 0; left > 0; left--, i++) {
		int room = MAX(1, area.height - (int)left + 1);
		g_autoptr(GPtrArray) wrapped = text_wrap(lines[i], area.width - 2, room);
		struct area own = area_top(&area, (int)wrapped->len);

		area_paragraph(&own, state->unreadable ? BAD : PLAIN, lines[i]);
	}
}

static void draw_detail(const struct view *view, size_t row, struct area area)
{
	const struct restore_state *state = view->state;
	const struct supervisor *supervisor = &state->supervisor;
	size_t index = plan_index_at(supervisor->plan, row);
	g_autofree char *title = g_strdup_printf("Index %zu", index);

	area_rule(&area, title);
	if (supervisor->replies[row]) {
		struct area reply = area_top(
			&area, 1 + (text_cells(supervisor->replies[row]) > area.width - 2));

		area_paragraph(&reply, looks[supervisor->states[row]].style,
			       supervisor->replies[row]);
	}
	if (state->command && state->wanted == index)
		draw_commands(state, area);
}

void restore_draw(struct view *view, struct area body, struct pen *status)
{
	struct restore_state *state = view->state;
	const struct supervisor *supervisor = &state->supervisor;
	const struct restore_progress *progress = &supervisor->report.progress;
	size_t row = view_row(view);
	bool begun = supervisor->runner || supervisor->outcome;

	draw_heading(view, area_line(&body));
	draw_meter(supervisor, area_line(&body));
	draw_guards(supervisor, &body);
	draw_notes(supervisor->notes, &body);
	if (row != NO_ROW && body.height >= 10) {
		struct area detail = area_bottom(&body, MAX(4, body.height / 4));
		size_t frame = restore_frame_of_row(supervisor, row);

		if (frame == NO_ROW)
			draw_detail(view, row, detail);
		else
			restore_draw_frame_detail(supervisor, frame, detail);
	}
	state->reply_cells = begun ? body.width * 3 / 10 : 0;
	view_draw_rows(view, body, supervisor->plan ? "Nothing to restore." : "");
	view_draw_place(view, status);
	if (begun)
		pen_printf(status, progress->failed ? BAD : QUIET, " %zu failed · %zu skipped",
			   progress->failed, progress->skipped);
}
