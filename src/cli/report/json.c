#include "cli/report/json.h"

#include <string.h>

#include "cli/report/findings.h"
#include "cli/report/output.h"
#include "cli/report/text.h"
#include "compare/changes.h"

/* This header needs the types that base/json.h brings. */
#include <json_visit.h>

json_object *report_integers_json(const int32_t *values, size_t count)
{
	json_object *array = json_object_new_array();

	for (size_t i = 0; i < count; i++)
		json_object_array_add(array, json_object_new_int(values[i]));
	return array;
}

json_object *report_add_object(json_object *array)
{
	json_object *object = json_object_new_object();

	json_object_array_add(array, object);
	return object;
}

static json_object *issues_json(const struct fork *fork)
{
	json_object *issues = json_object_new_array();

	for (size_t i = 0; i < fork->issue_count; i++) {
		const struct issue *issue = &fork->issues[i];
		json_object *entry = report_add_object(issues);

		json_set_string(entry, "code", issue_name(issue->code));
		json_set(entry, "line", issue->line ? json_object_new_int64(issue->line) : NULL);
		json_set_string(entry, "message", issue->message);
	}
	return issues;
}

/* json-c reads NaN and Infinity and would print them back, which is not JSON. */
static int null_unless_finite(json_object *value, int flags, json_object *parent, const char *key,
			      size_t *index, void *data)
{
	double number;

	(void)flags, (void)data;
	if (!json_object_is_type(value, json_type_double) || json_to_number(value, &number))
		return JSON_C_VISIT_RETURN_CONTINUE;
	if (key)
		json_set(parent, key, NULL);
	else
		json_object_array_put_idx(parent, *index, NULL);
	return JSON_C_VISIT_RETURN_SKIP;
}

static json_object *meta_json(const struct fork *fork)
{
	json_object *meta;

	json_parse(fork->meta.json, strlen(fork->meta.json), &meta, NULL, NULL);
	json_c_visit(meta, 0, null_unless_finite, NULL);
	return meta;
}

json_object *report_fork_json(const struct fork *fork)
{
	json_object *report = json_object_new_object();
	json_object *types;

	json_set_string(report, "path", fork->dir);
	json_set_integer(report, "records", (int64_t)fork->count);
	json_set_string(report, "orderHash", fork->order_hash);
	json_set_bool(report, "valid", !fork->issue_count);
	json_set_string(report, "order", fork->meta.storage_order ? "storage" : "tick");
	json_set(report, "meta", meta_json(fork));
	types = json_set_object(report, "types");
	for (size_t i = 0; i < fork->type_count; i++)
		json_set_integer(types, fork->types[i].name, (int64_t)fork->types[i].count);
	json_set(report, "issues", issues_json(fork));
	return report;
}

json_object *report_counts_json(const struct count_row *rows, size_t count)
{
	json_object *counts = json_object_new_object();

	for (size_t i = 0; i < count; i++) {
		const struct count_row *row = &rows[i];
		json_object *entry = json_set_object(counts, row->type);

		json_set_integer(entry, "a", (int64_t)row->a);
		json_set_integer(entry, "b", (int64_t)row->b);
	}
	return counts;
}

static void add_unpaired(json_object *uuids, const struct fork *fork, const uint32_t *partners)
{
	for (size_t i = 0; i < fork->count; i++)
		if (partners[i] == NO_INDEX)
			json_object_array_add(uuids, json_object_new_string(FORK_UUID(fork, i)));
}

static void set_unpaired_dimensions(json_object *dimensions, const struct fork *fork,
				    const uint32_t *partners)
{
	for (size_t i = 0; i < fork->count; i++)
		if (partners[i] == NO_INDEX)
			json_set_string(dimensions, FORK_UUID(fork, i),
					fork_record_dimension(fork, i));
}

/* Sets `uuid`, and for an entity of one of two saves `dimension`. */
static void set_entity(json_object *entry, const struct fork *fork, size_t index)
{
	json_set_string(entry, "uuid", FORK_UUID(fork, index));
	if (fork->dimensions)
		json_set_string(entry, "dimension", fork_record_dimension(fork, index));
}

static void add_retyped(json_object *retyped, const struct comparison *comparison)
{
	for (size_t i = 0; i < comparison->retyped_count; i++) {
		uint32_t index = comparison->retyped[i];
		json_object *entry = report_add_object(retyped);

		set_entity(entry, comparison->a, index);
		json_set_string(entry, "a", fork_type(comparison->a, index));
		json_set_string(entry, "b", fork_type(comparison->b, comparison->in_b[index]));
	}
}

static void set_deltas(json_object *report, const struct comparison *comparison,
		       const struct deltas *deltas, enum record_flag which, size_t top)
{
	json_object *largest;

	json_set_integer(report, "compared", (int64_t)deltas->compared);
	json_set_integer(report, "changed", (int64_t)deltas->count);
	largest = json_set_array(report, "largest");
	for (size_t i = 0; i < report_rows(deltas->count, top); i++) {
		const struct delta *delta = &deltas->items[i];
		json_object *entry = report_add_object(largest);

		set_entity(entry, comparison->a, delta->a);
		json_set_string(entry, "type", fork_type(comparison->a, delta->a));
		json_set(entry, "delta", json_new_number(delta->size));
		json_set(entry, "a",
			 json_new_vector(record_vector(&comparison->a->records[delta->a], which)));
		json_set(entry, "b",
			 json_new_vector(record_vector(&comparison->b->records[delta->b], which)));
	}
}

