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
	bool in_save; /* so it may be a dimension's folder, which is not listed */
};

struct walk {
	GQueue folders, links; /* of struct place; links go last, so real names win */
	GHashTable *seen;      /* "device:inode" */
	GPtrArray *entries;
	enum catalog_runs runs;
	catalog_save_fn save_kind;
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
	g_free(self->level_name);
	g_free(self->version);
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
				.depth = parent->depth + 1,
				.in_save = parent->in_save};
	g_queue_push_tail(link ? &walk->links : &walk->folders, child);
}

static struct catalog_entry *add_entry(struct walk *walk, const struct place *place, bool is_run)
{
	struct catalog_entry *entry = g_new0(struct catalog_entry, 1);
	g_autofree char *full = g_canonicalize_filename(place->dir, NULL);

	entry->is_run = is_run;
	entry->dir = g_strdup(place->dir);
	entry->name = place->depth ? g_strdup(place->name) : g_path_get_basename(full);
	g_ptr_array_add(walk->entries, entry);
	return entry;
}

/* Lists the place if it is a save, and notes that for what lies under it. */
static void add_if_save(struct walk *walk, struct place *place)
{
	enum catalog_save kind;

	if (place->in_save || !walk->save_kind)
		return;
	kind = walk->save_kind(place->dir);
	if (kind == CATALOG_SAVE || kind == CATALOG_SERVER ||
	    (kind == CATALOG_SERVER_PART && !place->depth))
		add_entry(walk, place, false)->is_save = true;
	place->in_save = kind == CATALOG_SAVE || kind == CATALOG_SERVER_PART;
}

/* A file is worth a visit only where it may be a zipped save. */
static bool is_worth_a_visit(const struct walk *walk, const struct place *parent,
			     const struct dirent *child)
{
	return child->d_name[0] != '.' &&
	       (child->d_type != DT_REG || (walk->save_kind && !parent->in_save));
}

static bool is_first_visit(struct walk *walk, DIR *dir)
{
	struct stat status;

	return fstat(dirfd(dir), &status) == 0 &&
	       g_hash_table_add(walk->seen, g_strdup_printf("%ju:%ju", (uintmax_t)status.st_dev,
							    (uintmax_t)status.st_ino));
}

static bool holds_a_fork(const char *folder)
{
	g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
	const char *name;

	while (dir && (name = g_dir_read_name(dir))) {
		g_autofree char *child = g_build_filename(folder, name, NULL);

		if (*name != '.' && looks_like_a_fork(child))
			return true;
	}
	return false;
}

static bool counts_as_run(const struct walk *walk, const char *dir)
{
	if (walk->runs == CATALOG_NO_RUNS)
		return false;
	return (walk->runs == CATALOG_ALL_RUNS || stat_in(dir, "run.json", &(struct stat){0})) &&
	       holds_a_fork(dir);
}

static bool visit(struct walk *walk, struct place *place, GError **error)
{
	DIR *dir = opendir(place->dir);
	const struct dirent *child;

	if (!dir && !place->depth)
		return fail_errno(error, place->dir);
	if (!dir) {
		add_if_save(walk, place);
		return true;
	}
	if (is_first_visit(walk, dir)) {
		bool is_fork = looks_like_a_fork(place->dir);
		bool is_run = !is_fork && counts_as_run(walk, place->dir);
		bool descends = place->depth < CATALOG_DEPTH_LIMIT &&
				!(is_run && stat_in(place->dir, "run.json", &(struct stat){0}));

		if (is_run || (is_fork && (walk->runs != CATALOG_ALL_RUNS || !place->depth)))
			add_entry(walk, place, is_run);
		else if (!is_fork)
			add_if_save(walk, place);
		while (descends && (child = readdir(dir)))
			if (is_worth_a_visit(walk, place, child) &&
			    !(is_fork && g_str_equal(child->d_name, "world")))
				queue_child(walk, place, child->d_name, child->d_type == DT_LNK);
	}
	closedir(dir);
	return true;
}

