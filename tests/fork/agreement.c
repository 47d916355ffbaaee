#include "tests/fork/agreement.h"

#include <math.h>
#include <string.h>

#include "base/json.h"

static bool same_text(struct text_field a, struct text_field b)
{
	return a.state == b.state && a.value.length == b.value.length &&
	       memcmp(a.value.text, b.value.text, a.value.length) == 0;
}

static bool same_vector(struct vector_field a, struct vector_field b)
{
	for (int axis = 0; a.state == FIELD_PRESENT && axis < 3; axis++)
		if (a.value[axis] != b.value[axis] ||
		    !signbit(a.value[axis]) != !signbit(b.value[axis]))
			return false;
	return a.state == b.state;
}

/* The scanner keeps the text as it is spelled, and json-c prints it anew. */
static bool same_json(struct span ours, struct span theirs)
{
	g_autoptr(json_object) value = NULL;

	if (!ours.length || !theirs.length)
		return ours.length == theirs.length;
	return json_parse(ours.text, ours.length, &value, NULL, NULL) &&
	       strcmp(json_text(value), theirs.text) == 0;
}

static const char *difference(struct line_fields ours, const struct line_fields *theirs,
			      enum simd simd)
{
	g_autoptr(GString) nbt = g_string_new(NULL);

	escape_decode(nbt, ours.nbt.value.text, ours.nbt.value.length, simd);
	ours.nbt.value = (struct span){nbt->str, nbt->len};
	if (ours.order_state != theirs->order_state || ours.order != theirs->order)
		return "order";
	if (!same_text(ours.uuid, theirs->uuid) || !same_text(ours.type, theirs->type))
		return "uuid or type";
	if (!same_vector(ours.pos, theirs->pos) || !same_vector(ours.vel, theirs->vel))
		return "pos or vel";
	if (!same_text(ours.vehicle, theirs->vehicle) || ours.rider != theirs->rider)
		return "vehicle or restorable";
	if (!same_json(ours.passengers, theirs->passengers))
		return "passengers";
	return same_text(ours.nbt, theirs->nbt) ? NULL : "nbt";
}

const char *scan_disagreement(struct span line)
{
	g_auto(line_fields_t) theirs = {0};
	struct line_fields fastest, portable;
	bool taken = scan_line(line, &fastest, SIMD_FASTEST);
	const char *found;

	if (taken != scan_line(line, &portable, SIMD_PORTABLE))
		return "whether the line is ordinary";
	if (!taken)
		return NULL;
	if (!line_parse(line, &theirs))
		return "whether the line is a record";
	found = difference(fastest, &theirs, SIMD_FASTEST);
	return found ? found : difference(portable, &theirs, SIMD_PORTABLE);
}
