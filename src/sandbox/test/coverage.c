#include "sandbox/test/coverage.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <string.h>

#include "base/text.h"
#include "input/protect.h"
#include "sandbox/command/observer.h"
#include "sandbox/datapack/resources.h"

struct counts {
	const char *id;
	_Atomic uint64_t calls;
	size_t count;
	struct {
		unsigned number;
		_Atomic uint64_t runs;
	} lines[];
};

struct coverage {
	GMutex lock;
	GHashTable *files; /* an absolute path -> struct counts */
};

struct counter {
	struct observer observer;
	struct coverage *coverage;
	GHashTable *known; /* struct function_text -> struct counts, to be read with no lock */
};

struct coverage *coverage_new(void)
{
	struct coverage *coverage = g_new0(struct coverage, 1);

	g_mutex_init(&coverage->lock);
	coverage->files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
	return coverage;
}

void coverage_free(struct coverage *coverage)
{
	g_hash_table_unref(coverage->files);
	g_mutex_clear(&coverage->lock);
	g_free(coverage);
}

static struct counts *counts_of(struct coverage *coverage, const struct function_text *function)
{
	g_autofree char *path = g_canonicalize_filename(function->path, NULL);
	g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&coverage->lock);
	struct counts *counts = g_hash_table_lookup(coverage->files, path);

	if (counts)
		return counts;
	counts = g_malloc0(sizeof(*counts) + function->count * sizeof(counts->lines[0]));
	counts->id = function->id;
	counts->count = function->count;
	for (size_t i = 0; i < function->count; i++)
		counts->lines[i].number = function->lines[i].number;
	g_hash_table_insert(coverage->files, g_steal_pointer(&path), counts);
	return counts;
}

void coverage_add_packs(struct coverage *coverage, struct packs *packs)
{
	g_autoptr(GPtrArray) ids = resources_list(packs_resources(packs), RESOURCE_FUNCTION);

	for (guint i = 0; i < ids->len; i++) {
		const struct function_text *function = packs_function(packs, ids->pdata[i], NULL);

		if (function)
			counts_of(coverage, function);
	}
}

static void on_enter(struct observer *observer, const struct function_text *function)
{
	struct counter *counter = (struct counter *)observer;
	struct counts *counts = g_hash_table_lookup(counter->known, function);

	if (!counts) {
		counts = counts_of(counter->coverage, function);
		g_hash_table_insert(counter->known, (void *)function, counts);
	}
	counts->calls++;
}

static void on_begin(struct observer *observer, const struct running_line *line)
{
	struct counter *counter = (struct counter *)observer;
	struct counts *counts = g_hash_table_lookup(counter->known, line->function);

	/* The file may have been edited since another sandbox read it. */
	if (counts && line->index < counts->count)
		counts->lines[line->index].runs++;
}

static void counter_free(void *data)
{
	struct counter *counter = data;

	g_hash_table_unref(counter->known);
	g_free(counter);
}

void coverage_start(struct coverage *coverage, struct sandbox *sandbox)
{
	struct counter counter = {
		.observer = {.enter = on_enter, .begin = on_begin, .free = counter_free},
		.coverage = coverage,
		.known = g_hash_table_new(NULL, NULL),
	};

	observer_add(sandbox, g_memdup2(&counter, sizeof(counter)));
}

static GPtrArray *sorted_paths(const struct coverage *coverage)
{
	GPtrArray *paths = g_ptr_array_new();
	GHashTableIter files;
	void *path;

	g_hash_table_iter_init(&files, coverage->files);
	while (g_hash_table_iter_next(&files, &path, NULL))
		g_ptr_array_add(paths, path);
	g_ptr_array_sort(paths, text_compare);
	return paths;
}

static bool matches_any(const GPtrArray *patterns, const char *id)
{
	for (guint i = 0; patterns && i < patterns->len; i++)
		if (g_pattern_match_simple(patterns->pdata[i], id))
			return true;
	return false;
}

static void add_to_totals(struct coverage_totals *totals, const struct counts *counts)
{
	totals->functions++;
	totals->functions_run += counts->calls > 0;
	totals->lines += counts->count;
	if (!counts->calls && !*totals->first_missed)
		g_strlcpy(totals->first_missed, counts->id, sizeof(totals->first_missed));
	for (size_t i = 0; i < counts->count; i++)
		if (counts->lines[i].runs)
			totals->lines_run++;
		else if (!*totals->first_missed)
			g_snprintf(totals->first_missed, sizeof(totals->first_missed), "%s line %u",
				   counts->id, counts->lines[i].number);
}

struct coverage_totals coverage_sum(const struct coverage *coverage, const GPtrArray *include,
				    const GPtrArray *exclude)
{
	g_autoptr(GPtrArray) paths = sorted_paths(coverage);
	struct coverage_totals totals = {0};

	for (guint i = 0; i < paths->len; i++) {
		const struct counts *counts = g_hash_table_lookup(coverage->files, paths->pdata[i]);

		if ((!include || !include->len || matches_any(include, counts->id)) &&
		    !matches_any(exclude, counts->id))
			add_to_totals(&totals, counts);
	}
	return totals;
}

static void append_record(GString *out, const char *path, const struct counts *counts)
{
	/* A line break in a folder's name would end the field. */
	g_autofree char *one_line = g_strdelimit(g_strdup(path), "\r\n", '?');
	struct coverage_totals totals = {0};

	add_to_totals(&totals, counts);
	g_string_append_printf(out, "TN:\nSF:%s\nFN:%u,%s\nFNDA:%" PRIu64 ",%s\nFNF:1\nFNH:%zu\n",
			       one_line, counts->count ? counts->lines[0].number : 1, counts->id,
			       (uint64_t)counts->calls, counts->id, totals.functions_run);
	for (size_t i = 0; i < counts->count; i++)
		g_string_append_printf(out, "DA:%u,%" PRIu64 "\n", counts->lines[i].number,
				       (uint64_t)counts->lines[i].runs);
	g_string_append_printf(out, "LF:%zu\nLH:%zu\nend_of_record\n", totals.lines,
			       totals.lines_run);
}

bool coverage_check_path(const char *path, const char *const *inputs, GError **error)
{
	return protect_check_report(path, inputs, "TN:", error);
}

bool coverage_write(const struct coverage *coverage, const char *path, GError **error)
{
	g_autoptr(GPtrArray) paths = sorted_paths(coverage);
	g_autoptr(GString) out = g_string_new(NULL);
	g_autofree char *dir = g_path_get_dirname(path);

	for (guint i = 0; i < paths->len; i++)
		append_record(out, paths->pdata[i],
			      g_hash_table_lookup(coverage->files, paths->pdata[i]));
	if (g_mkdir_with_parents(dir, 0777) != 0)
		return fail_errno(error, dir);
	return g_file_set_contents(path, out->str, (gssize)out->len, error);
}
