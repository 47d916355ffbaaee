/* Without read-ahead, `diff` of 100,000 moved entities takes 1.4 times the CPU time. */
#include "fork/fork.h"

#include <inttypes.h>
#include <string.h>

#include "base/escape.h"
#include "base/folder.h"
#include "base/json.h"
#include "base/text.h"
#include "fork/line.h"
#include "fork/load.h"
#include "fork/meta.h"
#include "fork/store.h"

#define READ_AHEAD_SIZE (64 << 10)
#define READ_AHEAD_GAP 1024 /* between two records that count as neighbours */

static bool holds_a_fork_file(const char *dir)
{
	return folder_has(dir, FORK_META_FILE) || folder_has(dir, FORK_ENTITIES_FILE);
}

static char *own_name(const char *path)
{
	g_autofree char *full = g_canonicalize_filename(path, NULL);

	return g_path_get_basename(full);
}

char *fork_locate(const char *path)
{
	g_autofree char *trimmed = g_strdup(path);
	g_autofree char *name = own_name(path);
	g_autofree char *parent = NULL;

	for (size_t end = strlen(trimmed); end > 1 && trimmed[end - 1] == '/'; end--)
		trimmed[end - 1] = '\0';
	if (holds_a_fork_file(trimmed))
		return g_steal_pointer(&trimmed);

	/* The path may reach the folder as "." or "..". */
	parent = g_str_has_suffix(trimmed, name) ? g_path_get_dirname(trimmed)
						 : g_build_filename(trimmed, "..", NULL);
	if (g_str_equal(name, FORK_META_FILE) || g_str_equal(name, FORK_ENTITIES_FILE) ||
	    (g_str_equal(name, FORK_WORLD_FOLDER) && holds_a_fork_file(parent)))
		return g_steal_pointer(&parent);
	return g_steal_pointer(&trimmed);
}

bool fork_check_vacant(const char *dir, GError **error)
{
	if (!*dir)
		return fail(error, ERROR_INPUT, "a fork needs a folder with a name");
	return !holds_a_fork_file(dir) ||
	       fail(error, ERROR_INPUT, "%s already holds a fork, which is never replaced", dir);
}

static bool is_fork_folder(const char *dir, GError **error)
{
	struct stat status;

	if (stat(dir, &status) != 0)
		return fail_errno(error, dir);
	return S_ISDIR(status.st_mode) ||
	       fail(error, ERROR_INPUT,
		    "%s: not a fork, which is a folder with meta.json and entities.jsonl", dir);
}

static json_object *read_meta(struct fork *fork, GError **error)
{
	struct fork_store *store = fork->store;

	store->meta_path = g_build_filename(fork->dir, FORK_META_FILE, NULL);
	if (stat(store->meta_path, &store->meta_status) != 0) {
		fail_errno(error, store->meta_path);
		return NULL;
	}
	return json_file_read(store->meta_path, error);
}

static bool read_files(struct fork *fork, struct task *task, GError **error)
{
	struct fork_store *store = fork->store;
	g_autoptr(json_object) meta = read_meta(fork, error);

	if (!meta ||
	    !file_open(&store->entities, g_build_filename(fork->dir, FORK_ENTITIES_FILE, NULL),
		       error) ||
	    !load_entities(&store->entities, &store->table, fork->order_hash, task, error) ||
	    !fork_unchanged(fork, error))
		return false;
	uuid_index_build(&store->index, &store->table);
	meta_from_json(&fork->meta, meta);
	meta_check(meta, &store->table, fork->order_hash);
	table_sort_issues(&store->table);
	store_publish(fork);
	return true;
}

struct fork *fork_load(const char *path, struct task *task, GError **error)
{
	g_autoptr(fork_t) fork = g_atomic_rc_box_new0(struct fork);

	fork->dir = fork_locate(path);
	fork->name = own_name(fork->dir);
	fork->has_world = folder_has(fork->dir, FORK_WORLD_FOLDER);
	fork->store = store_new();
	if (!is_fork_folder(fork->dir, error) || !read_files(fork, task, error))
		return NULL;
	return g_steal_pointer(&fork);
}

/*
 * An issue for each damaged chunk replaces the one that counts them. Real saves repeat uuids, and
 * two saves are compared soundly all the same, since every record is paired or reported.
 */
static void drop_issues_of_copy(struct fork *fork)
{
	size_t kept = 0;

	for (size_t i = 0; i < fork->issue_count; i++) {
		struct issue issue = fork->issues[i];
		bool is_harmless = issue.code == ISSUE_UUID_DUPLICATE && fork->dimensions;

		if (issue.code != ISSUE_DAMAGED_CHUNK && !is_harmless)
			fork->issues[kept++] = issue;
	}
	g_array_set_size(fork->store->table.issues, kept);
}

