/*
 * Workers parse ranges into batches, in any order. Whoever finds the next batch in file order
 * ready merges and frees it while the others parse on, so few batches are alive at once.
 */
#include "fork/load.h"

#include <inttypes.h>
#include <pthread.h>

#include "fork/order.h"
#include "fork/order_hash.h"

struct loader {
	const struct file *source;
	struct task *task;
	size_t range_count;
	struct range_reader *readers; /* one a worker */

	pthread_mutex_t lock;
	GHashTable *parsed; /* the batches that wait their turn, by range */
	size_t next;	    /* the range being merged, or waited for */

	/* These belong to the one worker that holds the batch of range `next`. */
	struct table *table;
	struct order_hash *hash;
	GArray *misplaced;
	bool counted;
};

static bool too_many_records(const struct loader *loader, GError **error)
{
	return fail(error, ERROR_LIMIT, "%s: more than the limit of 20 million records",
		    loader->source->path);
}

static bool count_records(const struct loader *loader, struct range_reader *reader, GError **error)
{
	size_t count = 0;
	struct span line;

	for (size_t range = 0; range < loader->range_count; range++) {
		if (!task_continues(loader->task, error) ||
		    !source_read_range(loader->source, range, reader, error))
			return false;
		while (range_next_line(reader, &line))
			count++;
		if (count > FORK_RECORD_LIMIT)
			return too_many_records(loader, error);
	}
	return true;
}

/* Counting is far quicker than parsing, so a file that is heading past the limit is counted. */
static bool within_limits(struct loader *loader, struct range_reader *reader, GError **error)
{
	uint64_t lines = loader->table->lines;

	if (lines >= UINT32_MAX || loader->table->count > FORK_RECORD_LIMIT)
		return too_many_records(loader, error);
	if (loader->counted ||
	    lines * loader->range_count / (loader->next + 1) <= FORK_RECORD_LIMIT)
		return true;
	loader->counted = true;
	return count_records(loader, reader, error);
}

/* A guess from the first batch, on the high side, but never so high that a wrong one costs much. */
static size_t likely_records(const struct loader *loader, const struct batch *first)
{
	size_t count = first->table.count;

	return MIN(count + (loader->range_count - 1) * (count + count / 4), 1 << 20);
}

static bool merge(struct loader *loader, const struct batch *batch, struct range_reader *reader,
		  GError **error)
{
	order_collect(loader->misplaced, batch, loader->table->count);
	if (loader->next == 0)
		table_reserve(loader->table, likely_records(loader, batch));
	table_append(loader->table, &batch->table);
	if (batch->too_long)
		return fail(error, ERROR_LIMIT,
			    "%s: line %" PRIu64 ": longer than the limit of 16 MiB",
			    loader->source->path, loader->table->lines);
	if (batch->table.count)
		order_hash_add(loader->hash, batch->uuids->str, batch->uuids->len);
	return within_limits(loader, reader, error);
}

/* The caller holds the lock. It gets NULL if the batch is unparsed, or another worker has it. */
static struct batch *take_next(struct loader *loader)
{
	gpointer batch = NULL;

	g_hash_table_steal_extended(loader->parsed, GSIZE_TO_POINTER(loader->next), NULL, &batch);
	return batch;
}

static bool submit_batch(struct loader *loader, size_t range, struct batch *batch,
			 struct range_reader *reader, GError **error)
{
	bool ok = true;

	pthread_mutex_lock(&loader->lock);
	g_hash_table_insert(loader->parsed, GSIZE_TO_POINTER(range), batch);
	while (ok && (batch = take_next(loader))) {
		pthread_mutex_unlock(&loader->lock);
		ok = merge(loader, batch, reader, error);
		batch_free(batch);
		pthread_mutex_lock(&loader->lock);
		loader->next += ok;
	}
	pthread_mutex_unlock(&loader->lock);
	return ok;
}

static bool load_range(size_t range, unsigned worker, void *data, GError **error)
{
	struct loader *loader = data;
	uint64_t rest = loader->source->status.st_size - (uint64_t)range * SOURCE_RANGE_SIZE;
	/* On the stack, so that workers do not write to one cache line at every line. */
	struct range_reader reader = loader->readers[worker];
	bool ok = source_read_range(loader->source, range, &reader, error) &&
		  submit_batch(loader, range, batch_parse(&reader), &reader, error);

	loader->readers[worker] = reader;
	task_advance(loader->task, MIN(rest, SOURCE_RANGE_SIZE));
	return ok;
}

bool load_entities(const struct file *source, struct table *table,
		   char order_hash[FORK_HASH_LENGTH + 1], struct task *task, GError **error)
{
	unsigned workers = task_workers();
	struct loader loader = {
		.source = source,
		.task = task,
		.range_count = source_range_count(source),
		.readers = g_new0(struct range_reader, workers),
		.lock = PTHREAD_MUTEX_INITIALIZER,
		.parsed = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)batch_free),
		.table = table,
		.hash = order_hash_new(),
		.misplaced = g_array_new(FALSE, FALSE, sizeof(struct misplaced_record)),
	};
	bool ok;

	task_begin(task, source->status.st_size);
	ok = task_parallel(task, loader.range_count, load_range, &loader, error) &&
	     task_continues(task, error);
	if (ok) {
		order_hash_finish(loader.hash, order_hash);
		order_check(table, loader.misplaced);
		table_finish(table);
	}
	for (unsigned i = 0; i < workers; i++)
		g_free(loader.readers[i].buffer);
	g_free(loader.readers);
	pthread_mutex_destroy(&loader.lock);
	g_hash_table_unref(loader.parsed);
	order_hash_free(loader.hash);
	g_array_unref(loader.misplaced);
	return ok;
}
