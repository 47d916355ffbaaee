/* What the errors of each daemon mean. */
#pragma once

#include "base/json.h"
#include "bridge/endpoint.h"

/* Why a request failed, more finely than an error's code. */
enum failure {
	FAILURE_LOST,	   /* it may have run */
	FAILURE_NO_GAME,   /* it reached no game */
	FAILURE_NOT_READY, /* the same, for a cause that passes by itself */
	FAILURE_DAEMON,	   /* the daemon refused it, without asking the game */
	FAILURE_GAME,	   /* the daemon passes on the mod's refusal */
};

/* Sets the error from the `error` member of either daemon's reply. */
enum failure failure_read(const struct endpoint *endpoint, json_object *reported, GError **error);
