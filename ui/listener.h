/* What becomes of the views and their cursors when the session changes. */
#pragma once

#include "ui/session/session.h"

/* Its owner is the struct app. */
extern const struct session_listener explorer_listener;
