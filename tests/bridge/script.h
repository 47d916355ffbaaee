/* A daemon that answers from a script, and a client of it. A probe finds it in step. */
#pragma once

#include "bridge/bridge.h"
#include "lab/server.h"
#include "tests/support/scratch.h"

#define SCRIPT_TOKEN "0123456789abcdef0123456789abcdef"

/* Replies are written with ' for ", @ for the request's id, and a final ! to close afterwards. */
#define RESULT(result) "{'type':'response','id':@,'ok':true,'result':" result "}\n"
#define FAILURE(error) "{'type':'response','id':@,'ok':false,'error':" error "}\n"
#define SAYS(text) RESULT("{'output':['" text "']}")

struct script {
	struct server *server;
	unsigned port;
	char **replies;
	size_t next;
	GAsyncQueue *requests;
	struct task *cancels; /* a request cancels it, if it is set */
};

struct script *script_new(const char *const *replies);
#define SCRIPT(...) script_new((const char *const[]){__VA_ARGS__, NULL})
void script_free(struct script *script);
DEFINE_AUTOPTR(script, script_free)

/* Writes the daemon.json that makes whatever is on this port a Go daemon. */
void script_announce(unsigned port);

struct bridge *script_connect(unsigned port);

/* The oldest request not yet asserted on is this one, with ' for "; NULL if there is none. */
void assert_request(struct script *script, const char *expected);

/* A command gets this reply, or fails with this code and a message that has this part. */
void assert_reply(struct bridge *bridge, const char *expected);
void assert_fails(struct bridge *bridge, enum error_code code, const char *part);
