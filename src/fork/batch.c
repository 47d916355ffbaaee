/* Without its cache of known types, `inspect` runs 1.1 times as many instructions. */
#include "fork/batch.h"

#include <string.h>

#include "base/json.h"
#include "base/text.h"
#include "fork/scan.h"

#define USUAL_LINE_LENGTH 1024

/* What a field must be, and what it means if it is not. */
struct field_rule {
	const char *name, *expected;
	enum issue_code malformed;
	bool optional, stops_restore;
};

static const struct field_rule order_rule = {
	.name = "order", .expected = "an integer", .malformed = ISSUE_ORDER_TYPE};
static const struct field_rule uuid_rule = {
	.name = "uuid", .expected = "a non-empty string", .malformed = ISSUE_BAD_FIELD};
static const struct field_rule type_rule = {.name = "type",
					    .expected = "a resource id such as minecraft:pig",
					    .malformed = ISSUE_BAD_FIELD,
					    .stops_restore = true};
static const struct field_rule pos_rule = {.name = "pos",
					   .expected = "three finite numbers",
					   .malformed = ISSUE_BAD_FIELD,
					   .stops_restore = true};
static const struct field_rule vel_rule = {.name = "vel",
					   .expected = "three finite numbers",
					   .malformed = ISSUE_BAD_FIELD,
					   .optional = true};
static const struct field_rule nbt_rule = {
	.name = "nbt", .expected = "a string", .malformed = ISSUE_BAD_FIELD};

/* Whether a field of the newest record is usable. If not, it adds the issue. */
static bool usable(struct table *table, const struct field_rule *rule, enum field_state state)
{
	struct issue issue;

	if (state == FIELD_PRESENT)
		return true;
	issue = table_record_issue(table,
				   state == FIELD_ABSENT ? ISSUE_MISSING_FIELD : rule->malformed,
				   table->count - 1);
	issue.stops_restore = rule->stops_restore;
	if (state == FIELD_MALFORMED)
		table_add_issue(table, issue, "\"%s\" is not %s", rule->name, rule->expected);
	else if (!rule->optional)
		table_add_issue(table, issue, "the record has no \"%s\"", rule->name);
	return false;
}

static enum field_state checked_state(enum field_state state, bool well_formed)
{
	return state == FIELD_PRESENT && !well_formed ? FIELD_MALFORMED : state;
}

static void keep_text(struct table *table, GArray *texts, struct span text)
{
	g_autofree char *string = span_to_string(text);

	table_add_text(table, texts, table->count - 1, string);
}

static void add_order(struct batch *batch, const struct line_fields *fields)
{
	int64_t order = usable(&batch->table, &order_rule, fields->order_state)
				? MAX(fields->order, NO_ORDER + 1)
				: NO_ORDER;

	g_array_append_val(batch->orders, order);
}

static void add_uuid(struct batch *batch, struct record *record, const struct text_field *field)
{
	struct table *table = &batch->table;
	struct span text = field->value;

	if (table->count > 1)
		g_string_append_c(batch->uuids, ':');
	g_string_append_len(batch->uuids, text.text, text.length);
	if (usable(table, &uuid_rule, checked_state(field->state, text.length > 0)))
		record->flags |= RECORD_HAS_UUID;
	if (!span_to_uuid(text, &record->uuid) && text.length) {
		record->flags |= RECORD_ODD_UUID;
		keep_text(table, table->odd_uuids, text);
	}
}

static size_t known_slot(struct span name)
{
	size_t last = name.length ? (guchar)name.text[name.length - 1] : 0;

	return (name.length * 7 + last) % KNOWN_TYPES;
}

static void add_type(struct batch *batch, struct record *record, const struct text_field *field)
{
	struct table *table = &batch->table;
	struct span text = field->value;
	struct known_type *known = &batch->known_types[known_slot(text)];
	g_autofree char *name = NULL;

	if (text.length && text.length == known->name.length &&
	    memcmp(text.text, known->name.text, text.length) == 0) {
		record->flags |= RECORD_HAS_TYPE;
		record->type = known->number;
		g_array_index(table->types, struct type_count, known->number).count++;
		return;
	}
	name = text.length ? span_to_string(text) : NULL;
	record->type = table_count_type(table, name ? name : "?", 1);
	if (usable(table, &type_rule,
		   checked_state(field->state, text_is_resource_id(text.text, text.length)))) {
		record->flags |= RECORD_HAS_TYPE;
		text.text = g_array_index(table->types, struct type_count, record->type).name;
		*known = (struct known_type){text, record->type};
	}
}

