/* The program's entry point. */
#include <locale.h>

#include "cli/cli.h"
#include "cli/report/output.h"
#include "cli/signals.h"

int main(int argc, char **argv)
{
	int status;

	if (argc < 1)
		return EXIT_COULD_NOT_TELL;
	setlocale(LC_CTYPE, "");
	status = cli_run(argv, signals_catch());
	return output_finish() || status == EXIT_INTERRUPTED ? status : EXIT_COULD_NOT_TELL;
}
