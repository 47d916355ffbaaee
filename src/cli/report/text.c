#include "cli/report/text.h"

#include <inttypes.h>
#include <string.h>

#include "base/coordinate.h"
#include "base/number.h"
#include "base/text.h"
#include "cli/report/columns.h"
#include "cli/report/output.h"
#include "compare/riding.h"

#define ISSUE_FLOOD 20

const char *report_match(bool match)
{
	return match ? "MATCH" : "MISMATCH";
}

size_t report_rows(size_t count, size_t top)
{
	return top ? MIN(top, count) : count;
}

void report_side(const char *label, const struct fork *fork)
{
	g_autofree char *tick = g_strdup_printf("%" PRId64, fork->meta.tick);
	g_autofree char *of =
		fork->whole ? g_strdup_printf("of %zu ", fork->whole->count) : g_strdup("");

	if (fork->dimensions) {
		g_autoptr(GString) ids = g_string_new(NULL);

		for (guint i = 0; i < fork->dimensions->len; i++)
			g_string_append_printf(
				ids, ", %s",
				g_array_index(fork->dimensions, struct dimension_start, i).id);
		say("%s: %s (%zu %s%s, tick %s%s)", label, fork->dir, fork->count, of,
		    text_plural(fork_whole(fork)->count, "entity", "entities"),
		    fork->meta.has_tick ? tick : "unknown", ids->str);
		return;
	}
	say("%s: %s (%zu %srecords, hash %s, tick %s, %s)", label, fork->dir, fork->count, of,
	    fork->order_hash, fork->meta.has_tick ? tick : "unknown", fork_dimension(fork));
}

void report_entity_heading(const struct fork *fork, uint32_t index)
{
	if (fork->dimensions)
		say("  %s  %s  in %s", FORK_UUID(fork, index), fork_type(fork, index),
		    text_short_id(fork_record_dimension(fork, index)));
	else
		say("  %s  %s  index %u", FORK_UUID(fork, index), fork_type(fork, index),
		    fork_whole_index(fork, index));
}

void report_caveat(const char *label, const struct fork *fork)
{
	g_autofree char *caveat = fork_caveat(fork);

	if (caveat)
		say("note: %s comes from a save: %s", label, caveat);
}

void report_issues(const struct fork *fork)
{
	size_t most = output_is_terminal() ? ISSUE_FLOOD : SIZE_MAX;
	size_t seen[ISSUE_CODE_COUNT] = {0};

	for (size_t i = 0; i < fork->issue_count && !output_failed(); i++)
		if (seen[fork->issues[i].code]++ < most) {
			g_autofree char *text = issue_describe(&fork->issues[i]);

			say("  %s", text);
		}
	for (int code = 0; code < ISSUE_CODE_COUNT; code++)
		if (seen[code] > most)
			say("  [%s] and %zu more (a pipe or --json gets them all)",
			    issue_name(code), seen[code] - most);
}

void report_side_issues(const char *label, const struct fork *fork)
{
	if (fork->issue_count) {
		say("%s validation: %zu error(s)", label, fork->issue_count);
		report_issues(fork);
	}
}

/* Returns "-" past the end, and "?" for a record that has none. */
static const char *shown_uuid(const struct fork *fork, size_t index, struct uuid_text *buffer)
{
	const char *uuid = index < fork->count ? fork_uuid(fork, index, buffer) : "-";

	return *uuid ? uuid : "?";
}

static void report_order_by_index(const struct comparison *comparison)
{
	const struct fork *a = comparison->a, *b = comparison->b;
	uint32_t at = comparison->first_divergence;

	if (at == NO_INDEX)
		say("order: identical by type, %zu vs %zu entities", a->count, b->count);
	else
		say("order: first divergent index %u (A=%s, B=%s)", at,
		    at < a->count ? fork_type(a, at) : "-", at < b->count ? fork_type(b, at) : "-");
	say("orderHash: not compared");
}

void report_order(const struct comparison *comparison)
{
	const struct fork *a = comparison->a, *b = comparison->b;
	uint32_t at = comparison->first_divergence;
	struct uuid_text in_a, in_b;

	if (comparison->options.unordered) {
		say("order: not compared, since a save keeps no tick order");
		return;
	}
	if (comparison->options.match_index) {
		report_order_by_index(comparison);
		return;
	}
	if (at == NO_INDEX) {
		say("order: identical, %zu vs %zu entities", a->count, b->count);
	} else {
		say("order: first divergent index %u (A=%s, B=%s)", at, shown_uuid(a, at, &in_a),
		    shown_uuid(b, at, &in_b));
		say("order: common prefix %u of %zu", at, MAX(a->count, b->count));
	}
	/* The hash is of uuids, which partners then need not share. */
	if (comparison->options.match_nearest)
		say("orderHash: not compared");
	else
		say("orderHash: %s", report_match(strcmp(a->order_hash, b->order_hash) == 0));
}

