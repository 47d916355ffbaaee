#include "ui/loop.h"

#include <poll.h>
#include <signal.h>
#include <sys/signalfd.h>
#include <unistd.h>

#include "ui/explorer.h"
#include "ui/screen.h"
#include "ui/term/terminal.h"

/* The signals are blocked before any thread starts, so that only the descriptor gets them. */
static int catch_signals(sigset_t *before)
{
	static const int caught[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGWINCH, SIGTSTP, SIGCONT};
	sigset_t set;

	sigemptyset(&set);
	for (size_t i = 0; i < G_N_ELEMENTS(caught); i++)
		sigaddset(&set, caught[i]);
	pthread_sigmask(SIG_BLOCK, &set, before);
	return signalfd(-1, &set, SFD_NONBLOCK | SFD_CLOEXEC);
}

/* Returns false if a signal ends the program. */
static bool take_signals(int signals)
{
	struct signalfd_siginfo info;

	while (read(signals, &info, sizeof(info)) == sizeof(info))
		if (info.ssi_signo == SIGTSTP)
			terminal_suspend();
		else if (info.ssi_signo == SIGWINCH || info.ssi_signo == SIGCONT)
			terminal_refit();
		else
			return false;
	return true;
}

static void take_keys(struct app *app)
{
	struct key_event input;

	while (!app->quit && terminal_read(&input)) {
		if (g_str_equal(input.name, "Click"))
			explorer_click(app, input.x, input.y);
		else
			explorer_key(app, input.name);
		explorer_update(app);
	}
	if (app->repaint)
		terminal_refit();
	app->repaint = false;
	if (app->clipboard)
		terminal_copy(app->clipboard);
	g_clear_pointer(&app->clipboard, g_free);
}

/* Returns false if a signal or the loss of the terminal ended the loop. */
static bool loop(struct app *app, struct terminal *terminal, int signals)
{
	struct canvas canvas = {.ascii = terminal_is_ascii()};
	struct pollfd watched[] = {
		{.fd = STDIN_FILENO, .events = POLLIN},
		{.fd = signals, .events = POLLIN},
		{.fd = jobs_fd(app->jobs), .events = POLLIN},
		{.fd = -1, .events = POLLIN}, /* the folders of runs that may grow */
	};

	for (;;) {
		int timeout = explorer_update(app);
		const struct timeline *timeline = session_timeline(app->session);

		if (app->quit)
			break;
		screen_draw(app, terminal_blank_canvas(&canvas));
		terminal_show(terminal, &canvas);
		watched[3].fd = timeline ? timeline_fd(timeline) : -1;
		poll(watched, G_N_ELEMENTS(watched), timeout);
		if (watched[0].revents & (POLLHUP | POLLERR | POLLNVAL) || !take_signals(signals))
			break;
		if (watched[0].revents)
			take_keys(app);
	}
	canvas_clear(&canvas);
	return app->quit;
}

bool explorer_run(const struct explorer_options *options, struct explorer_exit *ending,
		  GError **error)
{
	sigset_t before;
	int signals = catch_signals(&before);
	struct terminal *terminal = terminal_open(options->flags.mouse, error);
	struct app *app = terminal ? explorer_new(options) : NULL;
	bool ok = false;

	if (app) {
		ending->interrupted = !loop(app, terminal, signals);
		terminal_close(terminal);
		ok = !app->failure;
		if (!ok)
			g_propagate_error(error, g_steal_pointer(&app->failure));
	}
	close(signals);
	/* Stopping a restore may wait for the bridge, and another Ctrl-C must end that wait. */
	pthread_sigmask(SIG_SETMASK, &before, NULL);
	ending->exit_lines = app ? explorer_free(app) : g_ptr_array_new();
	return ok;
}
