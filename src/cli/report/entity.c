#include "cli/report/entity.h"

#include <string.h>

#include "base/number.h"
#include "base/text.h"
#include "cli/report/output.h"
#include "compare/findings.h"
#include "compare/riding.h"
#include "nbt/path.h"

#define LINE_WIDTH 80

static char *format_vector(const double vector[3])
{
	GString *text = g_string_new(NULL);

	for (int axis = 0; axis < 3; axis++) {
		g_string_append(text, axis ? " " : "");
		number_append_fixed(text, vector[axis]);
	}
	return g_string_free(text, FALSE);
}

char *report_entity_position(const struct fork *fork, uint32_t index)
{
	const struct record *record = &fork->records[index];

	return record->flags & RECORD_HAS_POS ? format_vector(record->pos) : g_strdup("-");
}

json_object *report_entity_json(const struct fork *fork, uint32_t index)
{
	const struct record *record = &fork->records[index];
	g_autofree char *name = record_name(fork, index);
	json_object *entity = json_object_new_object();

	json_set_integer(entity, "index", index);
	json_set_string(entity, "uuid",
			record->flags & RECORD_HAS_UUID ? FORK_UUID(fork, index) : NULL);
	json_set_string(entity, "type", fork_type(fork, index));
	json_set(entity, "pos",
		 record->flags & RECORD_HAS_POS ? json_new_vector(record->pos) : NULL);
	json_set_string(entity, "name", name);
	return entity;
}

json_object *report_block_json(const char *type, const int32_t pos[3], const char *name,
			       const char *dimension)
{
	json_object *block = json_object_new_object();
	json_object *axes;

	json_set(block, "index", NULL);
	json_set(block, "uuid", NULL);
	json_set_string(block, "type", type);
	axes = json_set_array(block, "pos");
	for (int axis = 0; axis < 3; axis++)
		json_object_array_add(axes, json_object_new_int(pos[axis]));
	json_set_string(block, "name", name);
	json_set_string(block, "dimension", dimension);
	return block;
}

static bool has_children(const struct nbt *tag)
{
	return (tag->type == NBT_COMPOUND || tag->type == NBT_LIST) && tag->count;
}

/* A tag that fits on a line stays on one, and so does a list of numbers. */
static void print_children(const struct nbt *parent, int indent)
{
	for (size_t i = 0; i < parent->count; i++) {
		const struct nbt *child = nbt_child(parent, i);
		g_autoptr(GString) label = g_string_new(NULL);
		g_autofree char *value = snbt_print(child);

		if (parent->type == NBT_COMPOUND)
			nbt_path_append_key(label, parent->members[i].key);
		else
			nbt_path_append_index(label, i);
		if (!has_children(child) ||
		    (child->type == NBT_LIST && nbt_is_number(child->items[0])) ||
		    indent + label->len + strlen(": ") + strlen(value) <= LINE_WIDTH) {
			say("%*s%s: %s", indent, "", label->str, value);
			continue;
		}
		g_clear_pointer(&value, g_free);
		say("%*s%s:", indent, "", label->str);
		print_children(child, indent + 2);
	}
}

void report_tree(const struct nbt *compound, int indent)
{
	if (compound->count)
		print_children(compound, indent);
	else
		say("%*s{}", indent, "");
}

static void print_riding(const struct fork *fork, uint32_t index, enum riding_role role)
{
	const char *uuid;
	uint32_t other;

	for (size_t nth = 0; (uuid = riding_get(fork, index, role, nth, &other)); nth++) {
		g_autofree char *title = other == NO_INDEX ? NULL : record_title(fork, other);

		say("%s: %s, %s", role == RIDING_VEHICLE ? "rides" : "carries", uuid,
		    title ? title : "which is not recorded");
	}
}

void report_entity_tree(const struct fork *fork, uint32_t index, const struct nbt *nbt)
{
	const struct record *record = &fork->records[index];
	g_autofree char *title = record_title(fork, index);
	g_autofree char *position = report_entity_position(fork, index);
	g_autofree char *velocity =
		record->flags & RECORD_HAS_VEL ? format_vector(record->vel) : NULL;
	g_autofree char *whole = nbt && !has_children(nbt) ? snbt_print(nbt) : NULL;

	say("#%u %s", index, title);
	say("uuid: %s", record->flags & RECORD_HAS_UUID ? FORK_UUID(fork, index) : "-");
	say("position: %s in %s", position, fork_record_dimension(fork, index));
	if (velocity)
		say("velocity: %s", velocity);
	print_riding(fork, index, RIDING_VEHICLE);
	print_riding(fork, index, RIDING_PASSENGERS);
	if (whole) {
		say("nbt: %s", whole);
	} else if (nbt) {
		say("nbt:");
		print_children(nbt, 2);
	}
}

void report_search_issues(const struct fork *fork)
{
	/* These are named here, since `inspect` reads no player file and would not list one. */
	for (size_t i = 0; fork->is_save && i < fork->issue_count; i++)
		if (fork->issues[i].code == ISSUE_UNREAD_DATA)
			say_warning("not read: %s", fork->issues[i].message);
	if (fork->issue_count)
		say_warning("%s has %zu %s, so the search may miss records; see mcfork inspect",
			    fork->dir, fork->issue_count,
			    text_plural(fork->issue_count, "issue", "issues"));
}
