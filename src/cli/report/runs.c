#include "cli/report/runs.h"

#include <inttypes.h>

#include "base/text.h"
#include "cli/report/blocks.h"
#include "cli/report/columns.h"
#include "cli/report/diff.h"
#include "cli/report/findings.h"
#include "cli/report/json.h"
#include "cli/report/output.h"
#include "cli/report/text.h"

static void say_rest(size_t count, size_t top)
{
	if (report_rows(count, top) < count)
		say("  and %zu more (--top 0 lists them all)", count - top);
}

void report_run_side(const char *label, const struct run_folder *run, size_t top)
{
	g_autoptr(GString) text = g_string_new(NULL);

	g_string_printf(text, "%zu %s", run->count, text_plural(run->count, "frame", "frames"));
	if (!run->recorded)
		g_string_append(text, ", in order of tick");
	else if (run->count)
		g_string_append_printf(text, ", steps %" PRId64 " to %" PRId64, run->frames[0].step,
				       run->frames[run->count - 1].step);
	if (run->recorded && run_is_unfinished(run))
		g_string_append_printf(text, " of %" PRId64 " planned", run->ticks);
	if (run->every > 1)
		g_string_append_printf(text, ", every %" PRId64 " ticks", run->every);
	if (run->selection)
		g_string_append_printf(text, ", only %s", run->selection);
	say("%s: %s (%s)", label, run->dir, text->str);
	for (size_t i = 0; i < report_rows(run->command_count, top); i++)
		say("  at step %" PRId64 ": %s", run->commands[i].step, run->commands[i].command);
	say_rest(run->command_count, top);
}

static void set_step(json_object *object, const char *key, int64_t step)
{
	json_set(object, key, step == NO_STEP ? NULL : json_object_new_int64(step));
}

json_object *report_run_json(const struct run_folder *run)
{
	json_object *object = json_object_new_object(), *commands;

	json_set_string(object, "path", run->dir);
	json_set_bool(object, "recorded", run->recorded);
	json_set_integer(object, "frameCount", (int64_t)run->count);
	set_step(object, "ticks", run->ticks);
	set_step(object, "every", run->every ? run->every : NO_STEP);
	json_set_bool(object, "finished", !run_is_unfinished(run));
	json_set_string(object, "selection", run->selection);
	json_set(object, "skipped", json_new_strings(run->skipped));
	commands = json_set_array(object, "commands");
	for (size_t i = 0; i < run->command_count; i++) {
		json_object *command = report_add_object(commands);

		json_set_integer(command, "step", run->commands[i].step);
		json_set_string(command, "command", run->commands[i].command);
	}
	return object;
}

void report_run_faults(const GPtrArray *faults, size_t top)
{
	if (!faults->len)
		return;
	say_colored(COLOR_CAUTION, "faults:", " %u", faults->len);
	for (size_t i = 0; i < report_rows(faults->len, top); i++)
		say("  %s", (const char *)faults->pdata[i]);
	say_rest(faults->len, top);
	say_blank();
}

static void add_near(struct columns *table, const struct divergence *divergence,
		     const struct spread_entry *entry)
{
	const struct spread_entry *near =
		entry->near == NO_INDEX ? NULL : divergence_entry(divergence, entry->near);

	if (near)
		columns_add(table, "%.8s %s, %.1f away", near->uuid, text_short_id(near->type),
			    entry->distance);
	else
		columns_add(table, "%s", "");
}

/* Those of the first step are the findings above, so the table starts after them. */
static void print_spread(const struct divergence *divergence, size_t top)
{
	g_autoptr(columns_t) table = columns_new("rlll");
	size_t first = divergence->origin->finding_count;
	size_t count = divergence->spread->len - MIN(first, divergence->spread->len);

	if (!count) {
		say_colored(COLOR_HEADING, "spread:", " no other entity differs later");
		say_blank();
		return;
	}
	say_colored(COLOR_HEADING, "spread:", " to %zu more %s", count,
		    text_plural(count, "entity", "entities"));
	columns_add_each(table, "step", "entity", "first difference", "near", NULL);
	for (size_t i = 0; i < report_rows(count, top); i++) {
		const struct spread_entry *entry = divergence_entry(divergence, first + i);

		columns_add(table, "%" PRId64, entry->step);
		columns_add(table, "%.8s %s", entry->uuid, entry->title);
		columns_add(table, "%s", entry->change);
		add_near(table, divergence, entry);
	}
	columns_print(table);
	say_rest(count, top);
	say_blank();
}

