#include "ui/restore/console.h"

#include <string.h>

#include "bridge/game.h"
#include "bridge/snapshot.h"
#include "ui/page.h"
#include "ui/restore/bridge_session.h"

struct console {
	struct app *app;
	GPtrArray *log;
	GQueue waiting;	     /* lines, each sent once the one before it is answered */
	char *held;	     /* the line that the arming question is about */
	char *held_world;    /* and the identity of the world */
	char *older, *newer; /* the folders of its last two snapshots */
};

struct exchange {
	struct bridge_options options;
	bool guarded;		 /* it could change a world other than the built-in lab's */
	char *expected, *agreed; /* --expect-world-dir and the armed world; either may be NULL */
	bool world_changed;	 /* the world is not the one that was agreed to */
	char *line, *reply, *snapshot;
};

static void advance(struct console *console);

/* What follows one of the console's own words, or NULL if the line is something else. */
static const char *after_word(const char *line, const char *word)
{
	const char *rest = g_str_has_prefix(line, word) ? line + strlen(word) : NULL;

	return rest && (!*rest || *rest == ' ') ? rest + strspn(rest, " ") : NULL;
}

/* Asked for each line: a lab and a real daemon may take turns on one port. */
static bool may_change(struct exchange *exchange, struct bridge *bridge, struct task *task,
		       GError **error)
{
	struct bridge_state state = {0};
	bool right = bridge_state(bridge, &state, task, error) &&
		     guard_named_world(exchange->expected, &state, error);
	g_autofree char *world = guard_world_identity(&state);

	bridge_state_clear(&state);
	exchange->world_changed = right && g_strcmp0(world, exchange->agreed) != 0;
	if (exchange->world_changed)
		right = fail(error, ERROR_INPUT, "port %u now leads to %s, which is not armed",
			     bridge_port(bridge), world);
	if (!right)
		g_prefix_error(error, "Not sent: ");
	return right;
}

static bool exchange_work(void *data, struct task *task, GError **error)
{
	struct exchange *exchange = data;
	g_autoptr(bridge_t) bridge = bridge_new(&exchange->options, error);
	const char *name = after_word(exchange->line, "snapshot");

	if (!bridge || (exchange->guarded && !may_change(exchange, bridge, task, error)))
		return false;
	if (name)
		exchange->snapshot = snapshot_take(bridge, *name ? name : NULL, task, error);
	else if (!g_str_equal(exchange->line, "reset"))
		exchange->reply = bridge_command(bridge, exchange->line, task, error);
	else if (bridge_reset(bridge, task, error))
		exchange->reply = g_strdup("The lab is empty again.");
	return exchange->reply || exchange->snapshot;
}

static void log_reply(struct console *console, const char *reply)
{
	g_auto(GStrv) lines = g_strsplit(reply, "\n", -1);

	for (char **line = lines; *line; line++)
		notes_add(console->log, reply_is_refusal(reply) ? BAD : PLAIN, "%s", *line);
	if (!*lines)
		notes_add(console->log, QUIET, "(no reply)");
}

static void exchange_done(void *owner, void *data, const GError *error)
{
	struct console *console = owner;
	struct exchange *exchange = data;

	if (error) {
		notes_add(console->log, BAD, "%s%s", error->message,
			  console->waiting.length ? "; what was typed since is dropped" : "");
		g_queue_clear_full(&console->waiting, g_free);
	} else if (exchange->snapshot) {
		g_free(console->older);
		console->older = console->newer;
		console->newer = g_steal_pointer(&exchange->snapshot);
		notes_add(console->log, GOOD, "Took %s; `compare` opens it.", console->newer);
	} else {
		log_reply(console, exchange->reply);
	}
	for (char *line; (line = bridge_session_take_warning(console->app)); g_free(line))
		notes_add(console->log, CHANGED, "lab: %s", line);
	if (exchange->world_changed)
		g_clear_pointer(&console->app->armed, g_free);
	advance(console);
}

static void exchange_free(void *data)
{
	struct exchange *exchange = data;

	g_free(exchange->expected);
	g_free(exchange->agreed);
	g_free(exchange->line);
	g_free(exchange->reply);
	g_free(exchange->snapshot);
	g_free(exchange);
}

static const struct job_ops exchange_job = {.label = "Waiting for the game",
					    .work = exchange_work,
					    .done = exchange_done,
					    .free = exchange_free};

