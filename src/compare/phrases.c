#include "compare/phrases.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "base/coordinate.h"
#include "base/number.h"
#include "base/text.h"
#include "registry/stacks.h"
#include "select/traits.h"

#define VALUE_CHARACTERS 40
#define CONTEXT_CHARACTERS 10
#define MOST_DECIMALS 20
#define LARGEST_FIXED 1e15

static void phrase_clear(void *data)
{
	struct phrase *phrase = data;

	g_free(phrase->text);
	g_free(phrase->path);
}

GArray *phrases_new(void)
{
	GArray *phrases = g_array_new(FALSE, FALSE, sizeof(struct phrase));

	g_array_set_clear_func(phrases, phrase_clear);
	return phrases;
}

void phrases_add(GArray *phrases, const char *path, size_t shared, const char *format, ...)
{
	struct phrase phrase = {.path = g_strdup(path), .shared = shared};
	va_list args;

	va_start(args, format);
	phrase.text = g_strdup_vprintf(format, args);
	va_end(args);
	g_array_append_val(phrases, phrase);
}

/* Prints a real number with at most this many decimals. */
static void append_real(GString *out, double value, int decimals)
{
	char format[16], text[64];

	if (!(fabs(value) < LARGEST_FIXED) || decimals > MOST_DECIMALS) {
		number_append_java(out, value, false);
		return;
	}
	g_snprintf(format, sizeof(format), "%%.%df", decimals);
	g_ascii_formatd(text, sizeof(text), format, value);
	g_string_append(out, coordinate_text(g_ascii_strtod(text, NULL), COORDINATE_EXACT).text);
}

/* The fewest decimals, from 2, that show the larger part of a change. */
static int decimals_for(double change)
{
	if (!isfinite(change) || change == 0)
		return 2;
	return MAX(2, (int)ceil(-log10(fabs(change) / 2)));
}

char *phrase_of_vectors(const double *a, const double *b, size_t axes)
{
	GString *text = g_string_new(NULL);
	double largest = 0;

	for (size_t axis = 0; axis < axes; axis++)
		largest = fmax(largest, fabs(b[axis] - a[axis]));
	for (size_t i = 0; i < 2 * axes; i++) {
		if (i)
			g_string_append(text, i == axes ? " → " : " ");
		append_real(text, i < axes ? a[i] : b[i - axes], decimals_for(largest));
	}
	return g_string_free(text, FALSE);
}

char *phrase_of_move(double distance)
{
	GString *text = g_string_new("moved ");

	if (distance > 0 && distance < 1e-6) {
		char brief[G_ASCII_DTOSTR_BUF_SIZE];

		g_string_append(text, g_ascii_formatd(brief, sizeof(brief), "%.2g", distance));
	} else {
		append_real(text, distance, distance >= 1 ? 1 : decimals_for(distance));
	}
	return g_string_free(text, FALSE);
}

char *phrase_of_stack(const struct nbt *tag)
{
	const struct nbt *count = stack_count_tag(tag);

	if (!stack_is(tag))
		return NULL;
	return g_strdup_printf("%s ×%s", text_short_id(nbt_get_string(tag, "id")),
			       number_brief(nbt_is_number(count) ? nbt_number(count) : 1).text);
}

static bool is_real(const struct nbt *tag)
{
	return nbt_is(tag, NBT_FLOAT) || nbt_is(tag, NBT_DOUBLE);
}

/* With `typed`, a number keeps the letter of its type. */
static char *value_text(const struct nbt *tag, bool typed)
{
	struct uuid uuid;

	if (!tag)
		return g_strdup("none");
	if (nbt_is(tag, NBT_STRING) && g_str_has_prefix(tag->text, "minecraft:") && !typed)
		return g_strdup(text_short_id(tag->text));
	if (nbt_to_uuid(tag, &uuid) && !typed)
		return g_strdup(uuid_format(uuid).text);
	if (!nbt_is_number(tag) || typed)
		return snbt_print(tag);
	if (is_real(tag)) {
		GString *text = g_string_new(NULL);

		append_real(text, tag->real, decimals_for(tag->real));
		return g_string_free(text, FALSE);
	}
	return g_strdup_printf("%" PRId64, tag->integer);
}

