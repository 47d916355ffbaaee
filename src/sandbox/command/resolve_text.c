#include "sandbox/command/resolve_text.h"

#include <string.h>

#include "sandbox/command/args/coordinates.h"
#include "sandbox/command/args/text.h"
#include "sandbox/command/render_text.h"
#include "sandbox/command/text_sources.h"

#define DEPTH_LIMIT 100 /* the game's; deeper parts show nothing */

struct resolver {
	struct call *call;
	const struct entity *viewer;
	size_t parts, bytes, depth;
	GError **error;
};

/* Every component that these functions pass around is a compound. */
static struct nbt *resolve(struct resolver *resolver, const struct nbt *component);

static struct nbt *new_literal(const char *text, const char *color)
{
	struct nbt *literal = nbt_new(NBT_COMPOUND);

	nbt_set_text(literal, "text", text);
	nbt_set_text(literal, "color", color);
	return literal;
}

/* Takes over a component. The game writes one that is nothing but text as a string. */
static struct nbt *collapsed(struct nbt *component)
{
	struct nbt *text = component->count == 1 ? nbt_take(component, "text") : NULL;

	if (!text)
		return component;
	nbt_free(component);
	return text;
}

/* Takes over `child`. NULL, which is a child that could not be resolved, returns false. */
static bool add_child(struct nbt *parent, struct nbt *child)
{
	struct nbt *extra = nbt_get(parent, "extra");

	if (child && !extra)
		extra = nbt_set(parent, "extra", nbt_new(NBT_LIST));
	return child && nbt_append(extra, collapsed(child));
}

static bool add_children(struct resolver *resolver, struct nbt *parent, const struct nbt *list,
			 uint32_t first)
{
	for (uint32_t i = first; list && i < list->count; i++)
		if (!add_child(parent, resolve(resolver, list->items[i])))
			return false;
	return true;
}

/* A number that stands for a component shows no type suffix. */
static struct nbt *number_text(const struct nbt *number)
{
	g_autofree char *printed = snbt_print(number);

	printed[strlen(printed) - (number->type != NBT_INT)] = '\0';
	return new_literal(printed, NULL);
}

static struct nbt *resolve_separator(struct resolver *resolver, const struct nbt *component,
				     const char *color)
{
	const struct nbt *separator = nbt_get(component, "separator");

	return separator ? resolve(resolver, separator) : new_literal(", ", color);
}

/* The first tag is the parent of the separators and of the other tags. */
static struct nbt *resolve_nbt(struct resolver *resolver, const struct nbt *component)
{
	g_autoptr(nbt_t) tags = text_read_nbt(resolver->call, component, resolver->error);
	g_autoptr(nbt_t) result = NULL;

	if (!tags)
		return NULL;
	for (uint32_t i = 0; i < tags->count; i++) {
		struct nbt *part;

		if (i && !add_child(result, resolve_separator(resolver, component, NULL)))
			return NULL;
		part = resolve(resolver, tags->items[i]);
		if (!part)
			return NULL;
		if (i)
			add_child(result, part);
		else
			result = part;
	}
	return result ? g_steal_pointer(&result) : new_literal("", NULL);
}

/* Packs read an entity's UUID, or a player's name, from the insertion. */
static struct nbt *entity_text(const struct world *world, const struct entity *entity)
{
	g_autofree char *name = render_name(world, entity);
	struct nbt *text = new_literal(name, NULL);

	nbt_set_text(text, "insertion", entity->holder);
	return text;
}

static struct nbt *resolve_selector(struct resolver *resolver, const struct nbt *component)
{
	const struct world *world = resolver->call->world;
	g_autoptr(GPtrArray) found =
		text_select(resolver->call, nbt_get_string(component, "selector"), resolver->error);
	g_autoptr(nbt_t) result = NULL;

	if (!found)
		return NULL;
	if (found->len == 1)
		return entity_text(world, found->pdata[0]);
	result = new_literal("", NULL);
	for (guint i = 0; i < found->len; i++) {
		g_autoptr(nbt_t) name = entity_text(world, found->pdata[i]);

		if ((i && !add_child(result, resolve_separator(resolver, component, "gray"))) ||
		    !add_child(result, resolve(resolver, name)))
			return NULL;
	}
	return g_steal_pointer(&result);
}

static struct nbt *resolve_score(struct resolver *resolver, const struct nbt *reference)
{
	const struct score *score;
	bool ambiguous = false;
	char digits[sizeof("-2147483648")] = "";

