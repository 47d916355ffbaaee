#include "cli/report/findings.h"

#include "base/json.h"
#include "cli/report/output.h"
#include "cli/report/text.h"
#include "compare/generated.h"
#include "compare/ignores.h"
#include "compare/partners.h"

#define PHRASES_SHOWN 3

static const struct {
	const char *key; /* in JSON */
	enum color color;
} kinds[FINDING_KIND_COUNT] = {
	[FINDING_GONE] = {"onlyInA", COLOR_BAD},
	[FINDING_NEW] = {"onlyInB", COLOR_GOOD},
	[FINDING_CHANGED] = {"changed", COLOR_CAUTION},
	[FINDING_REORDERED] = {"reordered", COLOR_NOTE},
};

static struct finding_details *read_details(const struct comparison *comparison,
					    const struct finding *finding, struct task *task,
					    GError **error)
{
	if (!task_continues(task, error))
		return NULL;
	return finding_read(comparison, finding, error);
}

static void say_summary(const struct comparison *comparison, size_t generated)
{
	g_autoptr(GString) text = g_string_new(NULL);
	size_t counts[FINDING_KIND_COUNT];

	findings_count(comparison, counts);
	for (enum finding_kind kind = 0; kind < FINDING_KIND_COUNT; kind++)
		if (counts[kind])
			g_string_append_printf(text, "%s%zu %s", text->len ? ", " : "",
					       counts[kind], finding_kind_word(kind));
	if (generated)
		g_string_append_printf(text, " (%zu new in generated chunks, listed last)",
				       generated);
	say_colored(COLOR_HEADING, "findings:", " %s", text->str);
	if (partners_share_no_uuid(comparison))
		say_colored(COLOR_CAUTION, "note:",
			    " A and B share no uuid; --match nearest pairs by type and place");
}

static void say_finding(enum finding_kind kind, const struct finding_details *details, size_t top)
{
	g_autofree char *word = g_strdup_printf("  %-9s", finding_kind_word(kind));
	g_autofree char *phrases = phrases_join(details->phrases, top ? PHRASES_SHOWN : 0);

	say_colored(kinds[kind].color, word, " %-8.8s  %s%s%s%s%s",
		    FORK_UUID(details->fork, details->index), details->title,
		    *details->place ? " at " : "", details->place, *phrases ? ": " : "", phrases);
}

bool report_findings(const struct comparison *comparison, size_t top, struct task *task,
		     GError **error)
{
	return report_findings_beside(comparison, NULL, top, task, error);
}

bool report_findings_beside(const struct comparison *comparison,
			    const struct block_comparison *blocks, size_t top, struct task *task,
			    GError **error)
{
	size_t count = comparison->finding_count, shown = report_rows(count, top), generated;
	g_autoptr(GPtrArray) findings = generated_findings_last(comparison, blocks, &generated);

	if (!count)
		return true;
	say_summary(comparison, generated);
	for (size_t i = 0; i < shown && !output_failed(); i++) {
		const struct finding *finding = findings->pdata[i];
		g_autoptr(finding_details_t) details =
			read_details(comparison, finding, task, error);

		if (!details)
			return false;
		say_finding(finding->kind, details, top);
	}
	if (shown < count)
		say("  and %zu more (--top 0 lists them all)", count - shown);
	say_blank();
	return true;
}

static json_object *finding_json(enum finding_kind kind, const struct finding_details *details)
{
	const struct record *record = &details->fork->records[details->index];
	json_object *entry = json_object_new_object(), *phrases;

	json_set_string(entry, "kind", kinds[kind].key);
	json_set_string(entry, "uuid", FORK_UUID(details->fork, details->index));
	json_set_string(entry, "type", fork_type(details->fork, details->index));
	json_set_string(entry, "name", details->name);
	json_set(entry, "pos",
		 record->flags & RECORD_HAS_POS ? json_new_vector(record->pos) : NULL);
	json_set_string(entry, "dimension", fork_record_dimension(details->fork, details->index));
	json_set(entry, "paths", json_new_strings(details->paths));
	phrases = json_set_array(entry, "phrases");
	for (guint i = 0; i < details->phrases->len; i++)
		json_object_array_add(
			phrases, json_object_new_string(
					 g_array_index(details->phrases, struct phrase, i).text));
	return entry;
}

bool report_findings_json(const struct comparison *comparison, struct task *task, GError **error)
{
	return report_findings_json_as("findings", comparison, task, error);
}

bool report_findings_json_as(const char *key, const struct comparison *comparison,
			     struct task *task, GError **error)
{
	say_json_array(key);
	for (size_t i = 0; i < comparison->finding_count && !output_failed(); i++) {
		g_autoptr(finding_details_t) details =
			read_details(comparison, &comparison->findings[i], task, error);
		g_autoptr(json_object) entry = NULL;

		if (!details)
			return false;
		entry = finding_json(comparison->findings[i].kind, details);
		say_json_item(entry, !i);
	}
	say_json_close(']');
	return true;
}

void report_warn_unmatched(char *const *paths)
{
	for (; paths && *paths; paths++)
		say_warning("--ignore %s matches nothing on either side", *paths);
}

bool report_unmatched_ignores(char *const *paths, const struct comparison *entities,
			      const struct block_comparison *blocks, struct task *task,
			      GError **error)
{
	g_auto(GStrv) unmatched = ignores_unmatched(paths, entities, blocks, task, error);

	report_warn_unmatched(unmatched);
	return unmatched;
}
