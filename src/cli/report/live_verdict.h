/* How a report about a live world ends, so that a rehearsal never passes for the real thing. */
#pragma once

#include <glib.h>
#include <stdbool.h>

struct json_object;

void live_verdict_print(const char *result, bool rehearsal);

/* Adds `rehearsal` and `notes`. */
void live_verdict_json(struct json_object *report, const GPtrArray *notes, bool rehearsal);