static void set_dimensions(struct fork *fork, GArray *dimensions)
{
	const char *first, *last;

	fork->dimensions = g_array_ref(dimensions);
	if (!fork->count)
		return;
	first = fork_record_dimension(fork, 0);
	last = fork_record_dimension(fork, fork->count - 1);
	g_free(fork->meta.dimension);
	fork->meta.dimension = g_strdup(first == last ? first : "several dimensions");
}

struct fork *fork_load_copy(temp_folder *copy, const char *origin, const GPtrArray *damage,
			    GArray *dimensions, struct task *task, GError **error)
{
	struct fork *fork = fork_load(copy, task, error);

	if (!fork) {
		temp_folder_free(copy);
		return NULL;
	}
	fork->store->copy = copy;
	fork->has_world = fork->is_save = true;
	if (dimensions)
		set_dimensions(fork, dimensions);
	drop_issues_of_copy(fork);
	g_free(fork->dir);
	g_free(fork->name);
	fork->dir = g_strdup(origin);
	fork->name = own_name(origin);
	for (guint i = 0; damage && i < damage->len; i++)
		table_add_issue(&fork->store->table, FORK_ISSUE(ISSUE_DAMAGED_CHUNK), "%s",
				(const char *)damage->pdata[i]);
	table_sort_issues(&fork->store->table);
	store_publish(fork);
	return fork;
}

struct fork *fork_ref(struct fork *fork)
{
	return g_atomic_rc_box_acquire(fork);
}

static void fork_clear(void *data)
{
	struct fork *fork = data;

	store_free(fork->store);
	if (fork->source)
		fork->free_source(fork->source);
	fork_unref(fork->whole);
	g_free(fork->whole_index);
	g_free(fork->selection);
	meta_clear(&fork->meta);
	g_clear_pointer(&fork->dimensions, g_array_unref);
	g_clear_pointer(&fork->player_names, g_hash_table_unref);
	g_clear_error(&fork->names_problem);
	g_free(fork->dir);
	g_free(fork->name);
}

void fork_unref(struct fork *fork)
{
	if (fork)
		g_atomic_rc_box_release_full(fork, fork_clear);
}

const struct fork *fork_whole(const struct fork *fork)
{
	return fork->whole ? fork->whole : fork;
}

uint32_t fork_whole_index(const struct fork *fork, size_t index)
{
	return fork->whole ? fork->whole_index[index] : index;
}

const char *fork_dimension(const struct fork *fork)
{
	return fork->meta.dimension ? fork->meta.dimension : "minecraft:overworld";
}

const char *fork_record_dimension(const struct fork *fork, size_t index)
{
	for (guint i = fork->dimensions ? fork->dimensions->len : 0; i-- > 0;) {
		struct dimension_start start =
			g_array_index(fork->dimensions, struct dimension_start, i);

		if (start.first <= index)
			return start.id;
	}
	return fork_dimension(fork);
}

const char *fork_first_dimension(const struct fork *fork)
{
	if (fork->dimensions && fork->dimensions->len)
		return g_array_index(fork->dimensions, struct dimension_start, 0).id;
	return fork_dimension(fork);
}

bool fork_is_invalid(const struct fork *fork)
{
	for (size_t i = 0; i < fork->issue_count; i++)
		if (fork->issues[i].code != ISSUE_UNREAD_DATA)
			return true;
	return false;
}

bool fork_lacks_world_data(const struct fork *fork)
{
	for (size_t i = 0; fork->is_save && i < fork->issue_count; i++)
		if (fork->issues[i].code == ISSUE_DAMAGED_CHUNK ||
		    fork->issues[i].code == ISSUE_UNREAD_DATA)
			return true;
	return false;
}

const char *fork_validity(const struct fork *fork, const char *sound)
{
	if (!fork->issue_count)
		return sound;
	return fork_is_invalid(fork) ? "INVALID" : "INCOMPLETE";
}

char *fork_caveat(const struct fork *fork)
{
	const char *order = "its order is a save's storage order, not a recorded tick order";
	int64_t unread = fork->meta.unread_chunks;

	if (!fork->meta.storage_order)
		return NULL;
	if (unread <= 0)
		return g_strdup(order);
	return g_strdup_printf("%s, and it lacks %" PRId64 " damaged %s", order, unread,
			       text_plural(unread, "chunk", "chunks"));
}

const char *fork_uuid(const struct fork *fork, size_t index, struct uuid_text *buffer)
{
	const struct record *record = &fork->records[index];

	if (!(record->flags & RECORD_HAS_UUID))
		return "";
	if (record->flags & RECORD_ODD_UUID)
		return table_find_text(fork->store->table.odd_uuids, index);
	*buffer = uuid_format(record->uuid);
	return buffer->text;
}

