/* The tick state. Only with the freeze option is it ever changed, and then it is put back. */
#include <string.h>

#include "restore/machine.h"
#include "restore/reply.h"

#define ENGLISH_FROZEN "The game is frozen"
#define ENGLISH_RUNNING "The game is running" /* normally, or behind its target rate */
#define ENGLISH_SPRINTING "The game is sprinting"
#define PUT_BACK_ATTEMPTS 2

/* The reply's first line. It is never cancelled, or it could land after the one that undoes it. */
static char *tick(struct restore *restore, const char *action, GError **error)
{
	g_autofree char *command = g_strconcat("tick ", action, NULL);
	char *reply;

	restore->ticks.touched |= strcmp(action, "query") != 0;
	reply = bridge_command(restore->bridge, command, NULL, error);
	if (reply)
		reply[strcspn(reply, "\n")] = '\0';
	return reply;
}

/*
 * In any language, `tick freeze` answers in the words that `tick query` uses for a frozen game.
 * This learns them and leaves the game running. It can be repeated after a lost reply.
 */
static bool learn_frozen_reply(struct restore *restore, GError **error)
{
	g_autofree char *frozen = tick(restore, "freeze", error);
	g_autofree char *queried = frozen ? tick(restore, "query", error) : NULL;
	g_autofree char *running = queried ? tick(restore, "unfreeze", error) : NULL;

	if (!running)
		return false;
	if (strcmp(frozen, queried) != 0 || strcmp(frozen, running) == 0)
		return fail(error, ERROR_UNSUPPORTED,
			    "the game's replies do not tell frozen ticks from running ones");
	restore->ticks.frozen_reply = g_steal_pointer(&frozen);
	return true;
}

static bool means_frozen(const struct ticks *ticks, const char *reply)
{
	return ticks->frozen_reply && g_str_has_prefix(reply, ticks->frozen_reply);
}

static bool were_frozen(const struct ticks *ticks)
{
	return means_frozen(ticks, ticks->first_reply);
}

static bool set_frozen(struct restore *restore, bool frozen, GError **error)
{
	const char *action = frozen ? "freeze" : "unfreeze";
	g_autofree char *reply = tick(restore, action, error);
	g_autofree char *now = reply ? tick(restore, "query", error) : NULL;

	if (!now)
		return false;
	return (*now && means_frozen(&restore->ticks, now) == frozen) ||
	       fail(error, ERROR_UNSUPPORTED, "after `tick %s` the game says '%s'", action, now);
}

static bool learn_state(struct restore *restore, GError **error)
{
	struct ticks *ticks = &restore->ticks;
	const char *reply = ticks->first_reply = tick(restore, "query", error);

	if (!reply)
		return false;
	if (g_str_has_prefix(reply, ENGLISH_FROZEN) || g_str_has_prefix(reply, ENGLISH_RUNNING))
		ticks->frozen_reply = g_strdup(ENGLISH_FROZEN);
	if (ticks->frozen_reply || !restore->options.freeze)
		return true;
	if (!*reply || reply_is_refusal(reply) || g_str_has_prefix(reply, ENGLISH_SPRINTING))
		return fail(error, ERROR_UNSUPPORTED,
			    "the tick state could not be put back, since `tick query` answers '%s'",
			    reply);
	return learn_frozen_reply(restore, error);
}

/* A game that will not do as it is told fails the guard; any other error breaks the restore. */
static enum stage_status trouble(struct restore *restore, GError **error)
{
	if (!error_is(*error, ERROR_UNSUPPORTED))
		return STAGE_FAILED;
	machine_guard(restore, GUARD_TICKS, GUARD_FAILED, "--freeze cannot be used: %s",
		      (*error)->message);
	g_clear_error(error);
	return STAGE_DONE;
}

enum stage_status stage_tick_state(struct restore *restore, struct task *task, GError **error)
{
	const struct restore_options *options = &restore->options;

	(void)task;
	if (!options->freeze && !options->replace_existing)
		return STAGE_DONE;
	if (!learn_state(restore, error))
		return trouble(restore, error);
	if (!options->freeze && were_frozen(&restore->ticks))
		machine_guard(restore, GUARD_TICKS, GUARD_FAILED,
			      "ticks are frozen, so what --replace-existing kills would linger; "
			      "--freeze lets them run for that, and freezes them again");
	return STAGE_DONE;
}

/* A frozen world is left so if it can be: every tick moves what an earlier run restored. */
enum stage_status stage_thaw(struct restore *restore, struct task *task, GError **error)
{
	bool loaded = false;

	if (!restore->options.freeze || !were_frozen(&restore->ticks))
		return STAGE_DONE;
	if (!restore->options.replace_existing && !chunks_probe(restore, &loaded, task, error))
		return STAGE_FAILED;
	if (loaded)
		return STAGE_DONE;
	machine_tell(restore, RESTORE_ACTIVITY, "letting ticks run, to prepare the world");
	return set_frozen(restore, false, error) ? STAGE_DONE : trouble(restore, error);
}

enum stage_status stage_freeze(struct restore *restore, struct task *task, GError **error)
{
	(void)task;
	if (!restore->options.freeze)
		machine_guard(restore, GUARD_TICKS, GUARD_PASSED, "left as they are");
	else if (set_frozen(restore, true, error))
		machine_guard(restore, GUARD_TICKS, GUARD_PASSED, "frozen, %s",
			      were_frozen(&restore->ticks) ? "as they were" : "until the end");
	else
		return trouble(restore, error);
	return STAGE_DONE;
}

static void report_not_put_back(struct restore *restore, const char *reason)
{
	const struct ticks *ticks = &restore->ticks;
	struct restore_outcome *outcome = restore->outcome;
	const char *remedy = !ticks->frozen_reply ? "see `/tick query`"
			     : were_frozen(ticks) ? "they were frozen, so run `/tick freeze`"
						  : "they were running, so run `/tick unfreeze`";
	g_autofree char *summary = outcome->summary;

	outcome->summary = g_strconcat(summary, "; the tick state was not put back", NULL);
	if (outcome->verdict == RESTORE_PROVED)
		outcome->verdict = RESTORE_BROKEN;
	machine_guard(restore, GUARD_TICKS, GUARD_FAILED, "not put back; %s", remedy);
	machine_note(restore, "ticks could not be put back (%s); %s", reason, remedy);
}

enum stage_status stage_put_ticks_back(struct restore *restore, struct task *task, GError **error)
{
	struct ticks *ticks = &restore->ticks;
	g_autoptr(GError) problem = NULL;

	(void)task;
	(void)error;
	if (!ticks->touched)
		return STAGE_DONE;
	if ((ticks->frozen_reply || learn_frozen_reply(restore, &problem)) &&
	    set_frozen(restore, were_frozen(ticks), &problem))
		machine_note(restore, "ticks are %s, as they were before",
			     were_frozen(ticks) ? "frozen" : "running");
	else if (++ticks->attempts < PUT_BACK_ATTEMPTS)
		return STAGE_AGAIN;
	else
		report_not_put_back(restore, problem->message);
	return STAGE_DONE;
}
