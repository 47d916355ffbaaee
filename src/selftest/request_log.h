/* What watching a lab takes: a log of its requests, and a summon that it will refuse. */
#pragma once

#include "lab/lab.h"

/* Zero it to start. One thread may add to it while another takes. */
struct request_log {
	GMutex lock;
	GString *lines;
};

void request_log_add(struct request_log *log, const struct wire_request *request);
/* The requests since the last take, a line each: `command {"command":"tick query"}`. To free. */
char *request_log_take(struct request_log *log);
void request_log_clear(struct request_log *log);

/* Gives the uuid to a marker in the End, in a lab that has not been started. */
bool selftest_occupy_uuid(struct lab *lab, const char *uuid, GError **error);
