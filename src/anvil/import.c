#include "anvil/import.h"

#include <math.h>

#include "anvil/entities.h"
#include "anvil/level.h"
#include "anvil/players.h"
#include "anvil/unread.h"
#include "base/text.h"
#include "fork/write.h"
#include "nbt/snbt.h"

/* What one chunk adds, made on any thread. */
struct chunk_result {
	int data_version;
	size_t blocks, block_entities;
	GArray *entries;       /* of struct fork_entry; NULL with no entities, like `strings` */
	GStringChunk *strings; /* all that the entries point at but the uuids */
	GPtrArray *uuids;
};

struct import {
	struct fork_writer *writer;
	struct import_report *report;
	enum save_part part;
	bool whole;
	enum import_repeats repeats;
	const GArray *players; /* of struct player_file; NULL if they are left out */
};

static void chunk_result_free(void *data)
{
	struct chunk_result *found = data;

	g_clear_pointer(&found->entries, g_array_unref);
	g_clear_pointer(&found->strings, g_string_chunk_free);
	g_clear_pointer(&found->uuids, g_ptr_array_unref);
	g_free(found);
}

static void read_motion(struct fork_entry *entry, const struct nbt *entity)
{
	const struct nbt *rotation = nbt_get(entity, "Rotation");

	if (!nbt_to_vector(nbt_get(entity, "Motion"), entry->vel))
		entry->vel[0] = NAN;
	if (nbt_is(rotation, NBT_LIST) && rotation->count == 2) {
		entry->yaw = (float)nbt_number(rotation->items[0]);
		entry->pitch = (float)nbt_number(rotation->items[1]);
	}
}

/* Adds an entity, with no id in its NBT, and then each of its riders, as the mod does. */
static void add_entity(struct chunk_result *found, struct nbt *entity, const struct uuid *vehicle,
		       GString *text)
{
	const struct nbt *riders = nbt_get(entity, "Passengers");
	g_autoptr(nbt_t) id = nbt_take(entity, "id");
	g_autofree char *type = text_full_id(id->text);
	struct fork_entry entry = {.vehicle = vehicle,
				   .passenger_count = riders ? riders->count : 0};
	struct uuid *uuids = NULL; /* the entity's own, and then its riders' */

	nbt_to_uuid(nbt_get(entity, "UUID"), &entry.uuid);
	nbt_to_vector(nbt_get(entity, "Pos"), entry.pos);
	read_motion(&entry, entity);
	snbt_append(g_string_truncate(text, 0), entity, SNBT_AS_MOD);
	entry.type = g_string_chunk_insert_const(found->strings, type);
	entry.nbt = g_string_chunk_insert_len(found->strings, text->str, (gssize)text->len);
	if (entry.passenger_count) {
		uuids = g_new(struct uuid, 1 + entry.passenger_count);
		g_ptr_array_add(found->uuids, uuids);
		uuids[0] = entry.uuid;
		entry.passengers = uuids + 1;
	}
	g_array_append_val(found->entries, entry);
	for (size_t i = 0; i < entry.passenger_count; i++) {
		nbt_to_uuid(nbt_get(riders->items[i], "UUID"), &uuids[1 + i]);
		add_entity(found, riders->items[i], uuids, text);
	}
}

/* How many entities with the same bytes as this one were counted before it. */
static size_t count_duplicates(GHashTable *counts, const struct chunk *chunk, size_t index)
{
	struct bytes payload = g_array_index(chunk->entities, struct bytes, index);
	GBytes *key = g_bytes_new_static(payload.data, payload.length);
	size_t count = GPOINTER_TO_SIZE(g_hash_table_lookup(counts, key));

	g_hash_table_insert(counts, key, GSIZE_TO_POINTER(count + 1));
	return count;
}