void report_count_row(struct columns *table, struct count_row row)
{
	columns_add(table, "%s", row.type);
	columns_add(table, "%zu", row.a);
	columns_add(table, "%zu", row.b);
	columns_add(table, "%" PRId64, (int64_t)row.b - (int64_t)row.a);
}

void report_counts(const struct comparison *comparison, const char *head_a, const char *head_b)
{
	g_autoptr(columns_t) table = columns_new("lrrr");
	g_autofree char *others = NULL;
	size_t same_types = 0, same = 0;

	if (!comparison->same_counts)
		columns_add_each(table, "type", head_a, head_b, "delta", NULL);
	for (size_t i = 0; i < comparison->count_rows; i++) {
		struct count_row row = comparison->counts[i];

		if (row.a != row.b) {
			report_count_row(table, row);
		} else {
			same_types++;
			same += row.a;
		}
	}
	others = g_strdup_printf("%zu other %s", same_types,
				 text_plural(same_types, "type", "types"));
	if (same_types && !comparison->same_counts)
		report_count_row(table, (struct count_row){others, same, same});
	report_count_row(table,
			 (struct count_row){"total", comparison->a->count, comparison->b->count});
	columns_print(table);
}

void report_finish_table(const struct columns *table, size_t count, size_t top)
{
	size_t hidden = count - report_rows(count, top);

	columns_print(table);
	if (hidden)
		say("  and %zu more", hidden);
	say_blank();
}

/*
 * A table whose rows begin with add_entity. `alignments` has the columns uuid, dimension and type
 * first; the dimension is left out unless the fork is one of two saves.
 */
static struct columns *new_entity_table(const struct fork *fork, const char *alignments)
{
	struct columns *table = columns_new(fork->dimensions ? alignments : alignments + 1);

	columns_add(table, "uuid");
	if (fork->dimensions)
		columns_add(table, "dimension");
	return table;
}

static void add_entity(struct columns *table, const struct fork *fork, size_t index)
{
	struct uuid_text buffer;

	columns_add(table, "%s", shown_uuid(fork, index, &buffer));
	if (fork->dimensions)
		columns_add(table, "%s", text_short_id(fork_record_dimension(fork, index)));
	columns_add(table, "%s", fork_type(fork, index));
}

/* Where to find an entity: a save's by its block, and a fork's by its place in the order. */
static void add_location(struct columns *table, const struct fork *fork, size_t index)
{
	g_autofree char *block = coordinate_place(fork->records[index].pos, 0);

	if (fork->dimensions)
		columns_add(table, "%s", block);
	else
		columns_add(table, "%u", fork_whole_index(fork, index));
}

void report_changed_dimension(const struct comparison *comparison, const GArray *indexes,
			      size_t top)
{
	g_autoptr(columns_t) table = new_entity_table(comparison->a, "llllr");
	size_t count = indexes->len;

	if (!count)
		return;
	say("changed dimension: %zu %s", count, text_plural(count, "entity", "entities"));
	columns_add_each(table, "type", "in B", "at", NULL);
	for (size_t i = 0; i < report_rows(count, top); i++) {
		uint32_t index = g_array_index(indexes, uint32_t, i);
		uint32_t partner = comparison->in_b[index];

		add_entity(table, comparison->a, index);
		columns_add(table, "%s",
			    text_short_id(fork_record_dimension(comparison->b, partner)));
		add_location(table, comparison->b, partner);
	}
	report_finish_table(table, count, top);
}

static void report_only_in(const char *label, const struct fork *fork, const uint32_t *partners,
			   size_t count, size_t top)
{
	g_autoptr(columns_t) table = new_entity_table(fork, "lllr");

	if (!count)
		return;
	say("only in %s: %zu %s", label, count, text_plural(count, "entity", "entities"));
	columns_add_each(table, "type", fork->dimensions ? "at" : "index", NULL);
	for (size_t i = 0, left = report_rows(count, top); left; i++)
		if (partners[i] == NO_INDEX) {
			add_entity(table, fork, i);
			add_location(table, fork, i);
			left--;
		}
	report_finish_table(table, count, top);
}

static void report_retyped(const struct comparison *comparison, size_t top)
{
	g_autoptr(columns_t) table = new_entity_table(comparison->a, "llll");
	size_t count = comparison->retyped_count;

	if (!count)
		return;
	say("retyped: %zu %s", count, text_plural(count, "entity", "entities"));
	columns_add_each(table, "type in A", "type in B", NULL);
	for (size_t i = 0; i < report_rows(count, top); i++) {
		uint32_t index = comparison->retyped[i];

		add_entity(table, comparison->a, index);
		columns_add(table, "%s", fork_type(comparison->b, comparison->in_b[index]));
	}
	report_finish_table(table, count, top);
}