/* Steps in a row that have the same state. */
struct stretch {
	enum step_state state;
	int64_t from, to;
	uint32_t fewest, most;
	bool order_differs, blocks_differ;
};

static GArray *find_stretches(const struct divergence *divergence)
{
	GArray *stretches = g_array_new(FALSE, FALSE, sizeof(struct stretch));
	struct stretch *last = NULL;

	for (guint i = 0; i < divergence->steps->len; i++) {
		const struct step_result *step = divergence_step(divergence, i);

		if (!last || last->state != step->state) {
			struct stretch next = {
				.state = step->state, .from = step->step, .fewest = UINT32_MAX};

			g_array_append_val(stretches, next);
			last = &g_array_index(stretches, struct stretch, stretches->len - 1);
		}
		last->to = step->step;
		last->fewest = MIN(last->fewest, step->differing);
		last->most = MAX(last->most, step->differing);
		last->order_differs |= step->order_differs;
		last->blocks_differ |= step->blocks_differ;
	}
	return stretches;
}

static void add_stretch(struct columns *table, const struct stretch *stretch)
{
	static const char *const words[] = {
		[STEP_SAME] = "the same",	[STEP_DIFFERENT] = "different",
		[STEP_ONLY_IN_A] = "only in A", [STEP_ONLY_IN_B] = "only in B",
		[STEP_INVALID] = "invalid",
	};
	g_autoptr(GString) text = g_string_new(words[stretch->state]);

	if (stretch->fewest < stretch->most)
		g_string_append_printf(text, ": %u to %u entities", stretch->fewest, stretch->most);
	else if (stretch->most)
		g_string_append_printf(text, ": %u %s", stretch->most,
				       text_plural(stretch->most, "entity", "entities"));
	if (stretch->order_differs)
		g_string_append(text, ", tick order");
	if (stretch->blocks_differ)
		g_string_append(text, stretch->most ? ", blocks" : ": blocks");
	if (stretch->from == stretch->to)
		columns_add(table, "%" PRId64, stretch->from);
	else
		columns_add(table, "%" PRId64 " to %" PRId64, stretch->from, stretch->to);
	columns_add(table, "%s", text->str);
}

static void print_steps(const struct divergence *divergence, size_t top)
{
	g_autoptr(GArray) stretches = find_stretches(divergence);
	g_autoptr(columns_t) table = columns_new("ll");

	if (!stretches->len)
		return;
	say_colored(COLOR_HEADING, "steps:", "%s", "");
	for (size_t i = 0; i < report_rows(stretches->len, top); i++)
		add_stretch(table, &g_array_index(stretches, struct stretch, i));
	columns_print(table);
	say_rest(stretches->len, top);
	if (divergence->first_order_step != NO_STEP)
		say("  The tick order first differs at step %" PRId64 ".",
		    divergence->first_order_step);
	else if (divergence->origin)
		say("  The entities that both runs have always tick in the same order.");
	say_blank();
}

static bool print_blocks(const struct divergence *divergence, size_t top, struct task *task,
			 GError **error)
{
	if (!divergence->origin_blocks)
		return true;
	say_colored(COLOR_HEADING, "The blocks", " first differ at step %" PRId64 ".",
		    divergence->first_block_step);
	if (!report_sites(divergence->origin_blocks, NULL, top, task, error) ||
	    !report_blocks(divergence->origin_blocks, top, task, error))
		return false;
	say_blank();
	return true;
}

