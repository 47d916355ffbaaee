#include "cli/report/diff.h"

#include "cli/report/blocks.h"
#include "cli/report/findings.h"
#include "cli/report/items.h"
#include "cli/report/json.h"
#include "cli/report/nbt.h"
#include "cli/report/output.h"
#include "cli/report/text.h"

static void print_sides(const struct comparison *comparison)
{
	report_side("A", comparison->a);
	report_side("B", comparison->b);
	if (!comparison->options.unordered) {
		report_caveat("A", comparison->a);
		report_caveat("B", comparison->b);
	}
	/* Where a side only lacks something, the lines above the result say what. */
	if (fork_is_invalid(comparison->a))
		report_side_issues("A", comparison->a);
	if (fork_is_invalid(comparison->b))
		report_side_issues("B", comparison->b);
}

static bool print_entities(const struct diff_report *report, struct task *task, GError **error)
{
	const struct comparison *comparison = report->entities;
	size_t top = report->top;

	report_order(comparison);
	say("counts: %s", report_match(comparison->same_counts));
	report_counts(comparison, "A", "B");
	say_blank();
	report_membership(comparison, top);
	report_changed_dimension(comparison, report->verdict->changed_dimension, top);
	report_deltas(comparison, top);
	return report_nbt(comparison, top, task, error);
}

/* What was built, what was taken and what happened to whom come before any table. */
static bool print_summary(const struct diff_report *report, struct task *task, GError **error)
{
	g_autofree char *note = report->blocks ? blocks_version_note(report->blocks) : NULL;
	g_autoptr(item_comparison_t) items = NULL;

	if (note) {
		say_colored(COLOR_CAUTION, "note:", " %s", note);
		say_blank();
	}
	/* A player whose file is damaged would otherwise read as one who left with everything. */
	if (report->verdict->unread->len && report->entities &&
	    (report->entities->only_in_a || report->entities->only_in_b)) {
		say_colored(COLOR_CAUTION, "note:",
			    " What seems gone or new may be in the data that was not read (see the "
			    "end)");
		say_blank();
	}
	if (report->blocks &&
	    !report_sites(report->blocks, report->entities, report->top, task, error))
		return false;
	items = compare_items(report->entities, report->blocks, task, error);
	if (!items)
		return false;
	report_items(items, report->top);
	return !report->entities ||
	       report_findings_beside(report->entities, report->blocks, report->top, task, error);
}

static bool print_parts(const struct diff_report *report, struct task *task, GError **error)
{
	const struct comparison *entities = report->entities;

	if (!print_summary(report, task, error))
		return false;
	/* Two saves have no order, so their equal entities need no more than a line. */
	if (entities && entities->options.unordered && entities->identical &&
	    !entities->finding_count && report->blocks)
		say("entities: %zu on each side, and the same", entities->a->count);
	else if (entities && !print_entities(report, task, error))
		return false;
	return !report->blocks || report_blocks(report->blocks, report->top, task, error);
}

/* Says how to compare what was left out. */
static void print_advice(const struct comparison *entities, bool has_blocks)
{
	if (!entities)
		say("entities: not compared; without --blocks, diff compares those of two saves");
	else if (!entities->a->dimensions && !has_blocks && entities->a->has_world &&
		 entities->b->has_world)
		say("blocks: not compared; --blocks does that");
}

enum color report_result_color(enum diff_result result)
{
	if (result == DIFF_IDENTICAL)
		return COLOR_GOOD;
	return result == DIFF_DIFFERENT ? COLOR_BAD : COLOR_CAUTION;
}

bool report_diff(const struct diff_report *report, struct task *task, GError **error)
{
	const struct diff_verdict *verdict = report->verdict;
	g_autofree char *result = g_strconcat("result: ", verdict->line, NULL);

	if (report->entities) {
		print_sides(report->entities);
	} else {
		say("A: %s", report->blocks->saves[0]->label);
		say("B: %s", report->blocks->saves[1]->label);
	}
	say_blank();
	if (!print_parts(report, task, error))
		return false;
	print_advice(report->entities, report->blocks);
	report_options(&report->options);
	report_unread(verdict->unread, say);
	if (verdict->result == DIFF_IDENTICAL && verdict->never_read)
		say("never read: %s", verdict->never_read);
	say_colored(report_result_color(verdict->result), result, "%s", "");
	return true;
}

static void add_changed_dimensions(json_object *array, const struct comparison *entities,
				   const GArray *indexes)
{
	for (guint i = 0; i < indexes->len; i++) {
		uint32_t index = g_array_index(indexes, uint32_t, i);
		json_object *entry = report_add_object(array);

		json_set_string(entry, "uuid", FORK_UUID(entities->a, index));
		json_set_string(entry, "type", fork_type(entities->a, index));
		json_set_string(entry, "a", fork_record_dimension(entities->a, index));
		json_set_string(entry, "b",
				fork_record_dimension(entities->b, entities->in_b[index]));
	}
}

bool report_diff_json(const struct diff_report *report, struct task *task, GError **error)
{
	g_autoptr(json_object) object = json_object_new_object();
	const struct diff_verdict *verdict = report->verdict;
	g_autoptr(item_comparison_t) items =
		compare_items(report->entities, report->blocks, task, error);

	if (!items)
		return false;
	json_set_bool(object, "identical", verdict->result == DIFF_IDENTICAL);
	json_set_string(object, "result", verdict->word);
	json_set(object, "narrowed", json_new_strings(verdict->narrowed));
	json_set(object, "unread", json_new_strings(verdict->unread));
	json_set_string(object, "neverRead", verdict->never_read);
	json_set_bool(object, "entitiesCompared", report->entities);
	if (!report->blocks)
		json_set(object, "blocks", NULL);
	if (report->entities)
		add_changed_dimensions(json_set_array(object, "changedDimension"), report->entities,
				       verdict->changed_dimension);
	else
		say_json_open(NULL, object);
	if ((report->entities &&
	     !report_comparison_json(object, report->entities, report->top, task, error)) ||
	    (report->blocks && !report_blocks_json(report->blocks, task, error)))
		return false;
	report_items_json(items);
	say_json_end();
	return true;
}

bool report_diff_to_file(const struct diff_report *report, const char *path, struct task *task,
			 GError **error)
{
	g_autoptr(GString) text = g_string_new(NULL);
	bool ok;

	output_capture(text);
	ok = report_diff(report, task, error);
	output_capture(NULL);
	return ok && g_file_set_contents(path, text->str, (gssize)text->len, error);
}