/* Cuts a long value to the part where it first leaves the other. */
static char *shorten(const char *value, const char *other)
{
	g_autofree char *valid = g_utf8_make_valid(value, -1);
	g_autofree char *part = NULL;
	glong length = g_utf8_strlen(valid, -1), from;
	size_t same = 0;

	if (length <= VALUE_CHARACTERS)
		return g_steal_pointer(&valid);
	while (valid[same] && valid[same] == other[same])
		same++;
	from = g_utf8_strlen(valid, (gssize)same);
	from = from < VALUE_CHARACTERS - CONTEXT_CHARACTERS ? 0 : from - CONTEXT_CHARACTERS;
	part = g_utf8_substring(valid, from, MIN(from + VALUE_CHARACTERS, length));
	return g_strconcat(from ? "…" : "", part, from + VALUE_CHARACTERS < length ? "…" : "",
			   NULL);
}

static char *values_text(const struct nbt *const tags[2], bool typed)
{
	g_autofree char *a = value_text(tags[0], typed), *b = value_text(tags[1], typed);
	g_autofree char *short_a = shorten(a, b), *short_b = shorten(b, a);

	if (!typed && strcmp(a, b) == 0)
		return values_text(tags, true);
	return g_strconcat(short_a, " → ", short_b, NULL);
}

static char *change_text(const struct nbt *const tags[2])
{
	if (is_real(tags[0]) && nbt_is(tags[1], tags[0]->type))
		return phrase_of_vectors(&tags[0]->real, &tags[1]->real, 1);
	return values_text(tags, false);
}

/* An item of a keyed list goes by the values of its key: attributes[max_health]. */
static void append_item_step(GString *out, const struct nbt_pair *pair)
{
	g_autoptr(nbt_t) key = nbt_pair_key(pair);

	if (!key) {
		nbt_path_append_index(out, nbt_pair_index(pair));
		return;
	}
	for (uint32_t i = 0; i < key->count; i++) {
		const struct nbt *field = nbt_child(key, i);
		g_autofree char *value = value_text(field, false);

		g_string_append_printf(out, "%c%s", i ? ',' : '[',
				       nbt_is(field, NBT_STRING) ? text_short_id(field->text)
								 : value);
	}
	g_string_append_c(out, ']');
}

/* Appends the path from `top` down to `pair`, for reading. A NULL `top` is the root. */
static void append_label(GString *out, const struct nbt_pair *pair, const struct nbt_pair *top)
{
	if (!pair->parent || pair == top)
		return;
	append_label(out, pair->parent, top);
	if (!pair->name)
		append_item_step(out, pair);
	else
		g_string_append_printf(out, "%s%s", out->len ? "." : "", text_short_id(pair->name));
}

static char *label_of(const struct nbt_pair *pair, const struct nbt_pair *top)
{
	GString *label = g_string_new(NULL);

	append_label(label, pair, top);
	return g_string_free(label, FALSE);
}

static const struct nbt *either_tag(const struct nbt_pair *pair)
{
	return pair->tags[pair->tags[0] ? 0 : 1];
}

/* "slot 0" in the holder's own container, and otherwise as in "equipment.mainhand". */
static char *slot_label(const struct nbt_pair *stack)
{
	const struct nbt *slot = nbt_get(either_tag(stack), "Slot");
	const struct nbt_pair *list = stack->parent;
	g_autofree char *holder = NULL;

	if (stack->name || !nbt_is_number(slot))
		return label_of(stack, NULL);
	holder = label_of(list, NULL);
	if (strcmp(holder, "Items") == 0 || strcmp(holder, "Inventory") == 0)
		return g_strdup_printf("slot %s", number_brief(nbt_number(slot)).text);
	return g_strdup_printf("%s slot %s", holder, number_brief(nbt_number(slot)).text);
}

/* Adds a phrase about all of `pair`, unless an earlier difference within it has done that. */
static void add_once(GArray *phrases, const struct nbt_pair *pair, size_t shared, const char *label,
		     const char *separator, const char *change)
{
	g_autofree char *path = nbt_pair_keyed_path(pair);
	g_autofree char *text = g_strconcat(label, *label ? separator : "", change, NULL);
	struct phrase *last =
		phrases->len ? &g_array_index(phrases, struct phrase, phrases->len - 1) : NULL;

	if (last && g_strcmp0(last->path, path) == 0 && strcmp(last->text, text) == 0)
		last->shared = MIN(last->shared, shared);
	else
		phrases_add(phrases, path, shared, "%s", text);
}

static bool is_empty(const struct nbt *tag)
{
	return !tag || (nbt_is(tag, NBT_COMPOUND) && !tag->count);
}

