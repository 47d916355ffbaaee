/*
 * Once the restore has proved the first frame, it is left standing before its closing stages. So
 * the game stays frozen, and whatever ends the replay, those stages put the tick state back.
 */
#include "restore/replay.h"

#include <inttypes.h>

#include "base/folder.h"
#include "base/text.h"
#include "bridge/stepper.h"
#include "fork/copy.h"
#include "restore/machine.h"
#include "run/run_verdict.h"

/* The explorer may still be showing a frame that is this far behind the latest. */
#define LIVE_FRAMES_KEPT 16

struct replay {
	struct replay_plan *plan;
	struct restore *restore;
	struct stepper *stepper;
	struct divergence *divergence;
	const char *live_dir;
	struct restore_progress progress;
	bool restored;		   /* the first frame was proved */
	bool stepping;		   /* frames are left to compare */
	size_t frame;		   /* the next one */
	struct comparison *latest; /* for replay_take_frame */
};

static void update_progress(struct replay *replay)
{
	struct restore_progress *progress = &replay->progress;
	size_t records = replay->plan->restore->count;

	*progress = *restore_progress(replay->restore);
	progress->total = replay_plan_moves(replay->plan);
	if (replay->restored) {
		progress->next = records + replay->frame;
		progress->done = records + replay->divergence->steps->len;
		progress->failed = progress->done - progress->next;
	}
	if (replay->stepping)
		progress->phase = RESTORE_READY;
}

struct replay *replay_new(struct replay_plan *plan, struct bridge *bridge,
			  const struct replay_options *options, restore_observer observe,
			  void *data)
{
	struct replay *replay = g_new0(struct replay, 1);
	struct restore_options frozen = options->restore;
	g_autofree char *dimension = text_full_id(fork_dimension(plan->restore->fork));

	frozen.freeze = true;
	frozen.keep_going = false;
	replay->plan = replay_plan_ref(plan);
	replay->live_dir = options->live_dir;
	replay->restore = restore_new(plan->restore, bridge, &frozen, observe, data);
	replay->restore->replayed = plan->run;
	replay->stepper = stepper_new(
		bridge, &(struct stepper_options){.dimension = dimension,
						  .stall_seconds = options->stall_seconds});
	replay->divergence =
		divergence_new(&(struct diff_options){.compare = frozen.check.compare});
	divergence_note_run(replay->divergence, 0, plan->run);
	update_progress(replay);
	return replay;
}

void replay_free(struct replay *replay)
{
	if (!replay)
		return;
	g_clear_pointer(&replay->latest, comparison_unref);
	divergence_free(replay->divergence);
	stepper_free(replay->stepper);
	restore_free(replay->restore);
	replay_plan_unref(replay->plan);
	g_free(replay);
}

const struct restore_progress *replay_progress(const struct replay *replay)
{
	return &replay->progress;
}

const struct divergence *replay_divergence(const struct replay *replay)
{
	return replay->divergence;
}

struct comparison *replay_take_frame(struct replay *replay)
{
	return g_steal_pointer(&replay->latest);
}

static int64_t step_of(const struct replay *replay, size_t frame)
{
	return replay->plan->run->frames[frame].step;
}

/* Puts the replay's verdict in place of the restore's, and takes over `summary`. */
static void conclude(struct replay *replay, enum restore_verdict verdict, char *summary)
{
	struct restore_outcome *outcome = replay->restore->outcome;

	replay->stepping = false;
	outcome->verdict = verdict;
	g_free(outcome->summary);
	outcome->summary = g_strdelimit(summary, "\n", ' ');
}

/* `reason` is NULL if the user stopped it. */
static void end_early(struct replay *replay, const char *reason)
{
	const struct run_folder *run = replay->plan->run;

	conclude(replay, reason ? RESTORE_BROKEN : RESTORE_STOPPED,
		 g_strdup_printf("stopped before step %" PRId64
				 " was compared, with %zu of %zu frames reproduced%s%s",
				 step_of(replay, replay->frame), replay->frame, run->count,
				 reason ? ": " : "", reason ? reason : ""));
	if (!replay->restore->outcome->rehearsal)
		machine_note(replay->restore,
			     "the entities stay in the world; to start again there, add "
			     "--replace-existing and --expect-world-dir");
}

