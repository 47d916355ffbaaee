#include "cli/report/blocks.h"

#include <inttypes.h>

#include "base/text.h"
#include "cli/report/columns.h"
#include "cli/report/json.h"
#include "cli/report/nbt.h"
#include "cli/report/output.h"
#include "cli/report/text.h"
#include "compare/site_details.h"

#define DAMAGE_FLOOD 20
#define SITE_ROWS 3 /* of ids, of block entities and of entities, for each site */

/* The changes that are still to be shown. */
struct listing {
	const struct changed_chunk *chunk;
	const char *dimension; /* of the last heading */
	bool states, tags;     /* which kinds */
	bool whole, first;
	uint64_t left;
};

void report_damage(const struct damage *damage, void (*print)(const char *format, ...))
{
	size_t kept = damage->messages ? damage->messages->len : 0;
	size_t shown = output_is_terminal() ? MIN(kept, DAMAGE_FLOOD) : kept;

	for (size_t i = 0; i < shown; i++)
		print("damaged: %s", (const char *)damage->messages->pdata[i]);
	if (shown < kept || damage->untold)
		print("damaged: and more, %zu chunks in all", damage->count);
}

void report_unread(const GPtrArray *unread, void (*print)(const char *format, ...))
{
	for (guint i = 0; i < unread->len; i++)
		print("not read: %s", (const char *)unread->pdata[i]);
}

void report_damage_json(json_object *report, const struct damage *damage)
{
	json_set_integer(report, "damagedChunks", (int64_t)damage->count);
	json_set(report, "damaged",
		 damage->messages ? json_new_strings(damage->messages) : json_object_new_array());
}

static void report_histogram(const struct block_comparison *blocks, size_t top)
{
	g_autoptr(columns_t) table = columns_new("lrrr");
	size_t count = 0;

	while (count < blocks->count_rows && blocks->counts[count].a != blocks->counts[count].b)
		count++;
	if (!count)
		return;
	say("block counts that differ, in the chunks with changes:");
	columns_add_each(table, "block", "A", "B", "delta", NULL);
	for (size_t i = 0; i < report_rows(count, top); i++)
		report_count_row(table, blocks->counts[i]);
	report_finish_table(table, count, top);
}

static void report_only_in(const struct block_comparison *blocks, int side, size_t top)
{
	g_autoptr(columns_t) table = columns_new("ll");
	size_t count = 0;

	for (size_t i = 0; i < blocks->changed_count; i++)
		count += !blocks->changed[i].in[!side] && !blocks->changed[i].generated;
	if (!count)
		return;
	say("only in %s: %zu %s", side ? "B" : "A", count, text_plural(count, "chunk", "chunks"));
	for (size_t i = 0, left = report_rows(count, top); left; i++) {
		const struct changed_chunk *chunk = &blocks->changed[i];

		if (chunk->in[!side] || chunk->generated)
			continue;
		columns_add(table, "%s", chunk->dimension);
		columns_add(table, "chunk %d,%d", chunk->pos.x, chunk->pos.z);
		left--;
	}
	report_finish_table(table, count, top);
}

static void say_change(const struct block_change *change, void *data)
{
	struct listing *listing = data;
	g_autofree char *a = NULL, *b = NULL;

	if (!listing->left || !(change->path ? listing->tags : listing->states))
		return;
	listing->left--;
	if (listing->dimension != listing->chunk->dimension)
		say("  %s", listing->dimension = listing->chunk->dimension);
	if (!change->path) {
		say("    %d %d %d: %s -> %s", change->x, change->y, change->z, change->a,
		    change->b);
		return;
	}
	a = report_value(change->a, change->b, listing->whole);
	b = report_value(change->b, change->a, listing->whole);
	say("    %d %d %d %s %s: %s -> %s", change->x, change->y, change->z, change->block_entity,
	    change->path, a, b);
}

