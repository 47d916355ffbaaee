#include "fork/write.h"

#include <config.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

#include "base/escape.h"
#include "base/json.h"
#include "base/number.h"
#include "fork/order_hash.h"

struct fork_writer {
	char *entities_path, *meta_path;
	char *draft_path; /* where the records go until the end; NULL once it is renamed */
	FILE *draft;
	char draft_buffer[256 << 10]; /* the default would cost a system call every few records */
	GString *line;
	GPtrArray *created; /* the folders that were not there before, innermost first */
	struct order_hash *hash;
	char hash_text[FORK_HASH_LENGTH + 1];
	size_t count;
};

static bool create_folder(struct fork_writer *writer, const char *dir, GError **error)
{
	char *missing = g_canonicalize_filename(dir, NULL);

	for (; !g_file_test(missing, G_FILE_TEST_EXISTS); missing = g_path_get_dirname(missing))
		g_ptr_array_add(writer->created, missing);
	g_free(missing);
	return g_mkdir_with_parents(dir, 0777) == 0 || fail_errno(error, dir);
}

static bool open_draft(struct fork_writer *writer, GError **error)
{
	g_autofree char *path = g_strconcat(writer->entities_path, ".XXXXXX", NULL);
	int fd = g_mkstemp_full(path, O_WRONLY | O_CLOEXEC, 0666);

	if (fd < 0)
		return fail_errno(error, writer->entities_path);
	writer->draft_path = g_steal_pointer(&path);
	writer->draft = fdopen(fd, "w");
	if (!writer->draft) {
		fail_errno(error, writer->entities_path);
		close(fd);
		return false;
	}
	setbuffer(writer->draft, writer->draft_buffer, sizeof(writer->draft_buffer));
	return true;
}

struct fork_writer *fork_writer_new(const char *dir, GError **error)
{
	g_autoptr(fork_writer_t) writer = g_new0(struct fork_writer, 1);

	writer->entities_path = g_build_filename(dir, FORK_ENTITIES_FILE, NULL);
	writer->meta_path = g_build_filename(dir, FORK_META_FILE, NULL);
	writer->created = g_ptr_array_new_with_free_func(g_free);
	writer->line = g_string_new(NULL);
	writer->hash = order_hash_new();
	if (!create_folder(writer, dir, error) || !open_draft(writer, error))
		return NULL;
	return g_steal_pointer(&writer);
}

static void append_number(GString *line, const char *before, double value, bool single)
{
	g_string_append(line, before);
	if (isfinite(value))
		number_append_java(line, value, single);
	else
		g_string_append(line, "null");
}

static void append_vector(GString *line, const char *before, const double vector[3])
{
	g_string_append(line, before);
	for (int axis = 0; axis < 3; axis++)
		append_number(line, axis ? "," : "[", vector[axis], false);
	g_string_append_c(line, ']');
}

static void append_text(GString *line, const char *before, const char *text)
{
	g_string_append(line, before);
	if (text)
		escape_append_quoted(line, text, strlen(text), SIMD_FASTEST);
	else
		g_string_append(line, "null");
}

/* The line is printed by hand, since json-c takes several times as long as all the rest. */
static void format_entry(GString *line, const struct fork_entry *entry, size_t order)
{
	g_string_printf(line, "{\"order\":%zu", order);
	append_text(line, ",\"uuid\":", uuid_format(entry->uuid).text);
	append_text(line, ",\"type\":", entry->type);
	append_vector(line, ",\"pos\":", entry->pos);
	if (isfinite(entry->vel[0]) && isfinite(entry->vel[1]) && isfinite(entry->vel[2]))
		append_vector(line, ",\"vel\":", entry->vel);
	append_number(line, ",\"yaw\":", entry->yaw, true);
	append_number(line, ",\"pitch\":", entry->pitch, true);
	if (entry->nbt)
		append_text(line, ",\"nbt\":", entry->nbt);
	g_string_append(line, ",\"passengers\":[");
	for (size_t i = 0; i < entry->passenger_count; i++)
		append_text(line, i ? "," : "", uuid_format(entry->passengers[i]).text);
	g_string_append_c(line, ']');
	if (entry->vehicle)
		append_text(line, ",\"vehicle\":", uuid_format(*entry->vehicle).text);
	g_string_append(line, entry->vehicle ? ",\"restorable\":false}" : ",\"restorable\":true}");
}