	if (!text_find_score(resolver->call, reference, resolver->viewer, &score, &ambiguous,
			     resolver->error))
		return NULL;
	if (score && !ambiguous)
		g_snprintf(digits, sizeof(digits), "%d", score->value);
	return new_literal(digits, NULL);
}

static struct nbt *resolve_arguments(struct resolver *resolver, const struct nbt *with)
{
	g_autoptr(nbt_t) result = nbt_new(NBT_COMPOUND);

	for (uint32_t i = 0; with && i < with->count; i++) {
		const struct nbt *given = with->items[i];
		struct nbt *argument =
			nbt_is_number(given) ? nbt_copy(given) : resolve(resolver, given);

		if (!argument)
			return NULL;
		nbt_append(i ? nbt_get(result, "with") : nbt_set(result, "with", nbt_new(NBT_LIST)),
			   collapsed(argument));
	}
	return g_steal_pointer(&result);
}

static struct nbt *resolve_content(struct resolver *resolver, const struct nbt *component)
{
	const struct nbt *value;

	switch (component_content(component, &value)) {
	case CONTENT_SCORE:
		return resolve_score(resolver, value);
	case CONTENT_SELECTOR:
		return resolve_selector(resolver, component);
	case CONTENT_NBT:
		return resolve_nbt(resolver, component);
	case CONTENT_TEXT:
		return resolve(resolver, value);
	default:
		return resolve_arguments(resolver, nbt_get(component, "with"));
	}
}

static struct nbt *resolve_compound(struct resolver *resolver, const struct nbt *component)
{
	static const char *const used_up[] = {"",	  "type",      "text",	  "score",
					      "selector", "separator", "nbt",	  "source",
					      "entity",	  "block",     "storage", "interpret",
					      "plain",	  "with",      "extra",	  NULL};
	g_autoptr(nbt_t) result = resolve_content(resolver, component);

	if (!result || !add_children(resolver, result, nbt_get(component, "extra"), 0))
		return NULL;
	for (uint32_t i = 0; i < component->count; i++)
		if (!g_strv_contains(used_up, component->members[i].key))
			nbt_set(result, component->members[i].key,
				nbt_copy(component->members[i].value));
	return g_steal_pointer(&result);
}

static struct nbt *resolve(struct resolver *resolver, const struct nbt *component)
{
	g_autoptr(nbt_t) result = NULL;

	if (component->type == NBT_STRING)
		resolver->bytes += strlen(component->text);
	if (++resolver->parts > RENDER_PART_LIMIT || resolver->bytes > RENDER_SIZE_LIMIT) {
		fail(resolver->error, ERROR_LIMIT,
		     "a text component is past the limit of %d parts or %d bytes",
		     RENDER_PART_LIMIT, RENDER_SIZE_LIMIT);
		return NULL;
	}
	if (component->type == NBT_STRING)
		return new_literal(component->text, NULL);
	if (nbt_is_number(component))
		return number_text(component);
	if (resolver->depth == DEPTH_LIMIT)
		return new_literal("", NULL);
	resolver->depth++;
	if (component->type == NBT_COMPOUND) {
		result = resolve_compound(resolver, component);
	} else {
		result = resolve(resolver, component->items[0]);
		if (result && !add_children(resolver, result, component, 1))
			g_clear_pointer(&result, nbt_free);
	}
	resolver->depth--;
	return g_steal_pointer(&result);
}

struct nbt *resolve_text(struct call *call, const struct nbt *component,
			 const struct entity *viewer, GError **error)
{
	struct resolver resolver = {.call = call, .viewer = viewer, .error = error};
	struct nbt *resolved = resolve(&resolver, component);

	return resolved ? collapsed(resolved) : NULL;
}

static bool reads_world(const struct nbt *component)
{
	const struct nbt *value;
	enum content content;

	if (nbt_is(component, NBT_LIST)) {
		for (uint32_t i = 0; i < component->count; i++)
			if (reads_world(component->items[i]))
				return true;
		return false;
	}
	if (!nbt_is(component, NBT_COMPOUND))
		return false;
	content = component_content(component, &value);
	return content == CONTENT_SCORE || content == CONTENT_SELECTOR || content == CONTENT_NBT ||
	       reads_world(nbt_get(component, "extra")) || reads_world(nbt_get(component, "with"));
}