static void end_for_error(struct replay *replay, const GError *error)
{
	machine_is_out_of_step(replay->restore, error);
	end_early(replay, error_is(error, ERROR_CANCELLED) ? NULL : error->message);
}

static void give_verdict(struct replay *replay)
{
	const struct divergence *divergence = replay->divergence;
	const struct run_folder *run = replay->plan->run;
	g_autoptr(run_verdict_t) verdict = run_verdict_new(divergence);

	if (verdict->result == DIFF_IDENTICAL)
		conclude(replay, RESTORE_PROVED,
			 g_strdup_printf("the game reproduced %zu %s, up to step %" PRId64,
					 run->count, text_plural(run->count, "frame", "frames"),
					 step_of(replay, run->count - 1)));
	else if (verdict->result == DIFF_DIFFERENT)
		conclude(replay, RESTORE_FAILED, g_strdup(verdict->sentence));
	else if (divergence->faults->len)
		conclude(replay, RESTORE_FAILED,
			 g_strdup_printf("a frame is invalid: %s",
					 (char *)divergence->faults->pdata[0]));
	else
		conclude(replay, RESTORE_UNVERIFIED, g_strdup(verdict->sentence));
	if (verdict->result == DIFF_DIFFERENT && !replay->frame)
		machine_note(replay->restore, "no tick had run yet, so the summons did not bring "
					      "the first frame back exactly, or the world holds "
					      "more; --ignore and --select narrow the comparison");
	else if (verdict->result == DIFF_DIFFERENT && replay->restore->outcome->rehearsal)
		machine_note(replay->restore, "the lab has no physics, so only a datapack moves "
					      "entities there; --manifest gives it one");
}

static bool run_to(struct replay *replay, int64_t step, struct task *task, GError **error)
{
	return stepper_run_to(replay->stepper, step - step_of(replay, 0), task, error);
}

static bool send_command(struct replay *replay, const struct run_command *command, GError **error)
{
	/* It is not cancelled, so that the user learns whether it has changed the game. */
	g_autofree char *reply =
		bridge_command(replay->restore->bridge, command->command, NULL, error);

	if (!reply) {
		g_prefix_error(error, "`%s` at step %" PRId64 ": ", command->command,
			       command->step);
		return false;
	}
	/* The recorded game may have refused it too, so only the frames decide. */
	machine_emit(replay->restore,
		     reply_is_failed_command(reply) ? RESTORE_WARNING : RESTORE_NOTE,
		     "step %" PRId64 ": `%s`%s%s", command->step, command->command,
		     *reply ? ": " : "", g_strdelimit(reply, "\n", ' '));
	return true;
}

static bool advance(struct replay *replay, struct task *task, GError **error)
{
	size_t count;
	const struct run_command *commands =
		replay_plan_commands(replay->plan, replay->frame, &count);

	for (size_t i = 0; i < count; i++)
		if (!run_to(replay, commands[i].step, task, error) ||
		    !send_command(replay, &commands[i], error))
			return false;
	return run_to(replay, step_of(replay, replay->frame), task, error);
}

static char *live_path(const struct replay *replay, size_t frame)
{
	return g_strdup_printf("%s/live-%06" PRId64, replay->live_dir, step_of(replay, frame));
}

static void remove_copy(const struct replay *replay, size_t frame)
{
	temp_folder_free(live_path(replay, frame));
}

/* The game writes the next frame over this one, which the explorer is then still reading. */
static struct fork *load_copy(const struct replay *replay, const struct fork *live,
			      struct task *task, GError **error)
{
	g_autofree char *dir = live_path(replay, replay->frame);

	if (replay->frame >= LIVE_FRAMES_KEPT)
		remove_copy(replay, replay->frame - LIVE_FRAMES_KEPT);
	return fork_copy(live, dir, task, error) ? fork_load(dir, task, error) : NULL;
}

/* The live world, cut down as the recording was. */
static struct fork *take_live(struct replay *replay, struct task *task, GError **error)
{
	const struct query *query = replay->plan->recorded;
	g_autoptr(fork_t) whole = stepper_take_frame(replay->stepper, task, error);
	g_autoptr(fork_t) live = NULL;

	if (!whole)
		return NULL;
	live = query ? query_select(query, whole, task, error) : fork_ref(whole);
	if (live && replay->live_dir)
		return load_copy(replay, live, task, error);
	return g_steal_pointer(&live);
}