static bool list_changes(const struct block_comparison *blocks, struct listing *listing,
			 block_change_fn print, struct task *task, GError **error)
{
	g_autoptr(block_reader_t) reader = block_reader_new(blocks);

	for (size_t i = 0; i < blocks->changed_count && listing->left && !output_failed(); i++) {
		const struct chunk_tally *tally = &blocks->changed[i].tally;

		listing->chunk = &blocks->changed[i];
		if (!(listing->states && tally->blocks) &&
		    !(listing->tags && tally->block_entities))
			continue;
		if (!task_continues(task, error) ||
		    !block_reader_read(reader, listing->chunk, print, listing, error))
			return false;
	}
	return true;
}

static bool report_changes(const struct block_comparison *blocks, bool tags, size_t top,
			   struct task *task, GError **error)
{
	uint64_t count = tags ? blocks->changes - blocks->blocks : blocks->blocks;
	uint64_t shown = report_rows(count, top);
	struct listing listing = {.states = !tags, .tags = tags, .whole = !top, .left = shown};

	if (!count)
		return true;
	if (tags)
		say("changed block entities: %" PRIu64, blocks->block_entities);
	else
		say("changed blocks: %" PRIu64, count);
	if (!list_changes(blocks, &listing, say_change, task, error))
		return false;
	if (shown < count)
		say("  and %" PRIu64 " more (--top 0 lists them all)", count - shown);
	say_blank();
	return true;
}

bool report_sites(const struct block_comparison *blocks, const struct comparison *entities,
		  size_t top, struct task *task, GError **error)
{
	size_t count = blocks->sites->len, shown = report_rows(count, top);

	if (!count)
		return true;
	if (blocks->blocks)
		say_colored(COLOR_HEADING, "sites:", " %zu, with %" PRIu64 " changed %s", count,
			    blocks->blocks, text_plural(blocks->blocks, "block", "blocks"));
	else
		say_colored(COLOR_HEADING, "sites:", " %zu, where only block entities changed",
			    count);
	for (size_t i = 0; i < shown && !output_failed(); i++) {
		const struct site *site = &g_array_index(blocks->sites, struct site, i);
		g_autofree char *place = site_place(site),
				*summary = site_summary(site, top ? SITE_ROWS : 0);
		g_autoptr(GPtrArray) lines =
			site_details_read(blocks, site, entities, top ? SITE_ROWS : 0, error);

		if (!lines || !task_continues(task, error))
			return false;
		say("  %s: %s", place, summary);
		for (guint k = 0; k < lines->len; k++)
			say("    %s", (const char *)lines->pdata[k]);
	}
	if (shown < count)
		say("  and %zu more (--top 0 lists them all)", count - shown);
	say_blank();
	return true;
}

bool report_blocks(const struct block_comparison *blocks, size_t top, struct task *task,
		   GError **error)
{
	say("chunks: %zu in A, %zu in B; %zu with the same bytes (not decoded), %zu that differ",
	    blocks->chunks[0], blocks->chunks[1], blocks->same_bytes, blocks->changed_count);
	if (blocks->generated)
		say("generated: %zu %s unfinished on a side, so no block there counts as a change",
		    blocks->generated, text_plural(blocks->generated, "chunk is", "chunks are"));
	report_damage(&blocks->damage, say);
	say_blank();
	report_histogram(blocks, top);
	report_only_in(blocks, 0, top);
	report_only_in(blocks, 1, top);
	if (!report_changes(blocks, false, top, task, error) ||
	    !report_changes(blocks, true, top, task, error))
		return false;
	if (!blocks->rules)
		say("block entities: not compared");
	if (blocks->unread->len && !blocks->changed_count && !blocks->damage.count)
		say("blocks: no difference in those that were read");
	else
		say("blocks: %s", report_match(blocks->identical));
	return true;
}

static void say_change_json(const struct block_change *change, void *data)
{
	struct listing *listing = data;
	g_autoptr(json_object) entry = json_object_new_object();

	json_set_string(entry, "dimension", listing->chunk->dimension);
	json_set(entry, "pos",
		 report_integers_json((int32_t[]){change->x, change->y, change->z}, 3));
	json_set_string(entry, "blockEntity", change->block_entity);
	json_set_string(entry, "path", change->path);
	json_set_string(entry, "a", change->a);
	json_set_string(entry, "b", change->b);
	say_json_item(entry, listing->first);
	listing->first = false;
}

