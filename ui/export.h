/* Taking the comparison on screen out of the explorer, as a command or as a report. */
#pragma once

#include "ui/app.h"

/* Copies the `mcfork diff` command that makes the same comparison. */
void export_command(struct app *app);
/* Asks for a path, and writes the report there in the background. */
void export_report(struct app *app);
