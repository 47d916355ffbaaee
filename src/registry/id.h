/* Resource ids in the sandbox have their namespace and are interned, so they compare with ==. */
#pragma once

#include "base/error.h"

/* `text` must be well formed. The result lives as long as the program. */
const char *id_of(const char *text);
/* This is id_of for text from a user. `what` is for the message, as in "block id". */
const char *id_parse(const char *text, const char *what, GError **error);

const char *id_overworld(void);
const char *id_player(void);