static void keep_passenger(struct table *table, json_object *value)
{
	if (json_object_is_type(value, json_type_string))
		keep_text(table, table->passengers,
			  (struct span){json_object_get_string(value),
					json_object_get_string_len(value)});
	else if (value)
		table_add_text(table, table->passengers, table->count - 1, json_text(value));
}

/* A passenger that is no uuid is kept as its text, so that a change to it still shows. */
static void add_passengers(struct table *table, struct span json)
{
	g_autoptr(json_object) list = NULL;

	if (!json.length || (json.length == 2 && *json.text == '['))
		return;
	if (!json_parse(json.text, json.length, &list, NULL, NULL))
		keep_text(table, table->passengers, json);
	else if (!json_object_is_type(list, json_type_array))
		keep_passenger(table, list);
	else
		for (size_t i = 0; i < json_object_array_length(list); i++)
			keep_passenger(table, json_object_array_get_idx(list, i));
}

static void add_fields(struct batch *batch, struct record *record, const struct line_fields *fields)
{
	struct table *table = &batch->table;

	add_order(batch, fields);
	add_uuid(batch, record, &fields->uuid);
	add_type(batch, record, &fields->type);
	if (usable(table, &pos_rule, fields->pos.state)) {
		record->flags |= RECORD_HAS_POS;
		memcpy(record->pos, fields->pos.value, sizeof(record->pos));
	}
	if (usable(table, &vel_rule, fields->vel.state)) {
		record->flags |= RECORD_HAS_VEL;
		memcpy(record->vel, fields->vel.value, sizeof(record->vel));
	}
	if (usable(table, &nbt_rule, fields->nbt.state))
		record->flags |= RECORD_HAS_NBT;
	if (fields->rider)
		record->flags |= RECORD_RIDER;
	if (fields->vehicle.value.length)
		keep_text(table, table->vehicles, fields->vehicle.value);
	add_passengers(table, fields->passengers);
}

/*
 * `stored` is what fork_read_nbt will read again. A whole line has bare quotes and escaped NBT has
 * none, so the one never has the hash of the other.
 */
static void add_record(struct batch *batch, const struct range_reader *reader,
		       const struct line_fields *fields, struct span stored, uint32_t flags)
{
	struct record *record = table_extend(&batch->table, 1);

	*record = (struct record){.line = reader->lines, .flags = flags};
	add_fields(batch, record, fields);
	if (record->flags & RECORD_HAS_NBT) {
		record->offset = reader->offset + (stored.text - reader->buffer);
		record->length = stored.length;
		span_hash(stored, record->nbt_hash);
	}
}

static void add_odd_line(struct batch *batch, const struct range_reader *reader, struct span line)
{
	g_auto(line_fields_t) fields = {0};

	if (line_parse(line, &fields)) {
		add_record(batch, reader, &fields, line, RECORD_ODD_LINE);
	} else {
		struct issue issue = {.code = fields.problem_code,
				      .stops_restore = true,
				      .line = reader->lines,
				      .index = NO_INDEX};

		table_add_issue(&batch->table, issue, "%s", fields.problem);
	}
}

static void add_line(struct batch *batch, const struct range_reader *reader, struct span line)
{
	struct line_fields fields;

	if (scan_line(line, &fields, SIMD_FASTEST))
		add_record(batch, reader, &fields, fields.nbt.value, 0);
	else
		add_odd_line(batch, reader, line);
}

struct batch *batch_parse(struct range_reader *reader)
{
	struct batch *batch = g_new0(struct batch, 1);
	size_t likely = MIN(reader->end - reader->next, SOURCE_RANGE_SIZE) / USUAL_LINE_LENGTH;
	struct span line;

	table_init(&batch->table);
	table_reserve(&batch->table, likely);
	batch->orders = g_array_sized_new(FALSE, FALSE, sizeof(int64_t), likely);
	batch->uuids = g_string_sized_new(likely * (UUID_LENGTH + 1));
	while (!batch->too_long && range_next_line(reader, &line)) {
		batch->too_long = line.length > JSON_SIZE_LIMIT;
		if (!batch->too_long)
			add_line(batch, reader, line);
	}
	batch->table.lines = reader->lines;
	return batch;
}

void batch_free(struct batch *batch)
{
	table_clear(&batch->table);
	g_array_unref(batch->orders);
	g_string_free(batch->uuids, TRUE);
	g_free(batch);
}