/* Writes the record that is in writer->line. */
static bool write_line(struct fork_writer *writer, const char *uuid, GError **error)
{
	GString *line = writer->line;

	if (writer->count == FORK_RECORD_LIMIT)
		return fail(error, ERROR_LIMIT, "%s: more than the limit of 20 million records",
			    writer->entities_path);
	if (line->len > JSON_SIZE_LIMIT)
		return fail(error, ERROR_LIMIT, "%s: line %zu: longer than the limit of 16 MiB",
			    writer->entities_path, writer->count + 1);
	g_string_append_c(line, '\n');
	if (fwrite(line->str, 1, line->len, writer->draft) != line->len)
		return fail_errno(error, writer->entities_path);
	order_hash_add(writer->hash, uuid, strlen(uuid));
	writer->count++;
	return true;
}

bool fork_writer_add(struct fork_writer *writer, const struct fork_entry *entry, GError **error)
{
	format_entry(writer->line, entry, writer->count);
	return write_line(writer, uuid_format(entry->uuid).text, error);
}

bool fork_writer_add_line(struct fork_writer *writer, const char *uuid, const char *line,
			  GError **error)
{
	g_string_assign(writer->line, line);
	return write_line(writer, uuid, error);
}

static void set_if_known(json_object *json, const char *key, const char *value)
{
	if (value)
		json_set_string(json, key, value);
}

static json_object *meta_to_json(const struct fork_writer *writer, const struct fork_meta *meta)
{
	json_object *json = json_object_new_object();

	json_set_string(json, "type", "meta");
	json_set_integer(json, "protocol", 1);
	json_set_string(json, "mod", PACKAGE_NAME);
	set_if_known(json, "modVersion", meta->mod_version);
	set_if_known(json, "minecraft", meta->minecraft);
	if (meta->has_tick)
		json_set_integer(json, "tick", meta->tick);
	set_if_known(json, "dimension", meta->dimension);
	json_set(json, "radius", json_new_number(meta->radius));
	json_set_integer(json, "entities", (int64_t)writer->count);
	json_set_string(json, "orderHash", writer->hash_text);
	set_if_known(json, "order", meta->storage_order ? "storage" : NULL);
	if (meta->unread_chunks)
		json_set_integer(json, "unreadChunks", meta->unread_chunks);
	if (meta->unread && meta->unread->len)
		json_set(json, "unread", json_new_strings(meta->unread));
	if (meta->created_at)
		json_set_integer(json, "createdAt", meta->created_at);
	set_if_known(json, "worldDir", meta->world_dir);
	set_if_known(json, "levelName", meta->level_name);
	set_if_known(json, "selection", meta->selection);
	return json;
}

bool fork_writer_finish(struct fork_writer *writer, const struct fork_meta *meta, GError **error)
{
	g_autoptr(json_object) json = NULL;

	if (fflush(writer->draft) != 0 || ferror(writer->draft) ||
	    fsync(fileno(writer->draft)) != 0 ||
	    rename(writer->draft_path, writer->entities_path) != 0)
		return fail_errno(error, writer->entities_path);
	g_clear_pointer(&writer->draft_path, g_free);
	order_hash_finish(writer->hash, writer->hash_text);
	json = meta_to_json(writer, meta);
	if (!g_file_set_contents(writer->meta_path, json_text(json), -1, error)) {
		/* Left beside an older meta.json, the new records could pass for that fork. */
		g_unlink(writer->entities_path);
		return false;
	}
	g_ptr_array_set_size(writer->created, 0);
	return true;
}

const char *fork_writer_hash(const struct fork_writer *writer)
{
	return writer->hash_text;
}

void fork_writer_free(struct fork_writer *writer)
{
	if (!writer)
		return;
	if (writer->draft)
		fclose(writer->draft);
	if (writer->draft_path)
		g_unlink(writer->draft_path);
	for (guint i = 0; i < writer->created->len; i++)
		g_rmdir(writer->created->pdata[i]);
	g_ptr_array_unref(writer->created);
	g_string_free(writer->line, TRUE);
	order_hash_free(writer->hash);
	g_free(writer->draft_path);
	g_free(writer->entities_path);
	g_free(writer->meta_path);
	g_free(writer);
}
