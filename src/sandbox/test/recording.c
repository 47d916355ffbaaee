#include "sandbox/test/recording.h"

#include "sandbox/test/snapshot.h"

struct needs {
	bool log, changes, first_state, coverage;
};

static bool has(json_object *object, const char *key)
{
	return json_object_object_get_ex(object, key, NULL);
}

static void add_needs(struct needs *needs, json_object *list)
{
	for (size_t i = 0; list && i < json_object_array_length(list); i++) {
		json_object *item = json_object_array_get_idx(list, i);
		json_object *trace = json_get(item, "trace", json_type_object);
		const char *command =
			json_get_string(json_get(item, "output", json_type_object), "command");

		needs->log |= has(item, "trace") ||
			      (command && g_strv_contains(command_log_data_commands, command));
		needs->changes |= has(trace, "hasDiff") || has(trace, "diffPath") ||
				  has(trace, "diffKind") || has(trace, "diffContains");
		needs->first_state |= has(item, "snapshotDiff");
		needs->coverage |= has(item, "coverage");
	}
}

struct recording recording_start(const struct document *document, struct sandbox *sandbox)
{
	struct needs needs = {.coverage = document->coverage != NULL};
	struct recording recording = {0};

	for (guint i = 0; i < document->parts->len; i++) {
		const struct part *part = document->parts->pdata[i];

		add_needs(&needs, json_get(part->json, "steps", json_type_array));
		add_needs(&needs, json_get(part->json, "assertions", json_type_array));
	}
	if (needs.log)
		recording.log = command_log_start(sandbox, needs.changes);
	if (needs.first_state)
		recording.first_state = snapshot_state(sandbox);
	if (needs.coverage) {
		recording.coverage = coverage_new();
		coverage_add_packs(recording.coverage, sandbox->packs);
		coverage_start(recording.coverage, sandbox);
	}
	return recording;
}

void recording_clear(struct recording *recording)
{
	g_clear_pointer(&recording->first_state, nbt_free);
	g_clear_pointer(&recording->coverage, coverage_free);
	recording->log = NULL;
}
