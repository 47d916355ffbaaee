#include "cli/signals.h"

#include <signal.h>
#include <time.h>

/* timeout(1) and a closing terminal send two signals at once, which count as one. */
#define DUPLICATE_MILLISECONDS 250

static struct task interrupt;
static _Atomic int64_t first_at;
static atomic_bool quick_exit_forbidden;

static void on_interrupt(int number)
{
	struct timespec clock;
	int64_t now, first = 0;

	clock_gettime(CLOCK_MONOTONIC, &clock);
	now = clock.tv_sec * INT64_C(1000) + clock.tv_nsec / 1000000;
	interrupt.cancelled = true;
	if (atomic_compare_exchange_strong(&first_at, &first, now) || quick_exit_forbidden ||
	    now - first < DUPLICATE_MILLISECONDS)
		return;
	signal(number, SIG_DFL);
	raise(number);
}

struct task *signals_catch(void)
{
	struct sigaction action = {.sa_handler = on_interrupt, .sa_flags = SA_RESTART};

	sigaction(SIGINT, &action, NULL);
	sigaction(SIGTERM, &action, NULL);
	sigaction(SIGHUP, &action, NULL);
	/* A closed pipe must not kill a restore half way; output_finish reports it. */
	signal(SIGPIPE, SIG_IGN);
	/* Like a full disk, a cap on file sizes is then an error, and drafts are removed. */
	signal(SIGXFSZ, SIG_IGN);
	return &interrupt;
}

void signals_forbid_quick_exit(void)
{
	quick_exit_forbidden = true;
}