const char *fork_type(const struct fork *fork, size_t index)
{
	return fork->types[fork->records[index].type].name;
}

bool fork_is_player(const struct fork *fork, size_t index)
{
	return g_str_equal(fork_type(fork, index), FORK_PLAYER_TYPE);
}

const char *fork_player_name(const struct fork *fork, size_t index)
{
	GHashTable *names = fork_whole(fork)->player_names;

	if (!names || !fork_is_player(fork, index))
		return NULL;
	return g_hash_table_lookup(names, &fork->records[index].uuid);
}

uint32_t fork_find(const struct fork *fork, struct uuid uuid)
{
	return uuid_index_find(&fork->store->index, fork->records, uuid);
}

/* Returns `text`, a uuid or NULL, having set *record to its record or NO_INDEX. */
static const char *find_named(const struct fork *fork, const char *text, uint32_t *record)
{
	struct uuid uuid;

	*record = NO_INDEX;
	if (text) {
		span_to_uuid((struct span){text, strlen(text)}, &uuid);
		*record = fork_find(fork, uuid);
	}
	return text;
}

const char *fork_vehicle(const struct fork *fork, size_t index, uint32_t *vehicle)
{
	return find_named(fork, table_find_text(fork->store->table.vehicles, index), vehicle);
}

const char *fork_passenger(const struct fork *fork, size_t index, size_t nth, uint32_t *passenger)
{
	return find_named(fork, table_find_nth_text(fork->store->table.passengers, index, nth),
			  passenger);
}

static bool has_hash(struct span text, const uint64_t expected[2])
{
	uint64_t hash[2];

	span_hash(text, hash);
	return hash[0] == expected[0] && hash[1] == expected[1];
}

static void append_nbt_of_line(GString *out, struct span line)
{
	g_auto(line_fields_t) fields = {0};

	line_parse(line, &fields);
	g_string_append_len(out, fields.nbt.value.text, fields.nbt.value.length);
}

static bool decode_nbt(const struct fork *fork, const struct record *record, const char *bytes,
		       GString *out, GError **error)
{
	struct span stored = {bytes, record->length};

	if (!has_hash(stored, record->nbt_hash))
		return fail_changed(error, store_file(fork)->path);
	if (record->flags & RECORD_ODD_LINE)
		append_nbt_of_line(out, stored);
	else
		escape_decode(out, stored.text, stored.length, SIMD_FASTEST);
	return true;
}

bool fork_read_nbt(const struct fork *fork, size_t index, GString *out, GError **error)
{
	const struct record *record = &fork->records[index];
	char usual[4096];
	g_autofree char *large = record->length > sizeof(usual) ? g_malloc(record->length) : NULL;
	char *bytes = large ? large : usual;

	g_string_truncate(out, 0);
	return !(record->flags & RECORD_HAS_NBT) ||
	       (file_read(store_file(fork), record->offset, record->length, bytes, error) &&
		decode_nbt(fork, record, bytes, out, error));
}

void read_ahead_clear(struct read_ahead *ahead)
{
	g_free(ahead->bytes);
}

bool fork_read_nbt_ahead(const struct fork *fork, size_t index, struct read_ahead *ahead,
			 GString *out, GError **error)
{
	const struct record *record = &fork->records[index];
	const struct file *file = store_file(fork);
	uint64_t end = record->offset + record->length;

	if (!(record->flags & RECORD_HAS_NBT) || record->length > READ_AHEAD_SIZE)
		return fork_read_nbt(fork, index, out, error);
	if (record->offset < ahead->start || end > ahead->end) {
		bool follows = end > ahead->end && record->offset < ahead->end + READ_AHEAD_GAP;
		size_t length =
			follows ? MIN(READ_AHEAD_SIZE, file->status.st_size - record->offset)
				: record->length;

		if (!ahead->bytes)
			ahead->bytes = g_malloc(READ_AHEAD_SIZE);
		ahead->start = ahead->end = record->offset;
		if (!file_read(file, ahead->start, length, ahead->bytes, error))
			return false;
		ahead->end += length;
	}
	return decode_nbt(fork, record, ahead->bytes + (record->offset - ahead->start),
			  g_string_truncate(out, 0), error);
}

bool fork_unchanged(const struct fork *fork, GError **error)
{
	const struct fork_store *store = fork_whole(fork)->store;

	return file_unchanged(store->entities.path, &store->entities.status, error) &&
	       file_unchanged(store->meta_path, &store->meta_status, error);
}
