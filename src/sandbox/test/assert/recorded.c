/* Assertions on what was recorded while the steps ran: commands, changes and coverage. */
#include "sandbox/test/assert/family.h"
#include "sandbox/test/snapshot.h"

static const char *const change_kinds[] = {"added", "removed", "changed", NULL};

static const struct shape shown_shape = {
	.rules = RULES({.key = "outputContains|output", .op = OP_CONTAINS, .field = "text"},
		       {.key = "outputTarget|target", .op = OP_HAS, .field = "targets"}),
};

static const struct shape command_change_shape = {
	.rules = RULES(
		{.key = "diffPath", .field = "path"},
		{.key = "diffKind", .kind = AS_CHOICE, .choices = change_kinds, .field = "kind"},
		{.key = "diffContains", .op = OP_CONTAINS, .field = "text"}),
};

static const struct shape trace_shape = {
	.rules =
		RULES({.key = "command"}, {.key = "root"},
		      {.key = "contains", .op = OP_CONTAINS, .field = "command"},
		      {.key = "function", .kind = AS_ID, .op = OP_HAS, .field = "functions"},
		      {.key = "fileContains", .op = OP_CONTAINS, .field = "file"},
		      {.key = "success", .kind = AS_BOOL}, {.key = "outputs", .kind = AS_COUNT},
		      {.key = "shown", .op = OP_SOME, .shape = &shown_shape, .flat = true},
		      {.key = "hasDiff", .kind = AS_BOOL},
		      {.key = "diffs", .op = OP_SOME, .shape = &command_change_shape, .flat = true},
		      RULE_COUNT),
};

static struct nbt *build_trace(struct lookup *lookup)
{
	return lookup_logged(lookup, command_log_entries);
}

static struct nbt *get_trace(struct lookup *lookup)
{
	lookup->cached = lookup_cached(lookup, "trace", build_trace);
	return NULL;
}

static const struct shape change_shape = {
	.rules = RULES({.key = "path"}, {.key = "pathContains", .op = OP_CONTAINS, .field = "path"},
		       {.key = "kind", .kind = AS_CHOICE, .choices = change_kinds},
		       {.key = "before", .kind = AS_ANY}, {.key = "after", .kind = AS_ANY},
		       {.key = "contains", .op = OP_CONTAINS, .field = "text"}, RULE_COUNT),
};

static struct nbt *build_state(struct lookup *lookup)
{
	return snapshot_state(lookup->scope->sandbox);
}

static struct nbt *build_changes(struct lookup *lookup)
{
	const struct nbt *before = lookup->scope->recording.first_state;

	if (before)
		return snapshot_diff(before, lookup_cached(lookup, "state", build_state)->nbt);
	lookup_unrecorded(lookup, NULL, "the state before the steps");
	return NULL;
}

static struct nbt *get_changes(struct lookup *lookup)
{
	const char *path = fields_string(lookup->fields, "path", NULL);
	g_auto(GStrv) keys = path ? g_strsplit(path, "/", 3) : NULL;
	const struct nbt *after = lookup_cached(lookup, "state", build_state)->nbt;

	/* A mistyped path would never have changed. */
	if (path && *path != '/')
		fields_fail(lookup->fields, "path",
			    "expected a JSON pointer, such as /scores/coins");
	else if (path && !nbt_get(after, keys[1]))
		fields_fail(lookup->fields, "path", "a world's state has no key '%s'", keys[1]);
	lookup->cached = lookup_cached(lookup, "changes", build_changes);
	return NULL;
}

static const struct shape coverage_shape = {
	.rules = RULES({.key = "minimumLine", .kind = AS_NUMBER, .op = OP_MIN},
		       {.key = "minimumFunction", .kind = AS_NUMBER, .op = OP_MIN}),
};

static GPtrArray *read_patterns(struct fields *fields, const char *key)
{
	struct fields list = fields_any(fields, key);
	GPtrArray *patterns = g_ptr_array_new();

	for (struct fields item = {0}; fields_next_item(&list, &item);)
		g_ptr_array_add(patterns, (char *)fields_string(&item, NULL, ""));
	return patterns;
}

static void put_percentage(struct lookup *lookup, struct nbt *nbt, const char *key, size_t part,
			   size_t whole)
{
	double minimum = fields_number(lookup->fields, key, 0);

	if (minimum < 0 || minimum > 100)
		fields_fail(lookup->fields, key, "expected a percentage from 0 to 100");
	put_real(nbt, key, whole ? 100.0 * (double)part / (double)whole : 100);
}

static struct nbt *get_coverage(struct lookup *lookup)
{
	const struct coverage *coverage = lookup->scope->recording.coverage;
	g_autoptr(GPtrArray) include = read_patterns(lookup->fields, "include");
	g_autoptr(GPtrArray) exclude = read_patterns(lookup->fields, "exclude");
	struct coverage_totals totals;
	struct nbt *nbt;

	if (!coverage) {
		lookup_unrecorded(lookup, NULL, "the lines that ran");
		return NULL;
	}
	totals = coverage_sum(coverage, include, exclude);
	if (!totals.functions)
		fields_fail(lookup->fields, NULL, "it covers no function of the packs");
	lookup->label = g_strdup_printf("%zu of %zu lines and %zu of %zu functions ran (not %s)",
					totals.lines_run, totals.lines, totals.functions_run,
					totals.functions, totals.first_missed);
	nbt = nbt_new(NBT_COMPOUND);
	put_percentage(lookup, nbt, "minimumLine", totals.lines_run, totals.lines);
	put_percentage(lookup, nbt, "minimumFunction", totals.functions_run, totals.functions);
	return nbt;
}

const struct family recorded_families[] = {
	{.name = "trace", .get = get_trace, .shape = &trace_shape, .of_list = true},
	{.name = "snapshotDiff", .get = get_changes, .shape = &change_shape, .of_list = true},
	{.name = "coverage", .get = get_coverage, .shape = &coverage_shape},
	{0},
};
