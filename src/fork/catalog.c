#include "fork/catalog.h"

#include <dirent.h>
#include <string.h>
#include <sys/stat.h>

#include "base/json.h"

/* From this size a fork shows its own progress, and its load can be cancelled midway. */
#define LARGE_FORK_BYTES (32 << 20)

struct place {
	char *dir, *name;
	unsigned depth;
};

struct walk {
	GQueue folders, links; /* of struct place; links go last, so real names win */
	GHashTable *seen;      /* "device:inode" */
	GPtrArray *entries;
};

static bool stat_in(const char *dir, const char *name, struct stat *status)
{
	g_autofree char *path = g_build_filename(dir, name, NULL);

	return stat(path, status) == 0;
}

static bool stat_fork(const char *dir, struct stat *status)
{
	return stat_in(dir, FORK_ENTITIES_FILE, status) || stat_in(dir, FORK_META_FILE, status);
}

bool fork_is_fork(const char *path)
{
	g_autofree char *dir = fork_locate(path);

	return stat_fork(dir, &(struct stat){0});
}

/* Many programs write a meta.json, so one that stands alone has to look like a fork's. */
static bool looks_like_a_fork(const char *dir)
{
	g_autofree char *path = g_build_filename(dir, FORK_META_FILE, NULL);
	g_autoptr(json_object) meta = NULL;

	if (stat_in(dir, FORK_ENTITIES_FILE, &(struct stat){0}))
		return true;
	if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
		meta = json_file_read(path, NULL);
	return json_get_string(meta, "orderHash") != NULL;
}

void catalog_entry_free(void *entry)
{
	struct catalog_entry *self = entry;

	g_free(self->dir);
	g_free(self->name);
	g_free(self->problem);
	g_free(self);
}

static void place_free(void *data)
{
	struct place *place = data;

	g_free(place->dir);
	g_free(place->name);
	g_free(place);
}

static void queue_child(struct walk *walk, const struct place *parent, const char *name, bool link)
{
	struct place *child = g_new(struct place, 1);

	*child = (struct place){.dir = g_build_filename(parent->dir, name, NULL),
				.name = g_build_filename(parent->name, name, NULL),
				.depth = parent->depth + 1};
	g_queue_push_tail(link ? &walk->links : &walk->folders, child);
}

static void add_entry(struct walk *walk, const struct place *place)
{
	struct catalog_entry *entry = g_new0(struct catalog_entry, 1);
	g_autofree char *full = g_canonicalize_filename(place->dir, NULL);

	entry->dir = g_strdup(place->dir);
	entry->name = place->depth ? g_strdup(place->name) : g_path_get_basename(full);
	g_ptr_array_add(walk->entries, entry);
}

static bool is_first_visit(struct walk *walk, DIR *dir)
{
	struct stat status;

	return fstat(dirfd(dir), &status) == 0 &&
	       g_hash_table_add(walk->seen, g_strdup_printf("%ju:%ju", (uintmax_t)status.st_dev,
							    (uintmax_t)status.st_ino));
}

static bool visit(struct walk *walk, const struct place *place, GError **error)
{
	DIR *dir = opendir(place->dir);
	const struct dirent *child;

	if (!dir)
		return place->depth > 0 || fail_errno(error, place->dir);
	if (is_first_visit(walk, dir)) {
		bool is_fork = looks_like_a_fork(place->dir);

		if (is_fork)
			add_entry(walk, place);
		while (place->depth < CATALOG_DEPTH_LIMIT && (child = readdir(dir)))
			if (child->d_type != DT_REG && child->d_name[0] != '.' &&
			    !(is_fork && g_str_equal(child->d_name, "world")))
				queue_child(walk, place, child->d_name, child->d_type == DT_LNK);
	}
	closedir(dir);
	return true;
}

static bool find_forks(const char *folder, GPtrArray *entries, struct task *task, GError **error)
{
	g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	struct walk walk = {.seen = seen, .entries = entries};
	struct place *place = g_new(struct place, 1);
	bool ok;

	*place = (struct place){.dir = g_strdup(folder), .name = g_strdup("")};
	do {
		ok = task_continues(task, error) && visit(&walk, place, error);
		place_free(place);
	} while (ok && (place = g_queue_pop_head(&walk.folders) ?: g_queue_pop_head(&walk.links)));
	g_queue_clear_full(&walk.folders, place_free);
	g_queue_clear_full(&walk.links, place_free);
	return ok;
}

static void read_entry(struct catalog_entry *entry, struct task *task)
{
	struct stat status = {0};
	g_autoptr(GError) error = NULL;
	g_autoptr(fork_t) fork = NULL;

	stat_fork(entry->dir, &status);
	entry->created_at = status.st_mtim.tv_sec * 1000 + status.st_mtim.tv_nsec / 1000000;
	fork = fork_load(entry->dir, status.st_size >= LARGE_FORK_BYTES ? task : NULL, &error);
	if (!fork) {
		entry->problem = g_strdup(error->message);
		return;
	}
	memcpy(entry->order_hash, fork->order_hash, sizeof(entry->order_hash));
	entry->count = fork->count;
	entry->issue_count = fork->issue_count;
	entry->has_tick = fork->meta.has_tick;
	entry->tick = fork->meta.tick;
	if (fork->meta.created_at)
		entry->created_at = fork->meta.created_at;
}

static int newest_first(const void *first, const void *second)
{
	const struct catalog_entry *a = *(void *const *)first, *b = *(void *const *)second;

	if (a->created_at != b->created_at)
		return a->created_at > b->created_at ? -1 : 1;
	return strcmp(a->name, b->name);
}

/* Arrays of the entries that share an order, in the order of their first entries. */
static GPtrArray *gather_runs(const GPtrArray *entries)
{
	g_autoptr(GHashTable) by_hash = g_hash_table_new(g_str_hash, g_str_equal);
	GPtrArray *sets = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);

	for (guint i = 0; i < entries->len; i++) {
		struct catalog_entry *entry = entries->pdata[i];
		bool valid = !entry->problem && !entry->issue_count && entry->order_hash[0];
		GPtrArray *runs = valid ? g_hash_table_lookup(by_hash, entry->order_hash) : NULL;

		if (!runs) {
			runs = g_ptr_array_new();
			g_ptr_array_add(sets, runs);
		}
		if (valid)
			g_hash_table_insert(by_hash, entry->order_hash, runs);
		g_ptr_array_add(runs, entry);
	}
	return sets;
}

void catalog_arrange(GPtrArray *entries)
{
	g_autoptr(GPtrArray) sets = NULL;
	unsigned groups = 0, placed = 0;

	g_ptr_array_sort(entries, newest_first);
	sets = gather_runs(entries);
	for (guint i = 0; i < sets->len; i++) {
		const GPtrArray *runs = sets->pdata[i];
		unsigned group = runs->len > 1 ? ++groups : 0;

		for (guint run = 0; run < runs->len; run++) {
			struct catalog_entry *entry = runs->pdata[run];

			entry->group = group;
			entries->pdata[placed++] = entry;
		}
	}
}

GPtrArray *catalog_scan(const char *folder, struct task *task, GError **error)
{
	g_autoptr(GPtrArray) entries = g_ptr_array_new_with_free_func(catalog_entry_free);

	task_begin(task, 0);
	if (!find_forks(folder, entries, task, error))
		return NULL;
	for (guint i = 0; i < entries->len; i++) {
		read_entry(entries->pdata[i], task);
		task_begin(task, entries->len);
		task_advance(task, i + 1);
		if (!task_continues(task, error))
			return NULL;
	}
	catalog_arrange(entries);
	return g_steal_pointer(&entries);
}
