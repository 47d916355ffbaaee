#include "bridge/game.h"

#include <string.h>

#define ENGLISH_FROZEN "The game is frozen"
#define ENGLISH_RUNNING "The game is running" /* normally, or behind its target rate */
#define ENGLISH_SPRINTING "The game is sprinting"
#define ENGLISH_UNKNOWN "Unknown "
#define ENGLISH_SAVED "Saved the game"
#define NO_SUCH_COMMAND "mcfork-no-such-command"

static char *first_line(struct bridge *bridge, const char *command, struct task *task,
			GError **error)
{
	char *reply = bridge_command(bridge, command, task, error);

	if (reply)
		reply[strcspn(reply, "\n")] = '\0';
	return reply;
}

static char *query(struct bridge *bridge, GError **error)
{
	return first_line(bridge, "tick query", NULL, error);
}

static char *change(struct tick_state *ticks, struct bridge *bridge, bool frozen, GError **error)
{
	ticks->touched = true;
	return first_line(bridge, frozen ? "tick freeze" : "tick unfreeze", NULL, error);
}

static bool means_frozen(const struct tick_state *ticks, const char *reply)
{
	return ticks->frozen_reply && g_str_has_prefix(reply, ticks->frozen_reply);
}

bool tick_state_query(struct tick_state *ticks, struct bridge *bridge, GError **error)
{
	char *reply = query(bridge, error);

	if (!reply)
		return false;
	tick_state_clear(ticks);
	ticks->first_reply = reply;
	if (g_str_has_prefix(reply, ENGLISH_FROZEN) || g_str_has_prefix(reply, ENGLISH_RUNNING))
		ticks->frozen_reply = g_strdup(ENGLISH_FROZEN);
	return true;
}

/* In any language, `tick freeze` answers in the words that `tick query` uses for a frozen game. */
bool tick_state_learn(struct tick_state *ticks, struct bridge *bridge, GError **error)
{
	const char *first = ticks->first_reply;
	g_autofree char *frozen = NULL, *queried = NULL, *running = NULL;

	if (ticks->frozen_reply)
		return true;
	if (!*first || g_str_has_prefix(first, ENGLISH_UNKNOWN) ||
	    g_str_has_prefix(first, ENGLISH_SPRINTING))
		return fail(error, ERROR_UNSUPPORTED,
			    "the tick state could not be put back, since `tick query` answers '%s'",
			    first);
	frozen = change(ticks, bridge, true, error);
	queried = frozen ? query(bridge, error) : NULL;
	if (!queried)
		return false;
	/* The same reply means that it was frozen already, unless all replies are alike. */
	if (strcmp(frozen, first) == 0) {
		g_autofree char *other = first_line(bridge, "time query gametime", NULL, error);

		if (!other)
			return false;
		if (strcmp(other, frozen) != 0) {
			ticks->frozen_reply = g_steal_pointer(&frozen);
			return true;
		}
	}
	running = change(ticks, bridge, false, error);
	if (!running)
		return false;
	if (strcmp(frozen, queried) != 0 || strcmp(frozen, running) == 0)
		return fail(error, ERROR_UNSUPPORTED,
			    "the game's replies do not tell frozen ticks from running ones");
	ticks->frozen_reply = g_steal_pointer(&frozen);
	return true;
}

bool tick_state_was_frozen(const struct tick_state *ticks)
{
	return means_frozen(ticks, ticks->first_reply);
}

bool tick_state_set(struct tick_state *ticks, struct bridge *bridge, bool frozen, GError **error)
{
	g_autofree char *reply = change(ticks, bridge, frozen, error);
	g_autofree char *now = reply ? query(bridge, error) : NULL;

	if (!now)
		return false;
	return (*now && means_frozen(ticks, now) == frozen) ||
	       fail(error, ERROR_UNSUPPORTED, "after `tick %s` the game says '%s'",
		    frozen ? "freeze" : "unfreeze", now);
}

bool tick_state_put_back(struct tick_state *ticks, struct bridge *bridge, GError **error)
{
	GError *cause = NULL;

	if (!ticks->touched)
		return true;
	if (tick_state_learn(ticks, bridge, &cause) &&
	    tick_state_set(ticks, bridge, tick_state_was_frozen(ticks), &cause))
		return true;
	if (error_is(cause, ERROR_OUT_OF_STEP) && ticks->frozen_reply)
		bridge_command_unconfirmed(bridge, tick_state_was_frozen(ticks) ? "tick freeze"
										: "tick unfreeze");
	g_propagate_error(error, cause);
	return false;
}

const char *tick_state_remedy(const struct tick_state *ticks)
{
	if (!ticks->frozen_reply)
		return "see `/tick query`";
	return tick_state_was_frozen(ticks) ? "they were frozen, so run `/tick freeze`"
					    : "they were running, so run `/tick unfreeze`";
}

void tick_state_clear(struct tick_state *ticks)
{
	g_free(ticks->first_reply);
	g_free(ticks->frozen_reply);
	*ticks = (struct tick_state){0};
}

bool game_save_all(struct bridge *bridge, bool *exists, char **reply, struct task *task,
		   GError **error)
{
	g_autofree char *said = bridge_command(bridge, "save-all flush", task, error);

	if (!said)
		return false;
	*exists = !g_str_has_prefix(said, ENGLISH_UNKNOWN);
	/* In another language, an invented command shows how the game words an unknown one. */
	if (*exists && *said && !strstr(said, ENGLISH_SAVED)) {
		g_autofree char *unknown = first_line(bridge, NO_SUCH_COMMAND, task, error);

		if (!unknown)
			return false;
		*exists = !*unknown || !g_str_has_prefix(said, unknown);
	}
	if (reply)
		*reply = g_steal_pointer(&said);
	return true;
}

static const char *const refusals[] = {
	"An unexpected error occurred",
	"Can't ",
	"Expected ",
	"Incorrect argument",
	"Invalid ",
	"Monsters cannot be summoned",
	"That position is ",
	"Too many chunks",
	"Unable to ",
	"Unknown ",
};

bool reply_is_refusal(const char *reply)
{
	/* The rest of this one is the entity's name, which can say anything. */
	if (g_str_has_prefix(reply, "Summoned new "))
		return false;
	for (size_t i = 0; i < G_N_ELEMENTS(refusals); i++)
		if (g_str_has_prefix(reply, refusals[i]))
			return true;
	return g_str_has_suffix(reply, "<--[HERE]");
}

bool reply_is_failed_command(const char *reply)
{
	static const char *const failures[] = {
		"Cannot ",
		"Could not ",
		"No blocks were ",
		"No entity was found",
		"No player was found",
		"Nothing changed",
		"Only one ",
		"Test failed",
	};

	for (size_t i = 0; i < G_N_ELEMENTS(failures); i++)
		if (g_str_has_prefix(reply, failures[i]))
			return true;
	return reply_is_refusal(reply);
}

bool reply_is_failed_mount(const char *reply)
{
	if (strstr(reply, " started riding "))
		return false;
	return reply_is_refusal(reply) || g_str_has_prefix(reply, "No entity was found") ||
	       strstr(reply, " couldn't start riding ") || strstr(reply, " is already riding ");
}
