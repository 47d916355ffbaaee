#include "cli/report/tracing.h"

#include "cli/report/output.h"

static void print_as_result(const char *line, void *data G_GNUC_UNUSED)
{
	say("%s", line);
}

static void print_aside(const char *line, void *data G_GNUC_UNUSED)
{
	say_aside("%s", line);
}

struct tracing report_tracing(const struct flags *flags)
{
	if (!flags->trace)
		return (struct tracing){0};
	return (struct tracing){.print = flags->json ? print_aside : print_as_result};
}
