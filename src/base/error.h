/* The one GError domain. A message names the file, line or port, and has no final full stop. */
#pragma once

#include <stdbool.h>

#include "base/cleanup.h"

#define MCFORK_ERROR (mcfork_error_quark())
GQuark mcfork_error_quark(void);

enum error_code {
	ERROR_INPUT,	   /* malformed or unreadable input, or a bad flag */
	ERROR_LIMIT,	   /* past a stated limit */
	ERROR_CHANGED,	   /* a file changed while it was open */
	ERROR_CANCELLED,   /* the task was cancelled */
	ERROR_NO_BRIDGE,   /* the request never reached a game: no daemon, or one not ready */
	ERROR_REFUSED,	   /* the daemon answered with an error, so nothing ran */
	ERROR_REPLY_LOST,  /* sent, but no usable reply came: it may have run */
	ERROR_OUT_OF_STEP, /* the reply is another request's: it may have run; send no more */
	ERROR_COMMAND,	   /* a game command that is well formed cannot be carried out */
	ERROR_NOT_FOUND,   /* the packs have no such function, tag or advancement */
	ERROR_UNSUPPORTED, /* the game has it, but the sandbox does not model it */
	ERROR_VERSION,	   /* a game version that is not known */
	ERROR_DAMAGED,	   /* one chunk of a save cannot be read; the others may be fine */
	ERROR_TOO_OLD,	   /* a chunk from before 1.13 */
};

/* Sets the error and returns false, so that an error path is one line. */
bool fail(GError **error, enum error_code code, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* The same for a failed system call: "PATH: what errno says". */
bool fail_errno(GError **error, const char *path);

bool error_is(const GError *error, enum error_code code);