bool report_divergence(const struct divergence *divergence, const struct run_verdict *verdict,
		       size_t top, struct task *task, GError **error)
{
	g_autofree char *result = g_strconcat("result: ", verdict->line, NULL);

	say_colored(COLOR_HEADING, verdict->sentence, ".");
	for (guint i = 0; i < verdict->unpaired->len; i++)
		say_colored(COLOR_CAUTION, "note:", " %s",
			    (const char *)verdict->unpaired->pdata[i]);
	say_blank();
	if (divergence->origin && !report_findings(divergence->origin, top, task, error))
		return false;
	if (!print_blocks(divergence, top, task, error))
		return false;
	report_run_faults(divergence->faults, top);
	if (divergence->spread->len)
		print_spread(divergence, top);
	if (verdict->result != DIFF_IDENTICAL)
		print_steps(divergence, top);
	report_options(&divergence->scope.compare);
	say_colored(report_result_color(verdict->result), result, "%s", "");
	return true;
}

static void print_steps_json(const struct divergence *divergence)
{
	static const char *const keys[] = {
		[STEP_SAME] = "same",	      [STEP_DIFFERENT] = "different",
		[STEP_ONLY_IN_A] = "onlyInA", [STEP_ONLY_IN_B] = "onlyInB",
		[STEP_INVALID] = "invalid",
	};

	say_json_array("frames");
	for (guint i = 0; i < divergence->steps->len && !output_failed(); i++) {
		const struct step_result *step = divergence_step(divergence, i);
		g_autoptr(json_object) row = json_object_new_object();
		bool compared = step->state == STEP_SAME || step->state == STEP_DIFFERENT;

		json_set_integer(row, "step", step->step);
		json_set_string(row, "a", step->dirs[0]);
		json_set_string(row, "b", step->dirs[1]);
		json_set(row, "differing",
			 compared ? json_object_new_int64(step->differing) : NULL);
		json_set_string(row, "state", keys[step->state]);
		json_set_bool(row, "orderDiffers", step->order_differs);
		json_set_bool(row, "blocksDiffer", step->blocks_differ);
		say_json_item(row, !i);
	}
	say_json_close(']');
}

static void print_spread_json(const struct divergence *divergence)
{
	say_json_array("spread");
	for (guint i = 0; i < divergence->spread->len && !output_failed(); i++) {
		const struct spread_entry *entry = divergence_entry(divergence, i);
		g_autoptr(json_object) row = json_object_new_object();
		bool near = entry->near != NO_INDEX;

		json_set_string(row, "uuid", entry->uuid);
		json_set_string(row, "type", entry->type);
		json_set_integer(row, "step", entry->step);
		json_set_string(row, "near",
				near ? divergence_entry(divergence, entry->near)->uuid : NULL);
		json_set(row, "distance", near ? json_new_number(entry->distance) : NULL);
		json_set_string(row, "change", entry->change);
		say_json_item(row, !i);
	}
	say_json_close(']');
}

bool report_divergence_json(json_object *report, const struct divergence *divergence,
			    const struct run_verdict *verdict, struct task *task, GError **error)
{
	json_set_bool(report, "identical", verdict->result == DIFF_IDENTICAL);
	json_set_string(report, "result", verdict->word);
	set_step(report, "firstDivergentStep", divergence->first_step);
	json_set_string(report, "firstDifference", run_verdict_origin_key(divergence->origin_kind));
	set_step(report, "firstOrderStep", divergence->first_order_step);
	set_step(report, "firstBlockStep", divergence->first_block_step);
	json_set(report, "narrowed", json_new_strings(verdict->narrowed));
	json_set(report, "faults", json_new_strings(divergence->faults));
	if (!divergence->origin)
		json_set_array(report, "origin");
	if (!divergence->origin_blocks)
		json_set(report, "blocks", NULL);
	say_json_open(NULL, report);
	if (divergence->origin &&
	    !report_findings_json_as("origin", divergence->origin, task, error))
		return false;
	if (divergence->origin_blocks &&
	    !report_blocks_json(divergence->origin_blocks, task, error))
		return false;
	print_steps_json(divergence);
	print_spread_json(divergence);
	say_json_end();
	return true;
}
