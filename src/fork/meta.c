#include "fork/meta.h"

#include <inttypes.h>
#include <string.h>

#include "base/json.h"
#include "base/text.h"
#include "fork/line.h"

static char *copy_string(json_object *json, const char *key)
{
	json_object *string = json_get(json, key, json_type_string);

	if (!string)
		return NULL;
	return span_to_string(
		(struct span){json_object_get_string(string), json_object_get_string_len(string)});
}

/* A dimension that is no string is kept as written, since an absent one means the overworld. */
static char *copy_dimension(json_object *json)
{
	json_object *dimension = json_object_object_get(json, "dimension");

	if (dimension && !json_object_is_type(dimension, json_type_string))
		return g_strdup(json_text(dimension));
	return copy_string(json, "dimension");
}

void meta_from_json(struct fork_meta *meta, json_object *json)
{
	*meta = (struct fork_meta){
		.json = g_strdup(json_text(json)),
		.order_hash = copy_string(json, "orderHash"),
		.dimension = copy_dimension(json),
		.world_dir = copy_string(json, "worldDir"),
		.level_name = copy_string(json, "levelName"),
		.minecraft = copy_string(json, "minecraft"),
		.mod_version = copy_string(json, "modVersion"),
		.entities = -1,
		.storage_order = g_strcmp0(json_get_string(json, "order"), "storage") == 0,
	};
	meta->has_tick = json_get_integer(json, "tick", &meta->tick);
	json_get_integer(json, "entities", &meta->entities);
	json_get_integer(json, "createdAt", &meta->created_at);
	json_get_integer(json, "unreadChunks", &meta->unread_chunks);
	json_get_number(json, "radius", &meta->radius);
}

void meta_copy(struct fork_meta *to, const struct fork_meta *from)
{
	*to = *from;
	to->json = g_strdup(from->json);
	to->order_hash = g_strdup(from->order_hash);
	to->dimension = g_strdup(from->dimension);
	to->world_dir = g_strdup(from->world_dir);
	to->level_name = g_strdup(from->level_name);
	to->minecraft = g_strdup(from->minecraft);
	to->mod_version = g_strdup(from->mod_version);
}

void meta_clear(struct fork_meta *meta)
{
	g_free(meta->json);
	g_free(meta->order_hash);
	g_free(meta->dimension);
	g_free(meta->world_dir);
	g_free(meta->level_name);
	g_free(meta->minecraft);
	g_free(meta->mod_version);
}

static void check_protocol(json_object *json, struct table *table)
{
	json_object *protocol;
	double number;

	if (!json_object_object_get_ex(json, "protocol", &protocol))
		table_add_issue(table, FORK_ISSUE(ISSUE_META_MISSING),
				"meta.json has no \"protocol\"");
	else if (!json_to_number(protocol, &number) || number != 1)
		table_add_issue(table, FORK_ISSUE(ISSUE_META_PROTOCOL),
				"meta.json has protocol %s, and only 1 is known",
				json_text(protocol));
}

static void check_count(json_object *json, struct table *table)
{
	int64_t claimed;

	if (!json_get_integer(json, "entities", &claimed))
		table_add_issue(table, FORK_ISSUE(ISSUE_META_MISSING),
				"meta.json has no integer \"entities\"");
	else if (claimed != (int64_t)table->count)
		table_add_issue(table, FORK_ISSUE(ISSUE_ENTITY_COUNT),
				"meta.json says %" PRId64 " %s, but the file has %zu", claimed,
				text_plural(claimed, "entity", "entities"), table->count);
}

static void check_hash(json_object *json, struct table *table, const char *order_hash)
{
	g_autofree char *claimed = copy_string(json, "orderHash");

	if (!claimed || strspn(claimed, "0123456789abcdef") != FORK_HASH_LENGTH ||
	    claimed[FORK_HASH_LENGTH])
		table_add_issue(table, FORK_ISSUE(ISSUE_ORDER_HASH_FORMAT),
				"meta.json has no \"orderHash\" of 16 lowercase hex digits");
	else if (strcmp(claimed, order_hash) != 0)
		table_add_issue(table, FORK_ISSUE(ISSUE_ORDER_HASH),
				"meta.json says %s, but the file hashes to %s", claimed,
				order_hash);
}

/* An import that left something out says so, and its fork then matches nothing. */
static void check_complete(json_object *json, struct table *table)
{
	json_object *unread = json_get(json, "unread", json_type_array);
	int64_t chunks;

	if (json_get_integer(json, "unreadChunks", &chunks) && chunks > 0)
		table_add_issue(table, FORK_ISSUE(ISSUE_DAMAGED_CHUNK),
				"the import left out %" PRId64 " damaged %s", chunks,
				text_plural(chunks, "chunk", "chunks"));
	for (size_t i = 0; unread && i < json_object_array_length(unread); i++) {
		const char *line = json_object_get_string(json_object_array_get_idx(unread, i));

		table_add_issue(table, FORK_ISSUE(ISSUE_UNREAD_DATA), "%s", line ? line : "null");
	}
}

void meta_check(json_object *json, struct table *table, const char *order_hash)
{
	check_protocol(json, table);
	check_count(json, table);
	check_hash(json, table, order_hash);
	check_complete(json, table);
}
