#include "restore/advice.h"

#include "base/text.h"
#include "restore/summon.h"

/* The flags for the rest of the window. A bare --from would run on past the window's end. */
static char *rest_flags(const struct plan *plan, size_t from)
{
	if (plan->to == plan->fork->count)
		return g_strdup_printf("--from %zu", from);
	return g_strdup_printf("--from %zu --limit %zu", from, plan->to - from);
}

/* The next record with a command of its own, or the window's end. */
static size_t next_summon(const struct plan *plan, size_t index)
{
	do
		index++;
	while (index < plan->to && plan_is_carried(plan, index));
	return index;
}

/* Gives advice by --from, for a world that --resume would refuse or could not see. */
static void advise_by_index(struct restore *restore, const char *obstacle)
{
	size_t next = restore->progress.next, after = next_summon(restore->plan, next);
	g_autofree char *again = rest_flags(restore->plan, next);
	g_autofree char *onward =
		after < restore->plan->to ? rest_flags(restore->plan, after) : NULL;
	g_autofree char *entity = NULL;

	if (next == restore->plan->to) {
		machine_note(restore, "all was sent, so there is nothing for --resume to do");
		return;
	}
	entity = summon_is_traceable(restore, next)
			 ? g_strdup(FORK_UUID(restore->fork, next))
			 : g_strconcat("that ", fork_type(restore->fork, next), NULL);
	if (machine_record_state(restore, next) == SUMMON_UNMOUNTED)
		machine_note(restore,
			     "--resume %s; send the ride commands that a dry run with --from %zu "
			     "--limit 1 prints%s%s",
			     obstacle, next, onward ? ", and go on with " : "", onward ?: "");
	else if (machine_record_state(restore, next) == SUMMON_UNKNOWN)
		machine_note(
			restore,
			"--resume %s; if %s is not in the world, go on with %s; otherwise %s%s",
			obstacle, entity, again, onward ? "with " : "all was sent", onward ?: "");
	else
		machine_note(restore, "--resume %s; to go on, use %s", obstacle, again);
}

/* Why --resume could not go on from where this run got to, or NULL. */
static const char *resume_obstacle(const struct restore *restore)
{
	size_t end = MIN(restore->progress.next + 1, restore->plan->to);

	if (!restore->before)
		return "needs a snapshot that can be read";
	for (size_t i = restore->plan->from; i < end; i++) {
		enum summon_state state = machine_record_state(restore, i);

		if (i < restore->progress.next &&
		    (state == SUMMON_SKIPPED || state == SUMMON_REFUSED))
			return "cannot pass the records that were left out";
		if (!summon_is_traceable(restore, i))
			return "cannot find a record that has no UUID tag";
	}
	return NULL;
}

static void advise_resuming(struct restore *restore)
{
	const struct restore_progress *progress = &restore->progress;
	size_t after = next_summon(restore->plan, progress->next);

	machine_note(restore, "to %s, run the same command with --resume%s",
		     progress->done < progress->total ? "go on" : "verify it",
		     restore->options.replace_existing ? " in place of --replace-existing" : "");
	if (restore->stall.reason && restore->stall.verdict == RESTORE_FAILED &&
	    after < restore->plan->to) {
		g_autofree char *onward = rest_flags(restore->plan, after);

		machine_note(restore, "to leave index %zu out instead, use %s", progress->next,
			     onward);
	}
}

enum stage_status stage_resume_advice(struct restore *restore, struct task *task, GError **error)
{
	size_t kills = restore->removal.kills;
	const char *obstacle;

	(void)task;
	(void)error;
	if (kills && !restore->begun)
		machine_note(restore, "%zu %s sent before that", kills,
			     text_plural(kills, "kill was", "kills were"));
	if (!restore->interrupted)
		return STAGE_DONE;
	if (!restore->begun) {
		machine_note(
			restore, "to try again, run the same command%s",
			restore->options.resume
				? ", still with --resume"
				: "; --resume is only needed once something has been summoned");
		return STAGE_DONE;
	}
	if (restore->progress.next < restore->plan->to &&
	    machine_record_state(restore, restore->progress.next) == SUMMON_UNKNOWN)
		machine_note(restore, "index %zu may have been summoned", restore->progress.next);
	obstacle = resume_obstacle(restore);
	if (obstacle)
		advise_by_index(restore, obstacle);
	else
		advise_resuming(restore);
	return STAGE_DONE;
}