GPtrArray *catalog_find(const char *folder, enum catalog_runs runs, catalog_save_fn save_kind,
			struct task *task, GError **error)
{
	g_autoptr(GPtrArray) entries = g_ptr_array_new_with_free_func(catalog_entry_free);
	g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	struct walk walk = {.seen = seen, .entries = entries, .runs = runs, .save_kind = save_kind};
	struct place *place = g_new(struct place, 1);
	bool ok;

	*place = (struct place){.dir = g_strdup(folder), .name = g_strdup("")};
	do {
		ok = task_continues(task, error) && visit(&walk, place, error);
		place_free(place);
	} while (ok && (place = g_queue_pop_head(&walk.folders) ?: g_queue_pop_head(&walk.links)));
	g_queue_clear_full(&walk.folders, place_free);
	g_queue_clear_full(&walk.links, place_free);
	return ok ? g_steal_pointer(&entries) : NULL;
}

void catalog_read(struct catalog_entry *entry, const char *dir, struct task *task)
{
	struct stat status = {0};
	g_autoptr(GError) error = NULL;
	g_autoptr(fork_t) fork = NULL;

	stat_fork(dir, &status);
	entry->created_at = status.st_mtim.tv_sec * 1000 + status.st_mtim.tv_nsec / 1000000;
	fork = fork_load(dir, status.st_size >= LARGE_FORK_BYTES ? task : NULL, &error);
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

/* Arrays of the entries that share a group, in the order of their first entries. */
static GPtrArray *gather_groups(const GPtrArray *entries)
{
	g_autoptr(GHashTable) by_group = g_hash_table_new(NULL, NULL);
	GPtrArray *sets = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);

	for (guint i = 0; i < entries->len; i++) {
		struct catalog_entry *entry = entries->pdata[i];
		GPtrArray *set = g_hash_table_lookup(by_group, GUINT_TO_POINTER(entry->group));

		if (!set) {
			set = g_ptr_array_new();
			g_ptr_array_add(sets, set);
		}
		if (entry->group)
			g_hash_table_insert(by_group, GUINT_TO_POINTER(entry->group), set);
		g_ptr_array_add(set, entry);
	}
	return sets;
}

void catalog_order(GPtrArray *entries)
{
	g_autoptr(GPtrArray) sets = NULL;
	unsigned groups = 0, placed = 0;

	g_ptr_array_sort(entries, newest_first);
	sets = gather_groups(entries);
	for (guint i = 0; i < sets->len; i++) {
		const GPtrArray *set = sets->pdata[i];
		unsigned group = set->len > 1 ? ++groups : 0;

		for (guint member = 0; member < set->len; member++) {
			struct catalog_entry *entry = set->pdata[member];

			entry->group = group;
			entries->pdata[placed++] = entry;
		}
	}
}

void catalog_arrange(GPtrArray *entries)
{
	g_autoptr(GHashTable) by_hash = g_hash_table_new(g_str_hash, g_str_equal);

	for (guint i = 0; i < entries->len; i++) {
		struct catalog_entry *entry = entries->pdata[i];
		const struct catalog_entry *first = g_hash_table_lookup(by_hash, entry->order_hash);

		entry->group = 0;
		if (entry->problem || entry->issue_count || !entry->order_hash[0])
			continue;
		entry->group = first ? first->group : i + 1;
		g_hash_table_insert(by_hash, entry->order_hash, entry);
	}
	catalog_order(entries);
}

GPtrArray *catalog_scan(const char *folder, struct task *task, GError **error)
{
	g_autoptr(GPtrArray) entries = NULL;

	task_begin(task, 0);
	entries = catalog_find(folder, CATALOG_NO_RUNS, NULL, task, error);
	if (!entries)
		return NULL;
	for (guint i = 0; i < entries->len; i++) {
		struct catalog_entry *entry = entries->pdata[i];

		catalog_read(entry, entry->dir, task);
		task_begin(task, entries->len);
		task_advance(task, i + 1);
		if (!task_continues(task, error))
			return NULL;
	}
	catalog_arrange(entries);
	return g_steal_pointer(&entries);
}
