/* Helps a test to watch a lab: it logs the requests, and can make the lab refuse a summon. */
#pragma once

#include "lab/lab.h"

/* Zero it to start. One thread may add to it while another takes. */
struct request_log {
	GMutex lock;
	GString *lines;
};

void request_log_add(struct request_log *log, const struct wire_request *request);
/* Empties the log, and returns it to free. A line is `command {"command":"tick query"}`. */
char *request_log_take(struct request_log *log);

/* Gives the uuid to a marker in the End, in a lab that has not been started. */
bool selftest_occupy_uuid(struct lab *lab, const char *uuid, GError **error);
