#include "sandbox/test/watch.h"

#include <inttypes.h>
#include <string.h>

#include "sandbox/command/observer.h"

/* The value that is watched. Its tags are borrowed from the world. */
struct value {
	const struct block_state *state;
	struct nbt score; /* its type is NBT_END while the score is unset */
	GPtrArray *tags;
};

struct watch {
	void (*read)(const struct watch *watch, const struct world *world, struct value *value);
	char *holder, *objective;
	const char *storage;
	struct nbt_path *path; /* may be NULL */
	struct nbt *pattern;   /* if it is set, only the members that it names are watched */
	struct cell_pos cell;

	const struct block_state *state; /* these two are the value as it was last seen */
	GPtrArray *copies;
	GString *writer; /* empty until the value changes */
	gint64 microseconds;
};

struct watcher {
	struct observer observer;
	struct watch *watch;
	const struct sandbox *sandbox;
};

static void read_score(const struct watch *watch, const struct world *world, struct value *value)
{
	const struct objective *objective = objective_find(world, watch->objective);
	const struct score *score = objective ? score_find(objective, watch->holder) : NULL;

	if (!score)
		return;
	value->score = (struct nbt){.type = NBT_INT, .integer = score->value};
	g_ptr_array_add(value->tags, &value->score);
}

static void add_tested(GPtrArray *tags, struct nbt *tag, const struct nbt *pattern)
{
	if (!nbt_is(tag, NBT_COMPOUND) || !nbt_is(pattern, NBT_COMPOUND) || !pattern->count) {
		if (tag)
			g_ptr_array_add(tags, tag);
		return;
	}
	for (size_t i = 0; i < pattern->count; i++)
		add_tested(tags, nbt_get(tag, pattern->members[i].key), nbt_child(pattern, i));
}

static void read_storage(const struct watch *watch, const struct world *world, struct value *value)
{
	struct nbt *root = g_hash_table_lookup(world->storage, watch->storage);
	g_autoptr(GPtrArray) selected =
		root && watch->path ? nbt_path_select(watch->path, root) : NULL;

	for (guint i = 0; selected && i < selected->len; i++)
		add_tested(value->tags, selected->pdata[i], watch->pattern);
	if (root && root->count && !watch->path)
		add_tested(value->tags, root, watch->pattern);
}

static void read_block(const struct watch *watch, const struct world *world, struct value *value)
{
	const struct nbt *data = block_data(world, watch->cell);

	value->state = block_get(world, watch->cell);
	if (data)
		g_ptr_array_add(value->tags, (void *)data);
}

static struct watch *watch_new(struct watch watch)
{
	watch.copies = g_ptr_array_new_with_free_func((GDestroyNotify)nbt_free);
	watch.writer = g_string_new(NULL);
	return g_memdup2(&watch, sizeof(watch));
}

struct watch *watch_score(const char *holder, const char *objective)
{
	return watch_new((struct watch){
		.read = read_score, .holder = g_strdup(holder), .objective = g_strdup(objective)});
}

struct watch *watch_storage(const char *id, const char *path)
{
	struct nbt_path *parsed = path && *path ? nbt_path_parse(path, NULL) : NULL;

	if (parsed)
		nbt_path_filter_by_value(parsed);
	return watch_new((struct watch){.read = read_storage, .storage = id, .path = parsed});
}

struct watch *watch_storage_match(const char *id, const char *path)
{
	const char *filter = path + strcspn(path, "{");
	bool in_list = filter > path && filter[-1] == '[';
	g_autofree char *start = g_strndup(path, (size_t)(filter - path) - in_list);
	struct watch *watch = watch_storage(id, start);

	if (*filter && !in_list && (watch->path || !*start))
		watch->pattern = snbt_read(&filter, SNBT_RECORDED, NULL);
	/* The path may go on to other members than those of the filter. */
	if (*filter)
		g_clear_pointer(&watch->pattern, nbt_free);
	return watch;
}

struct watch *watch_block(struct cell_pos cell)
{
	return watch_new((struct watch){.read = read_block, .cell = cell});
}

void watch_free(struct watch *watch)
{
	if (!watch)
		return;
	g_free(watch->holder);
	g_free(watch->objective);
	g_clear_pointer(&watch->path, nbt_path_free);
	nbt_free(watch->pattern);
	g_ptr_array_unref(watch->copies);
	g_string_free(watch->writer, TRUE);
	g_free(watch);
}

/* Remembers the value as it is now, and returns whether that differs from before. */
static bool refresh(struct watch *watch, const struct world *world)
{
	g_autoptr(GPtrArray) tags = g_ptr_array_new();
	struct value value = {.tags = tags};
	bool same;

	watch->read(watch, world, &value);
	same = value.state == watch->state && tags->len == watch->copies->len;
	for (guint i = 0; same && i < tags->len; i++)
		same = nbt_equal(tags->pdata[i], watch->copies->pdata[i]);
	if (same)
		return false;
	watch->state = value.state;
	g_ptr_array_set_size(watch->copies, 0);
	for (guint i = 0; i < tags->len; i++)
		g_ptr_array_add(watch->copies, nbt_copy(tags->pdata[i]));
	return true;
}

static bool gave_up(const struct watch *watch)
{
	return watch->microseconds > (gint64)WATCH_SECONDS * G_USEC_PER_SEC;
}

static void describe_writer(GString *out, const struct world *world,
			    const struct running_line *line)
{
	g_string_assign(out, "last changed ");
	if (!line) {
		g_string_append(out, "outside any command, as by a fixture or an event");
		return;
	}
	if (world->game_time)
		g_string_append_printf(out, "at game time %" PRId64 " ", world->game_time);
	if (line->function)
		g_string_append_printf(out, "by %s: line %u, ", line->function->path,
				       line_number(line));
	else if (line->test_line)
		g_string_append_printf(out, "by line %u of the test, ", line->test_line);
	line_append_context(out, line);
}

/* Puts any change since the last look down to `line`, which may be NULL. */
static void look(struct watch *watch, const struct world *world, const struct running_line *line)
{
	gint64 start = g_get_monotonic_time();

	if (gave_up(watch))
		return;
	if (refresh(watch, world))
		describe_writer(watch->writer, world, line);
	watch->microseconds += g_get_monotonic_time() - start;
}

static void on_begin(struct observer *observer, const struct running_line *line)
{
	struct watcher *watcher = (struct watcher *)observer;

	look(watcher->watch, watcher->sandbox->world, line->caller);
}

static void on_end(struct observer *observer, const struct running_line *line,
		   const struct tally *tally G_GNUC_UNUSED, const GError *problem G_GNUC_UNUSED)
{
	struct watcher *watcher = (struct watcher *)observer;

	look(watcher->watch, watcher->sandbox->world, line);
}

void watch_start(struct watch *watch, struct sandbox *sandbox)
{
	struct watcher watcher = {.observer = {.begin = on_begin, .end = on_end, .free = g_free},
				  .watch = watch,
				  .sandbox = sandbox};

	refresh(watch, sandbox->world);
	observer_add(sandbox, g_memdup2(&watcher, sizeof(watcher)));
}

char *watch_explain(struct watch *watch, const struct sandbox *sandbox, char *message)
{
	g_autofree char *start = message;

	look(watch, sandbox->world, NULL);
	if (gave_up(watch))
		return g_strdup_printf("%s; the search for what last changed it gave up after %d "
				       "seconds, the limit",
				       start, WATCH_SECONDS);
	return g_strdup_printf("%s; %s", start,
			       watch->writer->len ? watch->writer->str : "nothing ever changed it");
}