/* Whether it is a stack on one side, and a stack or nothing on the other. */
static bool is_slot(const struct nbt_pair *pair)
{
	bool a = stack_is(pair->tags[0]), b = stack_is(pair->tags[1]);

	return pair->parent && (a || b) && (a || is_empty(pair->tags[0])) &&
	       (b || is_empty(pair->tags[1]));
}

/* `pair` is the difference, at or within `slot`. */
static void add_slot(GArray *phrases, const struct nbt_pair *slot, const struct nbt_pair *pair,
		     size_t shared)
{
	g_autofree char *a = phrase_of_stack(slot->tags[0]), *b = phrase_of_stack(slot->tags[1]);
	g_autofree char *label = slot_label(slot), *inner = NULL, *values = NULL, *change = NULL;
	const char *id = nbt_get_string(slot->tags[0], "id");
	bool is_count =
		pair->parent == slot && either_tag(pair) == stack_count_tag(either_tag(slot));

	if (g_strcmp0(a, b) != 0 &&
	    (is_count || g_strcmp0(id, nbt_get_string(slot->tags[1], "id")) != 0)) {
		change = g_strconcat(a ? a : "empty", " → ", b ? b : "empty", NULL);
		add_once(phrases, slot, shared, label, ": ", change);
		return;
	}
	inner = label_of(pair, slot);
	values = change_text(pair->tags);
	change = g_strjoin(
		" ", text_short_id(id),
		inner + (g_str_has_prefix(inner, "components.") ? strlen("components.") : 0),
		values, NULL);
	add_once(phrases, pair, shared, label, ": ", change);
}

/* The game leaves an empty container out, so one that a side lacks is told stack by stack. */
static bool add_container(GArray *phrases, const struct nbt_pair *pair, size_t shared)
{
	const struct nbt *container = either_tag(pair);
	int side = pair->tags[0] ? 0 : 1;

	if (pair->tags[!side] || !(nbt_is(container, NBT_LIST) || nbt_is(container, NBT_COMPOUND)))
		return false;
	for (uint32_t i = 0; i < container->count; i++)
		if (!stack_is(nbt_child(container, i)))
			return false;
	for (uint32_t i = 0; i < container->count; i++) {
		struct nbt_pair slot = {.parent = pair, .index = {i, i}};

		slot.tags[side] = nbt_child(container, i);
		if (container->type == NBT_COMPOUND)
			slot.name = container->members[i].key;
		add_slot(phrases, &slot, &slot, shared);
	}
	return container->count > 0;
}

/* Tells of Pos, Motion or Rotation as a whole. False if `list` is none of them. */
static bool add_vector(GArray *phrases, const struct nbt_pair *list, size_t shared)
{
	static const char *const names[] = {"Pos", "Motion", "Rotation", NULL};
	g_autofree char *label = NULL, *change = NULL;
	double values[2][3], distance = 0;
	uint32_t axes;
	bool is_pos;

	if (!list || !list->name || !g_strv_contains(names, list->name))
		return false;
	axes = list->tags[0]->count;
	if (!nbt_is(list->tags[0], NBT_LIST) || axes > 3 || list->tags[1]->count != axes)
		return false;
	for (uint32_t axis = 0; axis < axes; axis++) {
		const struct nbt *a = list->tags[0]->items[axis], *b = list->tags[1]->items[axis];

		if (!is_real(a) || a->type != b->type)
			return false;
		values[0][axis] = a->real;
		values[1][axis] = b->real;
		distance = hypot(distance, b->real - a->real);
	}
	is_pos = strcmp(list->name, "Pos") == 0;
	label = label_of(is_pos ? list->parent : list, NULL);
	change = is_pos ? phrase_of_move(distance) : phrase_of_vectors(values[0], values[1], axes);
	add_once(phrases, list, shared, label, " ", change);
	return true;
}

/* Tells of CustomName in plain text. False if `pair` is not within it, or if only a style differs.
 */
static bool add_name(GArray *phrases, const struct nbt_pair *pair, size_t shared)
{
	g_autofree char *change = NULL;
	g_autoptr(nbt_t) a = NULL, b = NULL;
	g_autofree char *name_a = NULL, *name_b = NULL;

	while (pair->parent && pair->parent->parent)
		pair = pair->parent;
	if (!pair->parent || g_strcmp0(pair->name, "CustomName") != 0)
		return false;
	name_a = traits_name(pair->parent->tags[0]);
	name_b = traits_name(pair->parent->tags[1]);
	if (g_strcmp0(name_a, name_b) == 0)
		return false;
	a = name_a ? nbt_new_string(name_a) : NULL;
	b = name_b ? nbt_new_string(name_b) : NULL;
	change = values_text((const struct nbt *[]){a, b}, true);
	add_once(phrases, pair, shared, "name", " ", change);
	return true;
}