static bool has_changes(const struct changed_chunk *chunk)
{
	return chunk->tally.changes > 0;
}

static bool is_only_in_a(const struct changed_chunk *chunk)
{
	return !chunk->in[1];
}

static bool is_only_in_b(const struct changed_chunk *chunk)
{
	return !chunk->in[0];
}

static bool is_generated(const struct changed_chunk *chunk)
{
	return chunk->generated;
}

static void say_chunks_json(const struct block_comparison *blocks, const char *key,
			    bool (*is_wanted)(const struct changed_chunk *chunk))
{
	bool first = true;

	say_json_array(key);
	for (size_t i = 0; i < blocks->changed_count; i++) {
		const struct changed_chunk *chunk = &blocks->changed[i];
		g_autoptr(json_object) entry = NULL;

		if (!is_wanted(chunk))
			continue;
		entry = json_object_new_object();
		json_set_string(entry, "dimension", chunk->dimension);
		json_set(entry, "chunk",
			 report_integers_json((int32_t[]){chunk->pos.x, chunk->pos.z}, 2));
		say_json_item(entry, first);
		first = false;
	}
	say_json_close(']');
}

static void set_site_counts(json_object *entry, const struct site *site)
{
	json_object *placed = json_set_object(entry, "placed");
	json_object *removed = json_set_object(entry, "removed");
	json_object *altered = json_set_object(entry, "altered");

	for (guint i = 0; site->counts && i < site->counts->len; i++) {
		struct site_count count = g_array_index(site->counts, struct site_count, i);

		if (count.placed)
			json_set_integer(placed, count.id, (int64_t)count.placed);
		if (count.removed)
			json_set_integer(removed, count.id, (int64_t)count.removed);
		if (count.altered)
			json_set_integer(altered, count.id, (int64_t)count.altered);
	}
}

static void say_sites_json(const GArray *sites)
{
	say_json_array("sites");
	for (guint i = 0; i < sites->len; i++) {
		const struct site *site = &g_array_index(sites, struct site, i);
		g_autoptr(json_object) entry = json_object_new_object();

		json_set_string(entry, "dimension", site->dimension);
		json_set(entry, "from", report_integers_json(site->box.from, 3));
		json_set(entry, "to", report_integers_json(site->box.to, 3));
		json_set_integer(entry, "blocks", (int64_t)site->blocks);
		json_set_integer(entry, "blockEntities", (int64_t)site->block_entities);
		set_site_counts(entry, site);
		say_json_item(entry, !i);
	}
	say_json_close(']');
}

bool report_blocks_json(const struct block_comparison *blocks, struct task *task, GError **error)
{
	g_autoptr(json_object) report = json_object_new_object();
	struct listing listing = {.states = true, .tags = true, .first = true, .left = UINT64_MAX};
	json_object *chunks;

	json_set_bool(report, "identical", blocks->identical);
	chunks = json_set_object(report, "chunks");
	json_set_integer(chunks, "a", (int64_t)blocks->chunks[0]);
	json_set_integer(chunks, "b", (int64_t)blocks->chunks[1]);
	json_set_integer(chunks, "sameBytes", (int64_t)blocks->same_bytes);
	json_set_integer(report, "changedBlocks", (int64_t)blocks->blocks);
	json_set_integer(report, "changedBlockEntities", (int64_t)blocks->block_entities);
	json_set(report, "counts", report_counts_json(blocks->counts, blocks->count_rows));
	report_damage_json(report, &blocks->damage);
	say_json_open("blocks", report);
	say_chunks_json(blocks, "changedChunks", has_changes);
	say_chunks_json(blocks, "onlyInA", is_only_in_a);
	say_chunks_json(blocks, "onlyInB", is_only_in_b);
	say_chunks_json(blocks, "generated", is_generated);
	say_sites_json(blocks->sites);
	say_json_array("changes");
	if (!list_changes(blocks, &listing, say_change_json, task, error))
		return false;
	say_json_close(']');
	say_json_close('}');
	return true;
}