static void compare(struct console *console)
{
	struct app *app = console->app;
	const char *first = console->older;

	if (!first && session_fork(app->session, A))
		first = session_fork(app->session, A)->dir;
	if (!console->newer || !first)
		notes_add(console->log, CHANGED,
			  "There is nothing to compare yet: `snapshot` takes one.");
	else if (app_busy(app))
		notes_add(console->log, CHANGED, "%s", app_busy(app));
	else
		app_load(app, first, console->newer);
}

static void advance(struct console *console)
{
	struct exchange exchange = {0};

	while (!jobs_running(console->app->jobs, &exchange_job) &&
	       (exchange.line = g_queue_pop_head(&console->waiting))) {
		notes_add(console->log, ACCENT | BOLD, "> %s", exchange.line);
		if (g_str_equal(exchange.line, "compare")) {
			compare(console);
		} else if (bridge_session_options(console->app, &exchange.options)) {
			exchange.guarded = !console->app->options.flags.lab &&
					   !after_word(exchange.line, "snapshot");
			exchange.expected = g_strdup(console->app->options.flags.expect_world_dir);
			exchange.agreed = g_strdup(console->app->armed);
			jobs_start(console->app->jobs, &exchange_job, console,
				   g_memdup2(&exchange, sizeof(exchange)));
			return;
		}
		g_free(exchange.line);
	}
}

static void send_line(struct console *console, const char *line)
{
	/* Lines that waited behind a cancelled one are no longer wanted. */
	if (!jobs_running(console->app->jobs, &exchange_job))
		g_queue_clear_full(&console->waiting, g_free);
	g_queue_push_tail(&console->waiting, g_strdup(line));
	advance(console);
	if (!g_str_equal(line, "compare"))
		console_open(console);
}

static void agreed(void *owner, const char *answer)
{
	struct console *console = owner;

	(void)answer;
	g_free(console->app->armed);
	console->app->armed = g_steal_pointer(&console->held_world);
	send_line(console, console->held);
}

static void ask_to_arm(void *owner, struct destination *destination)
{
	struct console *console = owner;
	g_autoptr(GString) question =
		g_string_new("Send this command, and those you type after it, to this world?");
	g_autoptr(GError) error = NULL;

	if (!guard_named_world(console->app->options.flags.expect_world_dir, &destination->state,
			       &error)) {
		notes_add(console->log, BAD, "Not sent: %s", error->message);
		console_open(console);
		return;
	}
	g_free(console->held_world);
	console->held_world = guard_world_identity(&destination->state);
	destination_describe(destination, question);
	g_string_append_printf(question, "\n  %s", console->held);
	if (destination->state.sandbox)
		agreed(console, "y");
	else
		prompt_question(console->app->prompt, "Arm the console", question->str, agreed,
				console);
}

static void entered(void *owner, const char *text)
{
	struct console *console = owner;
	struct app *app = console->app;
	g_autofree char *line = g_strstrip(g_strdup(text));

	if (!*line)
		return;
	if (app->sending) {
		app_say(app, CHANGED, "Not sent: the restore is using the bridge. Pause it first.");
	} else if (app->options.flags.lab || app->armed || g_str_equal(line, "compare") ||
		   after_word(line, "snapshot")) {
		send_line(console, line);
	} else {
		g_free(console->held);
		console->held = g_steal_pointer(&line);
		bridge_session_call(app, ask_to_arm, console);
	}
}

void console_open(struct console *console)
{
	page_open(console->app, &console_page, console->log);
	prompt_line(console->app->prompt, ":", "", entered, console);
}

struct console *console_new(struct app *app)
{
	struct console *console = g_new0(struct console, 1);

	console->app = app;
	console->log = notes_new();
	notes_add(console->log, QUIET,
		  "Type a game command. Up recalls one, and Esc leaves. Also:");
	notes_add(console->log, QUIET, "  snapshot [NAME]   take a snapshot");
	notes_add(console->log, QUIET,
		  "  compare           open the last two, or A and the only one");
	notes_add(console->log, QUIET, "  reset             empty the lab");
	return console;
}

void console_free(struct console *console)
{
	g_queue_clear_full(&console->waiting, g_free);
	g_ptr_array_unref(console->log);
	g_free(console->held);
	g_free(console->held_world);
	g_free(console->older);
	g_free(console->newer);
	g_free(console);
}
