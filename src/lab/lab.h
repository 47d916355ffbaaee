/* The built-in lab: the bridge's protocol, served over a sandbox world. See mcfork-lab(7). */
#pragma once

#include "bridge/bridge.h"
#include "lab/server.h"

#define LAB_LEVEL_NAME "lab"
#define LAB_REQUEST_SECONDS 10

struct lab_options {
	const char *dir;      /* NULL: a temporary folder that goes with the lab */
	const char *manifest; /* NULL: an empty world */
	unsigned port;	      /* 0 picks a free one */
	bool strict;	      /* refuse what the schemas lack or the sandbox does not model */
	/* Gets each warning once, on the thread that is answering. May be NULL. */
	void (*warn)(const char *line, void *data);
	/* If set, it gets the sockets' requests instead, to pass on to lab_answer or lab_call. */
	server_handler intercept;
	void *data;	   /* for both of those */
	double seconds;	   /* that a command may run for; 0 means LAB_REQUEST_SECONDS */
	struct task *task; /* cancels the manifest's steps; may be NULL */
};

/* Listens at once, but answers nobody until it is started or run. It copies the options. */
struct lab *lab_new(const struct lab_options *options, GError **error);
void lab_free(struct lab *lab);
DEFINE_AUTOPTR(lab, lab_free)

/* Serves on a thread of its own until it is freed. */
void lab_start(struct lab *lab);
/* Serves on the caller's thread until the task is cancelled. */
void lab_run(struct lab *lab, const struct task *task);

unsigned lab_port(const struct lab *lab);
/* DIR/world, as `state` reports it. Snapshots go to DIR/snapshots/NAME. */
const char *lab_world_dir(const struct lab *lab);
/* With these options, a client in this process calls the lab directly, on its own thread. */
struct bridge_options lab_bridge_options(struct lab *lab);

/* Only the serving thread may call these two, or any thread before the lab is started. */

/* Appends the line that answers a request. */
void lab_answer(struct lab *lab, const struct wire_request *request, GString *reply);
/* Calls a method, and returns its result for the caller to free. */
struct json_object *lab_call(struct lab *lab, const char *method, struct json_object *params,
			     GError **error);
