#include "cli/report/groups.h"

#include "base/json.h"
#include "base/text.h"
#include "cli/report/blocks.h"
#include "cli/report/diff.h"
#include "cli/report/findings.h"
#include "cli/report/output.h"
#include "cli/report/text.h"
#include "run/divergence.h"

static const char *path_at(const struct variation *variation, const struct variant *group, guint at)
{
	return variation->inputs[g_array_index(group->members, guint, at)]->path;
}

static void print_group(const struct variation *variation, guint index)
{
	const struct variant *group = variation_group(variation, index);
	g_autofree char *heading = g_strdup_printf("group %u:", index + 1);

	say_colored(COLOR_HEADING, heading, " %u of %zu", group->members->len, variation->count);
	for (guint i = 0; i < group->members->len; i++)
		say("  %s", path_at(variation, group, i));
	if (group->why)
		say_colored(COLOR_CAUTION, "  agrees with nothing:", " %s", group->why);
}

static bool print_difference(const struct variation *variation, guint group, size_t top,
			     struct task *task, GError **error)
{
	const struct input *pair[2];
	g_autoptr(input_diff_t) diff = variation_compare(variation, group, pair, task, error);
	g_autofree char *heading = g_strdup_printf("group 1 → group %u:", group + 1);

	if (!diff)
		return false;
	say_colored(COLOR_HEADING, heading, " A is %s, B is %s", pair[0]->path, pair[1]->path);
	say("%s.", diff->sentence);
	if (!diff->entities || !diff->entities->finding_count)
		say_blank();
	else if (!report_findings_beside(diff->entities, diff->blocks, top, task, error))
		return false;
	if (!diff->blocks || !diff->blocks->changed_count)
		return true;
	if (!report_sites(diff->blocks, diff->entities, top, task, error) ||
	    !report_blocks(diff->blocks, top, task, error))
		return false;
	say_blank();
	return true;
}

static void print_result(const struct variation *variation)
{
	g_autoptr(GString) line = g_string_new(NULL);
	guint groups = variation->groups->len;

	if (groups == 1)
		g_string_printf(line, "result: %s (all %zu agree", variation->word,
				variation->count);
	else
		g_string_printf(line, "result: %s (%u groups", variation->word, groups);
	for (guint i = 0; i < variation->narrowed->len; i++)
		g_string_append_printf(line, "; %s", (const char *)variation->narrowed->pdata[i]);
	g_string_append_c(line, ')');
	say_colored(report_result_color(variation->result), line->str, "%s", "");
}

bool report_groups(const struct variation *variation, size_t top, struct task *task, GError **error)
{
	for (guint i = 0; i < variation->groups->len; i++)
		print_group(variation, i);
	say_blank();
	for (guint i = 0; i < variation->groups->len && !output_failed(); i++)
		if (variation_can_compare(variation, i) &&
		    !print_difference(variation, i, top, task, error))
			return false;
	report_options(&variation->options->compare);
	print_result(variation);
	return true;
}

static bool print_difference_json(const struct variation *variation, guint group, bool first,
				  struct task *task, GError **error)
{
	const struct input *pair[2];
	g_autoptr(input_diff_t) diff = variation_compare(variation, group, pair, task, error);
	g_autoptr(json_object) object = json_object_new_object();

	if (!diff)
		return false;
	json_set_integer(object, "group", group);
	json_set_string(object, "a", pair[0]->path);
	json_set_string(object, "b", pair[1]->path);
	json_set_string(object, "result", diff->word);
	json_set_string(object, "summary", diff->sentence);
	json_set(object, "firstDivergentStep",
		 diff->step == NO_STEP ? NULL : json_object_new_int64(diff->step));
	if (!diff->entities)
		json_set_array(object, "findings");
	if (!diff->blocks)
		json_set(object, "blocks", NULL);
	if (!first)
		say_json_close(',');
	say_json_open(NULL, object);
	if ((diff->entities && !report_findings_json(diff->entities, task, error)) ||
	    (diff->blocks && !report_blocks_json(diff->blocks, task, error)))
		return false;
	say_json_close('}');
	return true;
}

bool report_groups_json(const struct variation *variation, struct task *task, GError **error)
{
	g_autoptr(json_object) object = json_object_new_object();
	json_object *groups, *problems;
	size_t printed = 0;

	json_set_bool(object, "identical", variation->result == DIFF_IDENTICAL);
	json_set_string(object, "result", variation->word);
	json_set(object, "narrowed", json_new_strings(variation->narrowed));
	groups = json_set_array(object, "groups");
	problems = json_set_object(object, "problems");
	for (guint i = 0; i < variation->groups->len; i++) {
		const struct variant *group = variation_group(variation, i);
		g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);

		for (guint at = 0; at < group->members->len; at++)
			g_ptr_array_add(paths,
					g_utf8_make_valid(path_at(variation, group, at), -1));
		json_object_array_add(groups, json_new_strings(paths));
		if (group->why)
			json_set_string(problems, paths->pdata[0], group->why);
	}
	say_json_open(NULL, object);
	say_json_array("varies");
	for (guint i = 0; i < variation->groups->len && !output_failed(); i++)
		if (variation_can_compare(variation, i) &&
		    !print_difference_json(variation, i, !printed++, task, error))
			return false;
	say_json_close(']');
	say_json_end();
	return true;
}