static void report_reordered(const struct comparison *comparison, size_t top)
{
	g_autoptr(columns_t) table = new_entity_table(comparison->a, "lllrr");
	size_t count = comparison->reordered_count;

	if (!count)
		return;
	say("reordered: %zu %s", count, text_plural(count, "entity", "entities"));
	columns_add_each(table, "type", "index in A", "index in B", NULL);
	for (size_t i = 0, left = report_rows(count, top); left; i++)
		if (comparison->marks[i] & MARK_REORDERED) {
			add_entity(table, comparison->a, i);
			columns_add(table, "%u", fork_whole_index(comparison->a, i));
			columns_add(table, "%u",
				    fork_whole_index(comparison->b, comparison->in_b[i]));
			left--;
		}
	report_finish_table(table, count, top);
}

void report_membership(const struct comparison *comparison, size_t top)
{
	report_reordered(comparison, top);
	report_only_in("A", comparison->a, comparison->in_b, comparison->only_in_a, top);
	report_only_in("B", comparison->b, comparison->in_a, comparison->only_in_b, top);
	report_retyped(comparison, top);
}

static void find_change(const struct comparison *comparison, const struct delta *delta,
			enum record_flag which, double change[3])
{
	const double *a = record_vector(&comparison->a->records[delta->a], which);
	const double *b = record_vector(&comparison->b->records[delta->b], which);

	/* The change is never -0, which would read as a change. */
	for (int axis = 0; axis < 3; axis++)
		change[axis] = a[axis] == b[axis] ? 0 : b[axis] - a[axis];
}

static void report_vectors(const char *name, const struct comparison *comparison,
			   const struct deltas *deltas, enum record_flag which, size_t top)
{
	g_autoptr(columns_t) table = new_entity_table(comparison->a, "lllrrrr");
	const char *entities = text_plural(deltas->compared, "entity", "entities");

	if (!deltas->compared) {
		say("%s: %s", name, deltas->ignored ? "ignored" : "nothing to compare");
		return;
	}
	if (!deltas->count) {
		say("%s: no difference in %zu %s", name, deltas->compared, entities);
		return;
	}
	say("%s: differs for %zu of %zu %s", name, deltas->count, deltas->compared, entities);
	columns_add_each(table, "type", "delta", "dx", "dy", "dz", NULL);
	for (size_t i = 0; i < report_rows(deltas->count, top); i++) {
		double change[3];

		find_change(comparison, &deltas->items[i], which, change);
		add_entity(table, comparison->a, deltas->items[i].a);
		columns_add(table, "%s", number_brief(deltas->items[i].size).text);
		for (int axis = 0; axis < 3; axis++)
			columns_add(table, "%s", number_brief(change[axis]).text);
	}
	report_finish_table(table, deltas->count, top);
}

static char *describe_riding(const struct fork *fork, uint32_t index, enum riding_role role)
{
	GString *text = g_string_new(NULL);
	const char *uuid;
	uint32_t record;

	for (size_t nth = 0; (uuid = riding_get(fork, index, role, nth, &record)); nth++)
		g_string_append_printf(text, "%s%s (%s)", nth ? ", " : "", uuid,
				       record == NO_INDEX ? "a player, or not recorded"
							  : fork_type(fork, record));
	if (!text->len)
		g_string_append(text, "(none)");
	return g_string_free(text, FALSE);
}

static void report_riding_of(const struct comparison *comparison, uint32_t index)
{
	report_entity_heading(comparison->a, index);
	for (enum riding_role role = 0; role < RIDING_ROLE_COUNT; role++)
		if (riding_differs(comparison, index, role)) {
			g_autofree char *a = describe_riding(comparison->a, index, role);
			g_autofree char *b =
				describe_riding(comparison->b, comparison->in_b[index], role);

			say("    %s: %s -> %s", riding_role_name(role), a, b);
		}
}

static void report_riding(const struct comparison *comparison, size_t top)
{
	size_t count = comparison->riding_count, shown = report_rows(count, top);

	if (!count)
		return;
	say("riding: differs for %zu %s", count, text_plural(count, "entity", "entities"));
	for (size_t i = 0, left = shown; left; i++)
		if (comparison->marks[i] & MARK_RIDING) {
			report_riding_of(comparison, i);
			left--;
		}
	if (shown < count)
		say("  and %zu more", count - shown);
	say_blank();
}

void report_deltas(const struct comparison *comparison, size_t top)
{
	report_vectors("position", comparison, &comparison->position, RECORD_HAS_POS, top);
	report_vectors("velocity", comparison, &comparison->velocity, RECORD_HAS_VEL, top);
	report_riding(comparison, top);
}

void report_options(const struct compare_options *options)
{
	if (options->match_index)
		say("paired: by index, leaving uuids out");
	if (options->match_nearest)
		say("paired: by uuid, and the rest by type and nearest place");
	if (options->tolerance > 0)
		say("tolerance: %s", number_brief(options->tolerance).text);
	for (char **path = options->ignore; path && *path; path++)
		say("ignored: %s", *path);
}