static void append_json(GString *out, const struct nbt *tag)
{
	bool is_object = tag->type == NBT_COMPOUND;

	if (tag->type == NBT_BYTE) {
		g_string_append(out, tag->integer ? "true" : "false");
	} else if (nbt_is_number(tag)) {
		snbt_append(out, tag, SNBT_AS_MOD);
		g_string_truncate(out, out->len - (tag->type != NBT_INT));
	} else if (tag->type == NBT_STRING) {
		snbt_append_string(out, tag->text, SNBT_AS_MOD);
	} else {
		g_string_append_c(out, is_object ? '{' : '[');
		for (uint32_t i = 0; i < tag->count; i++) {
			g_string_append(out, i ? "," : "");
			if (is_object) {
				snbt_append_string(out, tag->members[i].key, SNBT_AS_MOD);
				g_string_append_c(out, ':');
			}
			append_json(out, nbt_child(tag, i));
		}
		g_string_append_c(out, is_object ? '}' : ']');
	}
}

/* Takes over a component, and returns it as a string of JSON. */
static struct nbt *as_json(struct nbt *component)
{
	g_autoptr(GString) json = g_string_new(NULL);

	append_json(json, component);
	nbt_free(component);
	return nbt_new_string(json->str);
}

struct nbt *resolve_item_text(struct sandbox *sandbox, struct entity *self,
			      const struct nbt *component, GError **error)
{
	const struct version *version = sandbox->world->policy.version;
	struct source source = {.self = self, .dimension = id_overworld()};
	struct call call = {.sandbox = sandbox, .world = sandbox->world, .source = &source};
	struct nbt *text;

	if (!component_check(component, version, error))
		return NULL;
	if (self)
		source_move_to(&source, self);
	if (self || !reads_world(component))
		text = resolve_text(&call, component, self, error);
	else
		text = nbt_copy(component);
	return text && version->grammar == SNBT_LEGACY ? as_json(text) : text;
}

/*
 * Resolves a component as it is stored, which before 1.21.5 is a string of JSON. *resolved stays
 * NULL if there is nothing to resolve.
 */
static bool resolve_stored(const struct call *call, const struct source *source,
			   const struct nbt *stored, struct nbt **resolved, GError **error)
{
	const struct version *version = call->world->policy.version;
	bool is_json = version->grammar == SNBT_LEGACY && nbt_is(stored, NBT_STRING);
	g_autoptr(nbt_t) parsed = is_json ? component_parse(stored->text, NULL) : NULL;
	const struct nbt *component = is_json ? parsed : stored;
	struct call there = *call;

	if (!reads_world(component) || !component_check(component, version, NULL))
		return true;
	there.source = source;
	*resolved = resolve_text(&there, component, source->self, error);
	if (*resolved && is_json)
		*resolved = as_json(*resolved);
	return *resolved != NULL;
}

bool resolve_entity_text(const struct call *call, struct entity *entity, GError **error)
{
	const struct nbt *text = nbt_get(entity->data, "text");
	struct source source = {.self = entity};
	struct nbt *resolved = NULL;

	for (guint i = 0; i < entity_rider_count(entity); i++)
		if (!resolve_entity_text(call, entity->passengers->pdata[i], error))
			return false;
	if (!text || !g_str_equal(entity->type, "minecraft:text_display"))
		return true;
	source_move_to(&source, entity);
	if (!resolve_stored(call, &source, text, &resolved, error))
		return false;
	if (resolved)
		nbt_set(entity->data, "text", resolved);
	return true;
}

static bool resolve_lines(const struct call *call, struct cell_pos pos, struct nbt *side,
			  GError **error)
{
	const struct source source = {.dimension = pos.dimension,
				      .pos = {pos.x + 0.5, pos.y + 0.5, pos.z + 0.5}};
	struct nbt *lines = nbt_get(side, "messages");

	for (uint32_t i = 0; nbt_is(lines, NBT_LIST) && i < lines->count; i++) {
		struct nbt *resolved = NULL;

		if (!resolve_stored(call, &source, lines->items[i], &resolved, error))
			return false;
		if (resolved)
			nbt_set_item(lines, i, resolved);
	}
	return true;
}

bool resolve_block_text(const struct call *call, struct cell_pos pos, GError **error)
{
	const struct nbt *stored = block_data(call->world, pos);
	g_autoptr(nbt_t) data = NULL;

	if (!nbt_get(stored, "front_text") && !nbt_get(stored, "back_text"))
		return true;
	data = nbt_copy(stored);
	if (!resolve_lines(call, pos, nbt_get(data, "front_text"), error) ||
	    !resolve_lines(call, pos, nbt_get(data, "back_text"), error))
		return false;
	block_put(call->world, pos, block_get(call->world, pos), data);
	return true;
}
