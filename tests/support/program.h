/* Runs the built program, which `make check` names in MCFORK, as a script would. */
#pragma once

#include "base/cleanup.h"
#include "tests/support/scratch.h"

struct run {
	int status;
	char *out, *err;
};

const char *program_path(void);

/* The arguments are split as a shell would split them. Fails the test on another exit status. */
struct run *program_run(int status, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* The same for a bash script, in which the program is "$MCFORK". */
struct run *script_run(int status, const char *script);
void run_free(struct run *run);
DEFINE_AUTOPTR(run, run_free)
