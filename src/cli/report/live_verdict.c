#include "cli/report/live_verdict.h"

#include "base/json.h"
#include "cli/report/output.h"
#include "restore/check.h"

#define REHEARSAL_LINE "rehearsal: " REHEARSAL_MEANING

void live_verdict_print(const char *result, bool rehearsal)
{
	if (rehearsal)
		say(REHEARSAL_LINE);
	say("result: %s", result);
}

void live_verdict_json(json_object *report, const GPtrArray *notes, bool rehearsal)
{
	json_object *lines = json_new_strings(notes);

	if (rehearsal)
		json_object_array_add(lines, json_object_new_string(REHEARSAL_LINE));
	json_set_bool(report, "rehearsal", rehearsal);
	json_set(report, "notes", lines);
}