static void set_riding(json_object *entry, const char *side, const struct fork *fork,
		       uint32_t index)
{
	json_object *object = json_set_object(entry, side), *passengers;
	const char *uuid;
	uint32_t record;

	json_set_string(object, "vehicle", fork_vehicle(fork, index, &record));
	passengers = json_set_array(object, "passengers");
	for (size_t nth = 0; (uuid = fork_passenger(fork, index, nth, &record)); nth++)
		json_object_array_add(passengers, json_object_new_string(uuid));
}

static void add_riding(json_object *riding, const struct comparison *comparison)
{
	for (uint32_t i = 0; i < comparison->a->count; i++) {
		json_object *entry;

		if (!(comparison->marks[i] & MARK_RIDING))
			continue;
		entry = report_add_object(riding);
		json_set_string(entry, "uuid", FORK_UUID(comparison->a, i));
		json_set_string(entry, "type", fork_type(comparison->a, i));
		set_riding(entry, "a", comparison->a, i);
		set_riding(entry, "b", comparison->b, comparison->in_b[i]);
	}
}

static void add_reordered(json_object *uuids, const struct comparison *comparison)
{
	for (size_t i = 0; i < comparison->a->count; i++)
		if (comparison->marks[i] & MARK_REORDERED)
			json_object_array_add(uuids,
					      json_object_new_string(FORK_UUID(comparison->a, i)));
}

static void add_paths(json_object *paths, const struct comparison *comparison)
{
	for (size_t i = 0; i < comparison->path_count; i++) {
		json_object *entry = report_add_object(paths);

		json_set_string(entry, "path", comparison->paths[i].path);
		json_set_integer(entry, "entities", (int64_t)comparison->paths[i].entities);
	}
}

static void add_faults(json_object *faults, const struct comparison *comparison)
{
	for (size_t i = 0; i < comparison->fault_count; i++) {
		const struct nbt_fault *fault = &comparison->faults[i];
		const struct fork *fork = fault->in_b ? comparison->b : comparison->a;
		json_object *entry = report_add_object(faults);

		json_set_string(entry, "side", fault->in_b ? "b" : "a");
		json_set_string(entry, "uuid", FORK_UUID(fork, fault->index));
		json_set_integer(entry, "line", fork->records[fault->index].line);
		json_set_string(entry, "message", fault->message);
	}
}

/* Prints entity by entity, since all the changes of a large fork would not fit in memory. */
static bool say_changes(const struct comparison *comparison, struct task *task, GError **error)
{
	for (size_t i = 0; i < comparison->nbt_count && !output_failed(); i++) {
		uint32_t index = comparison->nbt[i].a;
		g_autoptr(GArray) changes =
			task_continues(task, error) ? changes_read(comparison, index, error) : NULL;

		if (!changes)
			return false;
		for (guint k = 0; k < changes->len; k++) {
			struct nbt_change change = g_array_index(changes, struct nbt_change, k);
			g_autoptr(json_object) entry = json_object_new_object();

			set_entity(entry, comparison->a, index);
			json_set_string(entry, "path", change.path);
			json_set_string(entry, "a", change.a);
			json_set_string(entry, "b", change.b);
			say_json_item(entry, !i && !k);
		}
	}
	return true;
}

bool report_comparison_json(json_object *report, const struct comparison *comparison, size_t top,
			    struct task *task, GError **error)
{
	uint32_t first = comparison->first_divergence;

	json_set(report, "a", report_fork_json(comparison->a));
	json_set(report, "b", report_fork_json(comparison->b));
	json_set(report, "firstDivergentIndex",
		 first == NO_INDEX ? NULL : json_object_new_int64(first));
	json_set(report, "counts", report_counts_json(comparison->counts, comparison->count_rows));
	add_unpaired(json_set_array(report, "onlyInA"), comparison->a, comparison->in_b);
	add_unpaired(json_set_array(report, "onlyInB"), comparison->b, comparison->in_a);
	if (comparison->a->dimensions) {
		json_object *dimensions = json_set_object(report, "onlyInDimensions");

		set_unpaired_dimensions(json_set_object(dimensions, "a"), comparison->a,
					comparison->in_b);
		set_unpaired_dimensions(json_set_object(dimensions, "b"), comparison->b,
					comparison->in_a);
	}
	add_reordered(json_set_array(report, "reordered"), comparison);
	add_retyped(json_set_array(report, "retyped"), comparison);
	set_deltas(json_set_object(report, "position"), comparison, &comparison->position,
		   RECORD_HAS_POS, top);
	set_deltas(json_set_object(report, "velocity"), comparison, &comparison->velocity,
		   RECORD_HAS_VEL, top);
	add_riding(json_set_array(report, "riding"), comparison);
	add_faults(json_set_array(report, "malformedNbt"), comparison);
	add_paths(json_set_array(report, "nbtPaths"), comparison);
	say_json_open(NULL, report);
	if (!report_findings_json(comparison, task, error))
		return false;
	say_json_array("nbt");
	if (!say_changes(comparison, task, error))
		return false;
	say_json_close(']');
	return true;
}
