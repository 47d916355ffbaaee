/* The part of a comparison's report that says who rides what, as text and as JSON. */
#include "compare/riding.h"
#include "base/json.h"
#include "base/text.h"
#include "cli/report/output.h"
#include "cli/report/text.h"

/* For the caller to free. */
static char *describe(const struct fork *fork, uint32_t index, enum riding_role role)
{
	GString *text = g_string_new(NULL);
	const char *uuid;
	uint32_t record;

	for (size_t nth = 0; (uuid = riding_get(fork, index, role, nth, &record)); nth++)
		g_string_append_printf(text, "%s%s (%s)", nth ? ", " : "", uuid,
				       record == NO_INDEX ? "a player, or not recorded"
							  : fork_type(fork, record));
	if (!text->len)
		g_string_append(text, "(none)");
	return g_string_free(text, FALSE);
}

static void report_entity(const struct comparison *comparison, uint32_t index)
{
	report_entity_heading(comparison->a, index);
	for (enum riding_role role = 0; role < RIDING_ROLE_COUNT; role++)
		if (riding_differs(comparison, index, role)) {
			g_autofree char *a = describe(comparison->a, index, role);
			g_autofree char *b = describe(comparison->b, comparison->in_b[index], role);

			say("    %s: %s -> %s", riding_role_name(role), a, b);
		}
}

void report_riding(const struct comparison *comparison, size_t top)
{
	size_t count = comparison->riding_count, shown = report_rows(count, top);

	if (!count)
		return;
	say("riding: differs for %zu %s", count, text_plural(count, "entity", "entities"));
	for (size_t i = 0, left = shown; left; i++)
		if (comparison->marks[i] & MARK_RIDING) {
			report_entity(comparison, i);
			left--;
		}
	if (shown < count)
		say("  and %zu more", count - shown);
	say_blank();
}

static void set_side(json_object *entry, const char *side, const struct fork *fork, uint32_t index)
{
	json_object *object = json_set_object(entry, side), *passengers;
	const char *uuid;
	uint32_t record;

	json_set_string(object, "vehicle", fork_vehicle(fork, index, &record));
	passengers = json_set_array(object, "passengers");
	for (size_t nth = 0; (uuid = fork_passenger(fork, index, nth, &record)); nth++)
		json_object_array_add(passengers, json_object_new_string(uuid));
}

void report_riding_json(json_object *riding, const struct comparison *comparison)
{
	for (uint32_t i = 0; i < comparison->a->count; i++) {
		json_object *entry;

		if (!(comparison->marks[i] & MARK_RIDING))
			continue;
		entry = json_object_new_object();
		json_object_array_add(riding, entry);
		json_set_string(entry, "uuid", FORK_UUID(comparison->a, i));
		json_set_string(entry, "type", fork_type(comparison->a, i));
		set_side(entry, "a", comparison->a, i);
		set_side(entry, "b", comparison->b, comparison->in_b[i]);
	}
}
