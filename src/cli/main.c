#include <locale.h>
#include <signal.h>

#include "cli/cli.h"
#include "cli/output.h"

static struct task interrupt;

static void on_interrupt(int number)
{
	(void)number;
	interrupt.cancelled = true;
}

int main(int argc, char **argv)
{
	/* The first signal asks for a tidy stop, and a second one does not wait for it. */
	struct sigaction action = {.sa_handler = on_interrupt,
				   .sa_flags = SA_RESETHAND | SA_RESTART};
	int status;

	if (argc < 1)
		return EXIT_COULD_NOT_TELL;
	setlocale(LC_CTYPE, "");
	sigaction(SIGINT, &action, NULL);
	sigaction(SIGTERM, &action, NULL);
	sigaction(SIGHUP, &action, NULL);
	/* A closed pipe must not kill a restore half way; output_finish reports it. */
	signal(SIGPIPE, SIG_IGN);
	/* Like a full disk, a cap on file sizes is then an error, after which drafts are removed.
	 */
	signal(SIGXFSZ, SIG_IGN);

	status = cli_run(argv, &interrupt);
	return output_finish() || status == EXIT_INTERRUPTED ? status : EXIT_COULD_NOT_TELL;
}
