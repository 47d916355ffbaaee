#include "sandbox/test/assert/cache.h"

struct assertion_cache {
	GHashTable *by_name; /* of struct cached */
};

static void cached_free(void *data)
{
	struct cached *cached = data;

	item_index_free(cached->index);
	nbt_free(cached->nbt);
	g_free(cached);
}

struct assertion_cache *assertion_cache_new(void)
{
	struct assertion_cache *cache = g_new(struct assertion_cache, 1);

	cache->by_name = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, cached_free);
	return cache;
}

void assertion_cache_free(struct assertion_cache *cache)
{
	if (cache)
		g_hash_table_unref(cache->by_name);
	g_free(cache);
}

const struct cached *assertion_cache_find(const struct assertion_cache *cache, const char *name)
{
	return g_hash_table_lookup(cache->by_name, name);
}

const struct cached *assertion_cache_add(struct assertion_cache *cache, const char *name,
					 struct nbt *nbt)
{
	struct cached *cached = g_new(struct cached, 1);

	*cached = (struct cached){.nbt = nbt, .index = item_index_new(nbt)};
	g_hash_table_insert(cache->by_name, (void *)name, cached);
	return cached;
}

void assertion_cache_empty(struct assertion_cache *cache)
{
	g_hash_table_remove_all(cache->by_name);
}