/* A damaged entity marks its chunk as damaged, but the other entities are still read. */
static bool add_entities(struct chunk_result *found, const struct chunk *chunk, bool unordered,
			 GError **error)
{
	g_autoptr(GHashTable) duplicates = g_hash_table_new_full(
		g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
	g_autoptr(GString) text = g_string_new(NULL);
	g_autoptr(GError) first = NULL;

	found->entries = g_array_new(FALSE, FALSE, sizeof(struct fork_entry));
	found->strings = g_string_chunk_new(4096);
	found->uuids = g_ptr_array_new_with_free_func(g_free);
	for (guint i = 0; i < chunk->entities->len && (!first || damage_is(first)); i++) {
		size_t serial = unordered ? count_duplicates(duplicates, chunk, i) : i;
		g_autoptr(nbt_t) entity =
			chunk_entity_numbered(chunk, i, serial, first ? NULL : &first);

		if (entity)
			add_entity(found, entity, NULL, text);
	}
	if (!first)
		return true;
	g_propagate_error(error, g_steal_pointer(&first));
	return false;
}

static bool import_chunk(const struct chunk *chunk, void **result, void *data, GError **error)
{
	const struct import *import = data;
	struct chunk_result *found = *result = g_new0(struct chunk_result, 1);

	found->data_version = chunk->data_version;
	found->blocks = chunk_count_blocks(chunk);
	found->block_entities = chunk->block_entities->len;
	return !chunk->entities->len || add_entities(found, chunk, import->whole, error);
}

static bool write_stack(const struct import *import, const struct fork_entry *stack, size_t count,
			GError **error)
{
	struct import_report *report = import->report;
	bool skip = import->repeats == REPEATS_SKIPPED;

	if (import->repeats != REPEATS_UNCHECKED &&
	    !uuid_repeats_add(&report->repeats, stack, count, skip) && skip) {
		report->skipped += count;
		return true;
	}
	for (size_t i = 0; i < count; i++, report->entities++)
		if (!fork_writer_add(import->writer, &stack[i], error))
			return false;
	return true;
}

static bool write_entries(const struct import *import, const GArray *entries, GError **error)
{
	const struct fork_entry *all = (const void *)entries->data;

	for (size_t first = 0, end = 1; first < entries->len; first = end++) {
		while (end < entries->len && all[end].vehicle)
			end++;
		if (!write_stack(import, all + first, end - first, error))
			return false;
	}
	return true;
}

static bool write_result(const void *result, void *data, GError **error)
{
	const struct chunk_result *found = result;
	const struct import *import = data;
	struct import_report *report = import->report;

	report->chunks[import->part]++;
	report->blocks += found->blocks;
	report->block_entities += found->block_entities;
	report->newest = MAX(report->newest, found->data_version);
	report->oldest = MIN(report->oldest ? report->oldest : G_MAXINT, found->data_version);
	return !found->entries || write_entries(import, found->entries, error);
}

static bool read_parts(struct import *import, const struct save_dimension *dimension,
		       const struct chunk_range *range, struct task *task, GError **error)
{
	g_autoptr(GArray) blocks = regions_list(dimension->dirs[SAVE_BLOCKS], range, error);
	g_autoptr(GArray) entities =
		blocks ? regions_list(dimension->dirs[SAVE_ENTITIES], range, error) : NULL;
	const struct walk walk = {.range = *range,
				  .visit = import_chunk,
				  .collect = write_result,
				  .free_result = chunk_result_free,
				  .data = import,
				  .damage = &import->report->damage,
				  .task = task};

	if (!entities)
		return false;
	task_begin(task, regions_count_chunks(blocks) + regions_count_chunks(entities));
	import->part = SAVE_BLOCKS;
	if (!walk_regions(&walk, blocks, error))
		return false;
	import->part = SAVE_ENTITIES;
	return walk_regions(&walk, entities, error);
}

/* The dimensions to read, of those that have files. */
static GPtrArray *choose_dimensions(const struct save *save, const struct import_options *options)
{
	const struct save_dimension *named = save_dimension(save, options->dimension);
	GPtrArray *chosen = g_ptr_array_new();

	for (guint i = 0; i < save->dimensions->len; i++) {
		struct save_dimension *dimension = save->dimensions->pdata[i];

		if (dimension->has_files &&
		    (dimension == named || (options->whole && !options->dimension)))
			g_ptr_array_add(chosen, dimension);
	}
	return chosen;
}

/* Fails where there is world data, but none that can be read. */
static bool check_readable(const GPtrArray *chosen, const GPtrArray *unread, struct task *task,
			   GError **error)
{
	/* Only the first dimension's age counts: one that nobody visits is never upgraded. */
	for (guint i = 0; i < chosen->len; i++)
		if (((const struct save_dimension *)chosen->pdata[i])->has_chunks)
			return walk_check_age(chosen->pdata[i], task, error);
	return !unread->len || fail(error, ERROR_INPUT, "%s", (const char *)unread->pdata[0]);
}

static bool write_player(const struct import *import, const struct player_file *player,
			 GError **error)
{
	g_autoptr(nbt_t) body = player_read(player, error);
	g_autoptr(GString) text = g_string_new(NULL);
	struct fork_entry entry = {.uuid = player->uuid, .type = FORK_PLAYER_TYPE};

	if (!body)
		return false;
	nbt_to_vector(nbt_get(body, "Pos"), entry.pos);
	read_motion(&entry, body);
	snbt_append(text, body, SNBT_AS_MOD);
	entry.nbt = text->str;
	import->report->entities++;
	return fork_writer_add(import->writer, &entry, error);
}

/* `id` is interned. */
static bool write_players(const struct import *import, const char *id, struct task *task,
			  GError **error)
{
	for (guint i = 0; import->players && i < import->players->len; i++) {
		const struct player_file *player =
			&g_array_index(import->players, struct player_file, i);

		if (player->dimension == id &&
		    !(task_continues(task, error) && write_player(import, player, error)))
			return false;
	}
	return true;
}

/* False if the dimension, whose id is interned, was begun before. */
static bool begin_dimension(struct import_report *report, const char *id)
{
	struct dimension_start start = {id, report->entities};

	for (guint i = 0; i < report->dimensions->len; i++)
		if (g_array_index(report->dimensions, struct dimension_start, i).id == id)
			return false;
	g_array_append_val(report->dimensions, start);
	return true;
}

static bool read_dimensions(struct import *import, const GPtrArray *chosen,
			    const struct import_options *options, struct task *task, GError **error)
{
	bool reads_all = options->whole && !options->dimension;

	for (guint i = 0; i < chosen->len; i++) {
		const struct save_dimension *dimension = chosen->pdata[i];

		begin_dimension(import->report, dimension->id);
		if (!read_parts(import, dimension, &options->range, task, error) ||
		    !write_players(import, dimension->id, task, error))
			return false;
	}
	/* A player may stand in a dimension of which the save has no region file. */
	for (guint i = 0; import->players && i < import->players->len; i++) {
		const char *id = g_array_index(import->players, struct player_file, i).dimension;

		if ((reads_all || id == import->report->dimension) &&
		    begin_dimension(import->report, id) && !write_players(import, id, task, error))
			return false;
	}
	return true;
}

static bool finish(struct import *import, const struct save *save, GError **error)
{
	g_autoptr(nbt_t) level = level_read(save->dir);
	g_autofree char *dir =
		g_canonicalize_filename(save->temporary ? save->label : save->dir, NULL);
	g_autofree char *shown_dir = g_utf8_make_valid(dir, -1);
	const char *name = nbt_get_string(level, "LevelName");
	const char *version = nbt_get_string(nbt_get(level, "Version"), "Name");
	const struct nbt *time = nbt_get(level, "Time");
	const struct fork_meta meta = {
		.storage_order = true,
		.unread_chunks = (int64_t)import->report->damage.count,
		.unread = import->report->unread,
		.dimension = (char *)import->report->dimension,
		.world_dir = shown_dir,
		.level_name = name && g_utf8_validate(name, -1, NULL) ? (char *)name : NULL,
		.minecraft = version && g_utf8_validate(version, -1, NULL) ? (char *)version : NULL,
		.has_tick = nbt_is(time, NBT_LONG),
		.tick = nbt_is(time, NBT_LONG) ? time->integer : 0,
	};

	return fork_writer_finish(import->writer, &meta, error);
}

static bool import_chunks(const struct save *save, const struct import_options *options,
			  const char *out, struct import_report *report, struct task *task,
			  GError **error)
{
	g_autofree char *id = text_full_id(options->dimension ? options->dimension : save->home);
	const struct unread_options wanted = {.dimension = options->whole ? options->dimension : id,
					      .range = options->range};
	g_autoptr(GPtrArray) chosen = choose_dimensions(save, options);
	g_autoptr(fork_writer_t) writer = NULL;
	g_autoptr(GArray) players = NULL;
	struct import import = {
		.report = report, .whole = options->whole, .repeats = options->repeats};

	report->dimension = g_intern_string(id);
	report->dimensions = g_array_new(FALSE, FALSE, sizeof(struct dimension_start));
	report->unread = g_ptr_array_new_with_free_func(g_free);
	if (!unread_find(save, &wanted, report->unread, task, error) ||
	    !check_readable(chosen, report->unread, task, error))
		return false;
	if (!chosen->len && !options->whole)
		return save_fail_empty(save, options->dimension, error);
	if (!fork_check_vacant(out, error))
		return false;
	if (options->players && !(players = players_list(save, report->unread, task, error)))
		return false;
	save_name_source_in_all(save, report->unread);
	import.players = players;
	import.writer = writer = fork_writer_new(out, error);
	if (!writer || !read_dimensions(&import, chosen, options, task, error))
		return false;
	if (!report->chunks[SAVE_BLOCKS] && !report->chunks[SAVE_ENTITIES] && !report->damage.count)
		report->warning =
			memcmp(&options->range, &EVERY_CHUNK, sizeof(options->range)) != 0
				? g_strdup_printf("%s: no chunk of %s is stored in that range",
						  save->label, id)
				: save_describe_empty(save, id);
	return finish(&import, save, error);
}

bool import_save(const struct save *save, const struct import_options *options, const char *out,
		 struct import_report *report, struct task *task, GError **error)
{
	bool ok = import_chunks(save, options, out, report, task, error);

	save_name_source_in_all(save, report->damage.messages);
	save_name_source_in_error(save, error);
	return ok;
}

void import_report_clear(struct import_report *report)
{
	damage_clear(&report->damage);
	uuid_repeats_clear(&report->repeats);
	g_clear_pointer(&report->unread, g_ptr_array_unref);
	g_clear_pointer(&report->dimensions, g_array_unref);
	g_free(report->warning);
}