static bool compare_frame(struct replay *replay, struct task *task, GError **error)
{
	const struct run_frame *frame = &replay->plan->run->frames[replay->frame];
	struct compare_options options = replay->divergence->scope.compare;
	g_autoptr(fork_t) recorded = fork_load(frame->dir, task, error);
	g_autoptr(fork_t) live = NULL;

	if (!recorded || !advance(replay, task, error))
		return false;
	live = take_live(replay, task, error);
	if (!live)
		return false;
	if (replay->live_dir) {
		options.earlier = replay->divergence->pairing;
		g_clear_pointer(&replay->latest, comparison_unref);
		replay->latest = compare_forks(recorded, live, &options, task, error);
		if (!replay->latest)
			return false;
	}
	return divergence_add(replay->divergence, frame->step, recorded, live, task, error);
}

static void replay_frame(struct replay *replay, struct task *task)
{
	g_autoptr(GError) error = NULL;

	if (!task_continues(task, &error) || !compare_frame(replay, task, &error))
		end_for_error(replay, error);
	else if (divergence_step(replay->divergence, replay->frame)->state != STEP_SAME ||
		 ++replay->frame == replay->plan->run->count)
		give_verdict(replay);
}

/* The first frame is about to be compared in full, so the proof's check and notes are dropped. */
static void begin_stepping(struct replay *replay, guint notes, struct task *task)
{
	struct restore_outcome *outcome = replay->restore->outcome;
	g_autoptr(GError) error = NULL;

	g_ptr_array_set_size(outcome->notes, (int)notes);
	replay->restored = replay->stepping = true;
	machine_emit(replay->restore, RESTORE_NOTE, "the first frame: %s", outcome->summary);
	if (!stepper_freeze(replay->stepper, task, &error))
		end_for_error(replay, error);
}

void replay_step(struct replay *replay, struct task *task)
{
	const struct restore_outcome *outcome = replay->restore->outcome;

	if (replay->stepping) {
		replay_frame(replay, task);
	} else if (replay->progress.phase != RESTORE_FINISHED) {
		guint notes = outcome->notes->len;

		restore_step(replay->restore, task);
		if (!replay->restored && outcome->summary && outcome->verdict == RESTORE_PROVED)
			begin_stepping(replay, notes, task);
	}
	update_progress(replay);
}

void replay_retry(struct replay *replay)
{
	restore_retry(replay->restore);
	update_progress(replay);
}

void replay_stop(struct replay *replay)
{
	if (replay->stepping)
		end_early(replay, NULL);
	else
		restore_stop(replay->restore);
	update_progress(replay);
}

/* A yes names all that was left out of it. */
static char *word_yes(const struct replay *replay)
{
	const struct run_folder *run = replay->plan->run;
	g_autoptr(run_verdict_t) verdict = run_verdict_new(replay->divergence);
	g_autofree char *limits = NULL;

	if (run_is_unfinished(run))
		g_ptr_array_add(verdict->narrowed,
				g_strdup_printf("the recording ends at step %" PRId64
						" of %" PRId64,
						step_of(replay, run->count - 1), run->ticks));
	if (!verdict->narrowed->len)
		return g_strdup("REPRODUCED");
	g_ptr_array_add(verdict->narrowed, NULL);
	limits = g_strjoinv("; ", (char **)verdict->narrowed->pdata);
	return g_strdup_printf("REPRODUCED (%s)", limits);
}

struct restore_outcome *replay_take_outcome(struct replay *replay)
{
	struct restore_outcome *outcome = restore_take_outcome(replay->restore);

	if (!outcome)
		return NULL;
	g_clear_pointer(&outcome->check, check_free);
	outcome->check_result = NULL;
	if (!replay->restored) {
		g_autofree char *summary = outcome->summary;

		outcome->summary = g_strconcat("no frame was replayed: ", summary, NULL);
	} else if (outcome->verdict == RESTORE_PROVED) {
		g_free(outcome->result);
		outcome->result = word_yes(replay);
	} else if (outcome->verdict == RESTORE_FAILED) {
		g_autoptr(run_verdict_t) verdict = run_verdict_new(replay->divergence);

		g_free(outcome->result);
		outcome->result = g_strdup(verdict->brief);
	}
	return outcome;
}