/* Returns the array that `pair` is a part of if that is a uuid on both sides, or else `pair`. */
static const struct nbt_pair *whole_uuid(const struct nbt_pair *pair)
{
	const struct nbt_pair *array = pair->parent;
	struct uuid uuid;

	if (array && nbt_is(array->tags[0], NBT_INT_ARRAY) && nbt_to_uuid(array->tags[0], &uuid) &&
	    nbt_to_uuid(array->tags[1], &uuid))
		return array;
	return pair;
}

void phrases_add_change(GArray *phrases, const struct nbt_pair *pair, size_t shared)
{
	g_autofree char *label = NULL, *change = NULL;

	if (!either_tag(pair)) {
		phrases_add(phrases, NULL, shared, "NBT differs, and is absent or malformed");
		return;
	}
	for (const struct nbt_pair *outer = pair; outer; outer = outer->parent)
		if (is_slot(outer)) {
			add_slot(phrases, outer, pair, shared);
			return;
		}
	if (add_container(phrases, pair, shared) || add_vector(phrases, pair->parent, shared) ||
	    add_name(phrases, pair, shared))
		return;
	pair = whole_uuid(pair);
	/* An item of a set, such as Tags, is its own key, so its index says nothing. */
	if (pair->key && !pair->key->fields[0] && !pair->key->by_position)
		label = label_of(pair->parent, NULL);
	else
		label = label_of(pair, NULL);
	change = change_text(pair->tags);
	add_once(phrases, pair, shared, label, " ", change);
}

static void add_reported(const char *path, const struct nbt_pair *pair, void *phrases)
{
	(void)path;
	phrases_add_change(phrases, pair, 0);
}

GArray *phrases_between(const struct nbt *a, const struct nbt *b,
			const struct nbt_diff_options *options)
{
	GArray *phrases = phrases_new();

	nbt_diff(a, b, options, add_reported, phrases);
	return phrases;
}

/* Whether the path, which may be NULL, is at or within one of the NULL-ended `members`. */
static bool is_within(const char *path, const char *const *members)
{
	size_t length = path ? strcspn(path, ".[") : 0;

	for (; length && *members; members++)
		if (strncmp(path, *members, length) == 0 && !(*members)[length])
			return true;
	return false;
}

bool phrase_path_is_routine(const char *path)
{
	static const char *const of_any[] = {
		"Motion",	   "Rotation",	 "OnGround",	"FallDistance",
		"fall_distance",   "Brain",	 "Age",		"EggLayTime",
		"HurtByTimestamp", "HurtTime",	 "InWaterTime", "LastGossipDecay",
		"PortalCooldown",  "Passengers", NULL};
	static const char *const of_players[] = {"XpSeed",
						 "XpP",
						 "warden_spawn_tracker",
						 "foodTickTimer",
						 "foodExhaustionLevel",
						 "foodSaturationLevel",
						 "SleepTimer",
						 "SelectedItemSlot",
						 "recipeBook",
						 NULL};

	return is_within(path, of_any) || is_within(path, of_players);
}

size_t phrase_commonness(const char *path, size_t shared)
{
	static const char *const weighty[] = {"Health", "Inventory", "EnderItems", NULL};

	return is_within(path, weighty) ? shared / 10 : shared;
}

static int most_telling_first(const void *first, const void *second)
{
	const struct phrase *x = first, *y = second;
	int routine = phrase_path_is_routine(x->path) - phrase_path_is_routine(y->path);
	size_t of_x = phrase_commonness(x->path, x->shared);
	size_t of_y = phrase_commonness(y->path, y->shared);

	return routine ? routine : (of_x > of_y) - (of_x < of_y);
}

void phrases_sort(GArray *phrases)
{
	g_array_sort(phrases, most_telling_first);
}

char *phrases_join(const GArray *phrases, size_t most)
{
	GString *text = g_string_new(NULL);
	size_t shown = most ? MIN(most, phrases->len) : phrases->len;

	for (size_t i = 0; i < shown; i++)
		g_string_append_printf(text, "%s%s", i ? ", " : "",
				       g_array_index(phrases, struct phrase, i).text);
	if (shown < phrases->len)
		g_string_append_printf(text, ", +%zu more", phrases->len - shown);
	return g_string_free(text, FALSE);
}
