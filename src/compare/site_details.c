#include "compare/site_details.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "base/text.h"
#include "compare/findings.h"
#include "registry/bounds.h"

#define PHRASES_IN_A_LINE 3

struct site_reading {
	GArray *lines; /* of struct site_detail */
	size_t most, listed;
	const struct site_part *part;
	struct site_box at; /* the block entity whose changes are coming in */
	char *id;
	GArray *phrases; /* NULL before the first */
};

static void add_line(GArray *lines, struct site_detail detail)
{
	g_array_append_val(lines, detail);
}

static void end_block_entity(struct site_reading *reading)
{
	g_autoptr(GArray) phrases = g_steal_pointer(&reading->phrases);
	g_autofree char *id = g_steal_pointer(&reading->id), *text = NULL;
	const int32_t *at = reading->at.from;

	if (!phrases || reading->listed == reading->most)
		return;
	reading->listed++;
	text = phrases_join(phrases, reading->most == SIZE_MAX ? 0 : PHRASES_IN_A_LINE);
	add_line(reading->lines,
		 (struct site_detail){.text = g_strdup_printf("%s at %d %d %d: %s",
							      text_short_id(id), at[0], at[1],
							      at[2], text),
				      .is_block_entity = true,
				      .pos = {at[0], at[1], at[2]}});
}

static void note_change(const struct block_change *change, void *data)
{
	struct site_reading *reading = data;
	const struct site_box at = {{change->x, change->y, change->z},
				    {change->x, change->y, change->z}};

	if (!change->pair || !site_boxes_near(&at, &reading->part->box, 0))
		return;
	if (!reading->phrases || !site_boxes_near(&at, &reading->at, 0)) {
		end_block_entity(reading);
		reading->at = at;
		reading->id = g_strdup(change->block_entity);
		reading->phrases = phrases_new();
	}
	if (change->pair->parent)
		phrases_add_change(reading->phrases, change->pair, 0);
	else
		phrases_add(reading->phrases, NULL, 0, "%s", change->a ? "gone" : "new");
}

static bool add_block_entities(GArray *lines, const struct block_comparison *blocks,
			       const struct site *site, size_t most, GError **error)
{
	g_autoptr(block_reader_t) reader = block_reader_new(blocks);
	struct site_reading reading = {.lines = lines, .most = most};
	bool ok = true;

	for (guint i = 0; ok && i < site->parts->len && reading.listed < most; i++) {
		const struct changed_chunk *chunk;

		reading.part = &g_array_index(site->parts, struct site_part, i);
		chunk = &blocks->changed[reading.part->chunk];
		ok = !chunk->tally.block_entities ||
		     block_reader_read(reader, chunk, note_change, &reading, error);
		end_block_entity(&reading);
	}
	if (site->block_entities > reading.listed)
		add_line(lines,
			 (struct site_detail){
				 .text = g_strdup_printf("block entities not listed: %" PRIu64,
							 site->block_entities - reading.listed)});
	return ok;
}

static bool stands_at(const struct site *site, const struct fork *fork, uint32_t index)
{
	struct site_box at;

	if (index == NO_INDEX || !(fork->records[index].flags & RECORD_HAS_POS))
		return false;
	for (int axis = 0; axis < 3; axis++)
		at.from[axis] = at.to[axis] =
			(int32_t)floor(CLAMP(fork->records[index].pos[axis],
					     -WORLD_HORIZONTAL_LIMIT, WORLD_HORIZONTAL_LIMIT));
	return site_boxes_near(&at, &site->box, 1) &&
	       text_same_id(fork_record_dimension(fork, index), site->dimension);
}

static bool add_entities(GArray *lines, const struct comparison *entities, const struct site *site,
			 size_t most, GError **error)
{
	size_t found = 0;

	for (size_t i = 0; i < entities->finding_count; i++) {
		const struct finding *finding = &entities->findings[i];
		g_autoptr(finding_details_t) details = NULL;
		g_autofree char *text = NULL;
		char *line;

		if ((!stands_at(site, entities->a, finding->a) &&
		     !stands_at(site, entities->b, finding->b)) ||
		    found++ >= most)
			continue;
		details = finding_read(entities, finding, error);
		if (!details)
			return false;
		text = phrases_join(details->phrases, PHRASES_IN_A_LINE);
		line = g_strdup_printf("%s at %s: %s", details->title, details->place,
				       *text ? text : finding_kind_word(finding->kind));
		add_line(lines, (struct site_detail){.text = line, .finding = finding});
	}
	if (found > most)
		add_line(lines,
			 (struct site_detail){.text = g_strdup_printf("entities not listed: %zu",
								      found - most)});
	return true;
}

static void detail_clear(void *detail)
{
	g_free(((struct site_detail *)detail)->text);
}

GArray *site_details_list(const struct block_comparison *blocks, const struct site *site,
			  const struct comparison *entities, size_t most, GError **error)
{
	g_autoptr(GArray) lines = g_array_new(FALSE, FALSE, sizeof(struct site_detail));

	g_array_set_clear_func(lines, detail_clear);
	most = most ? most : SIZE_MAX;
	if ((site->block_entities && !add_block_entities(lines, blocks, site, most, error)) ||
	    (entities && !add_entities(lines, entities, site, most, error)))
		return NULL;
	return g_steal_pointer(&lines);
}

GPtrArray *site_details_read(const struct block_comparison *blocks, const struct site *site,
			     const struct comparison *entities, size_t most, GError **error)
{
	g_autoptr(GArray) details = site_details_list(blocks, site, entities, most, error);
	GPtrArray *lines = details ? g_ptr_array_new_with_free_func(g_free) : NULL;

	for (guint i = 0; details && i < details->len; i++)
		g_ptr_array_add(lines,
				g_strdup(g_array_index(details, struct site_detail, i).text));
	return lines;
}
