/* The transport to a lab in this process: a function call, with no socket. */
#include "bridge/client.h"

static json_object *exchange(struct bridge *bridge, const struct request *request,
			     enum failure *failure, GError **error)
{
	const struct task *task = request->deadline.task;
	g_autoptr(GError) refusal = NULL;
	g_autoptr(json_object) result =
		bridge->shortcut(bridge->lab, request->method, request->params, task, &refusal);
	GError *cause = NULL;

	*failure = FAILURE_LOST;
	if (task_continues(task, &cause)) {
		if (result)
			return g_steal_pointer(&result);
		*failure = FAILURE_GAME;
		fail(&cause, ERROR_REFUSED, "%s", refusal->message);
	}
	client_prefix_error(bridge, request->method, cause, error);
	return NULL;
}

const struct transport direct_transport = {.exchange = exchange};
