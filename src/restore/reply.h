/* What the game's replies mean. Only English is understood, so a reply never proves success. */
#pragma once

#include <stdbool.h>

bool reply_is_refusal(const char *reply);

/* For the reply to `ride ... mount`. */
bool reply_is_failed_mount(const char *reply);
