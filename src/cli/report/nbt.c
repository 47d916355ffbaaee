#include "cli/report/nbt.h"

#include <string.h>

#include "base/text.h"
#include "cli/report/columns.h"
#include "cli/report/output.h"
#include "cli/report/text.h"
#include "compare/changes.h"

#define VALUE_BYTES 100
#define CONTEXT_BYTES 20

static void report_faults(const struct comparison *comparison, size_t top)
{
	size_t count = comparison->fault_count, shown = report_rows(count, top);

	if (!count)
		return;
	say("malformed nbt: %zu %s, compared as text", count,
	    text_plural(count, "record", "records"));
	for (size_t i = 0; i < shown; i++) {
		const struct nbt_fault *fault = &comparison->faults[i];
		const struct fork *fork = fault->in_b ? comparison->b : comparison->a;

		say("  %s line %u: %s of its nbt", fault->in_b ? "B" : "A",
		    fork->records[fault->index].line, fault->message);
	}
	if (shown < count)
		say("  and %zu more", count - shown);
	say_blank();
}

/* Prints both ends of the table, since a rare path is the likeliest to matter. */
static void report_paths(const struct comparison *comparison, size_t top)
{
	g_autoptr(columns_t) table = columns_new("rl");
	size_t count = comparison->path_count, head = report_rows(count, top);
	size_t tail = count - report_rows(count - head, top);

	columns_add_each(table, "entities", "path", NULL);
	for (size_t i = 0; i < count; i++)
		if (i < head || i >= tail) {
			columns_add(table, "%zu", comparison->paths[i].entities);
			columns_add(table, "%s", comparison->paths[i].path);
		} else if (i == head) {
			columns_add(table, "...");
			columns_add(table, "(%zu more)", tail - head);
		}
	columns_print(table);
	say_blank();
}

static size_t character_start(const char *text, size_t at)
{
	while (at && (text[at] & 0xc0) == 0x80)
		at--;
	return at;
}

char *report_value(const char *value, const char *other, bool whole)
{
	size_t length = value ? strlen(value) : 0, from = 0, to;

	if (whole || length <= VALUE_BYTES)
		return g_strdup(value ? value : "(absent)");
	while (other && value[from] && value[from] == other[from])
		from++;
	from = character_start(value, from > CONTEXT_BYTES ? from - CONTEXT_BYTES : 0);
	to = character_start(value, MIN(from + VALUE_BYTES, length));
	return g_strdup_printf("%s%.*s%s", from ? "..." : "", (int)(to - from), value + from,
			       to < length ? "..." : "");
}

static bool report_entity(const struct comparison *comparison, uint32_t index, size_t top,
			  GError **error)
{
	g_autoptr(GArray) changes = changes_read(comparison, index, error);
	size_t shown;

	if (!changes)
		return false;
	shown = report_rows(changes->len, top);
	report_entity_heading(comparison->a, index);
	for (size_t i = 0; i < shown; i++) {
		const struct nbt_change *change = &g_array_index(changes, struct nbt_change, i);
		g_autofree char *a = report_value(change->a, change->b, !top);
		g_autofree char *b = report_value(change->b, change->a, !top);

		say("    %s: %s -> %s", change->path, a, b);
	}
	if (shown < changes->len)
		say("    and %zu more", changes->len - shown);
	return true;
}

bool report_nbt(const struct comparison *comparison, size_t top, struct task *task, GError **error)
{
	size_t pairs = comparison->a->count - comparison->only_in_a;
	size_t count = comparison->nbt_count, shown = report_rows(count, top);
	const char *entities = text_plural(pairs, "entity", "entities");

	if (comparison->options.no_nbt) {
		say("nbt: not compared");
	} else if (!pairs) {
		say("nbt: nothing to compare");
	} else if (!count) {
		say("nbt: no difference in %zu %s", pairs, entities);
	} else {
		say("nbt: differs for %zu of %zu %s", count, pairs, entities);
		report_paths(comparison, top);
	}
	for (size_t i = 0; i < shown && !output_failed(); i++)
		if (!task_continues(task, error) ||
		    !report_entity(comparison, comparison->nbt[i].a, top, error))
			return false;
	if (shown < count)
		say("  and %zu more %s", count - shown,
		    text_plural(count - shown, "entity", "entities"));
	say_blank();
	report_faults(comparison, top);
	return true;
}
