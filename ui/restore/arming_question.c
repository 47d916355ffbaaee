#include "ui/restore/arming_question.h"

#include "base/text.h"
#include "ui/columns.h"

#define COMMANDS_ASKED 3 /* how many of a run's commands the question shows */
#define COMMAND_ASKED_LENGTH 48

static void describe_scope(const struct plan *plan, GString *question)
{
	g_autofree char *selection = plan->chosen ? chosen_describe(plan->chosen) : NULL;
	g_autofree char *safe = selection ? text_safe(selection) : NULL;

	if (safe)
		g_string_append_printf(question, "\nThis is a selection: %s.", safe);
	else if (plan->count == plan->fork->count)
		g_string_append(question, "\nThis is the whole fork.");
	if (plan->count < (plan->chosen ? plan->chosen->count : plan->fork->count))
		g_string_append_printf(question, "\n--from and --limit take a part of %s.",
				       safe ? "it" : "the fork");
}

static void describe_replay(const struct replay_plan *replay, GString *question)
{
	const struct run_folder *run = replay->run;
	g_autofree char *extent = replay_plan_describe(replay);

	g_string_append_printf(question, "\nThis is the first frame of a replay of %s.", extent);
	for (size_t i = 0; i < MIN(run->command_count, COMMANDS_ASKED); i++) {
		g_autofree char *safe = text_safe(run->commands[i].command);
		g_autofree char *brief = g_utf8_substring(
			safe, 0, MIN(g_utf8_strlen(safe, -1), COMMAND_ASKED_LENGTH));

		g_string_append_printf(question, "\n  at step %" G_GINT64_FORMAT ": %s%s",
				       run->commands[i].step, brief,
				       strlen(brief) < strlen(safe) ? "…" : "");
	}
	if (run->command_count > COMMANDS_ASKED)
		g_string_append(question, "\n  and more, which the list shows");
}

char *arming_question(const struct supervisor *supervisor, const struct restore_options *options,
		      const struct destination *destination, const char *warning)
{
	const struct plan *plan = supervisor->plan;
	size_t count = plan->count;
	const char *kills = plan->chosen ? ", KILLS what the selection has in them"
					 : ", KILLS every entity in them but players";
	GString *question = g_string_new(NULL);
	g_autofree char *name = text_safe(supervisor->replay ? supervisor->replay->run->name
							     : plan->fork->name),
			*safe_warning = warning ? text_safe(warning) : NULL;

	g_string_printf(question, "Summon %s%zu %s of %s (%s) into this world?",
			options->resume ? "what is missing of " : "", count,
			text_plural(count, "entity", "entities"), side_letter(supervisor->side),
			name);
	if (supervisor->replay)
		describe_replay(supervisor->replay, question);
	else
		describe_scope(plan, question);
	destination_describe(destination, question);
	if (warning)
		g_string_append_printf(question, "\nWarning: %s.", safe_warning);
	g_string_append_printf(question, "\nArming force-loads %s%s%s. Then you step or run.",
			       supervisor->replay ? "the chunks of every frame" : "their chunks",
			       options->replace_existing ? kills : "",
			       options->freeze || supervisor->replay ? " and freezes the game"
								     : "");
	return g_string_free(question, FALSE);
}
