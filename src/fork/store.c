#include "fork/store.h"

struct fork_store *store_new(void)
{
	struct fork_store *store = g_new0(struct fork_store, 1);

	store->entities.fd = -1;
	table_init(&store->table);
	return store;
}

void store_free(struct fork_store *store)
{
	table_clear(&store->table);
	file_close(&store->entities);
	g_free(store->index.slots);
	g_free(store->meta_path);
	g_clear_pointer(&store->copy, temp_folder_free);
	g_free(store);
}

void store_publish(struct fork *fork)
{
	const struct table *table = &fork->store->table;

	fork->records = table->records;
	fork->count = table->count;
	fork->types = (void *)table->types->data;
	fork->type_count = table->types->len;
	fork->issues = (void *)table->issues->data;
	fork->issue_count = table->issues->len;
}

const struct file *store_file(const struct fork *fork)
{
	return &fork_whole(fork)->store->entities;
}
