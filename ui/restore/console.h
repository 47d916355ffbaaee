/* Game commands typed by hand, with three words of its own: snapshot, compare and reset. */
#pragma once

#include "ui/app.h"

struct console *console_new(struct app *app);
void console_free(struct console *console);

/* Shows its log, and asks for a command. */
void console_open(struct console *console);
