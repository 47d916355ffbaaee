#include "sandbox/command/render_text.h"

#include <string.h>

#include "sandbox/command/args/text.h"
#include "sandbox/command/text_sources.h"
#include "sandbox/world/entity.h"

#define DEPTH_LIMIT 600 /* past any component that was typed; deeper parts show nothing */

static const char *const flag_names[] = {"bold", "italic", "underlined", "strikethrough",
					 "obfuscated"};

struct style {
	const char *color; /* interned; may be NULL */
	unsigned flags;	   /* a bit for each of flag_names */
};

struct renderer {
	struct call *call;
	const struct entity *viewer;
	GString *text;
	struct nbt *segments;
	size_t run_start; /* the text from here on has no segment yet */
	struct style run_style;
	size_t parts, depth;
	bool ambiguous; /* a score's selector found several entities */
	GError **error;
};

static bool render(struct renderer *renderer, const struct nbt *component, struct style style);

static void end_run(struct renderer *renderer)
{
	struct style style = renderer->run_style;

	if (renderer->run_start == renderer->text->len)
		return;

	struct nbt *segment = nbt_new(NBT_COMPOUND);

	nbt_set(segment, "text", nbt_new_string(renderer->text->str + renderer->run_start));
	if (style.color)
		nbt_set(segment, "color", nbt_new_string(style.color));
	for (size_t i = 0; i < G_N_ELEMENTS(flag_names); i++)
		nbt_set(segment, flag_names[i], nbt_new_integer(NBT_BYTE, style.flags >> i & 1));
	nbt_append(renderer->segments, segment);
	renderer->run_start = renderer->text->len;
}

static void emit_sized(struct renderer *renderer, const char *text, size_t length,
		       struct style style)
{
	if (!length)
		return;
	if (style.color != renderer->run_style.color || style.flags != renderer->run_style.flags)
		end_run(renderer);
	renderer->run_style = style;
	g_string_append_len(renderer->text, text, (gssize)length);
}

static void emit(struct renderer *renderer, const char *text, struct style style)
{
	emit_sized(renderer, text, strlen(text), style);
}

/* A number that stands for a component shows no type suffix. */
static void emit_literal(struct renderer *renderer, const struct nbt *tag, struct style style)
{
	if (tag->type == NBT_STRING) {
		emit(renderer, tag->text, style);
		return;
	}

	g_autofree char *printed = snbt_print(tag);

	emit_sized(renderer, printed,
		   strlen(printed) - (nbt_is_number(tag) && tag->type != NBT_INT), style);
}

static struct style with_color(struct style style, const char *color)
{
	if (color)
		style.color = g_str_equal(color, "reset") ? NULL : g_intern_string(color);
	return style;
}

/* A list has the style of its first item, which is the parent of the rest. */
static struct style style_of(const struct nbt *component, struct style style)
{
	while (nbt_is_sequence(component))
		component = component->items[0];
	for (size_t i = 0; i < G_N_ELEMENTS(flag_names); i++) {
		unsigned on = text_flag(component, flag_names[i]);

		if (nbt_get(component, flag_names[i]))
			style.flags = (style.flags & ~(1U << i)) | on << i;
	}
	return with_color(style, nbt_get_string(component, "color"));
}

static const char *team_option(const struct world *world, const struct entity *entity,
			       const char *option, const char *fallback)
{
	const struct team *team = team_of(world, entity->holder);
	const char *value = team ? g_hash_table_lookup(team->options, option) : NULL;

	return value ? value : fallback;
}

char *render_name(const struct world *world, const struct entity *entity)
{
	g_autofree char *name = entity_name(entity);

	return g_strconcat(team_option(world, entity, "prefix", ""), name,
			   team_option(world, entity, "suffix", ""), NULL);
}

static bool render_separator(struct renderer *renderer, const struct nbt *component,
			     struct style style, const char *default_color)
{
	const struct nbt *separator = nbt_get(component, "separator");

	if (separator)
		return render(renderer, separator, style);
	emit(renderer, ", ", with_color(style, default_color));
	return true;
}

static bool render_selector(struct renderer *renderer, const struct nbt *component,
			    struct style style)
{
	const struct world *world = renderer->call->world;
	g_autoptr(GPtrArray) found =
		text_select(renderer->call, nbt_get_string(component, "selector"), renderer->error);

	for (guint i = 0; found && i < found->len; i++) {
		g_autofree char *name = render_name(world, found->pdata[i]);
		const char *color = team_option(world, found->pdata[i], "color", "reset");

		if (i && !render_separator(renderer, component, style, "gray"))
			return false;
		emit(renderer, name,
		     g_str_equal(color, "reset") ? style : with_color(style, color));
	}
	return found;
}

static bool render_score(struct renderer *renderer, const struct nbt *reference, struct style style)
{
	const struct score *score;

	if (!text_find_score(renderer->call, reference, renderer->viewer, &score,
			     &renderer->ambiguous, renderer->error))
		return false;

	g_autofree char *digits = score ? g_strdup_printf("%d", score->value) : NULL;

	if (digits)
		emit(renderer, digits, style);
	return true;
}

static bool render_nbt(struct renderer *renderer, const struct nbt *component, struct style style)
{
	g_autoptr(nbt_t) tags = text_read_nbt(renderer->call, component, renderer->error);

	for (uint32_t i = 0; tags && i < tags->count; i++) {
		if (i && !render_separator(renderer, component, style, NULL))
			return false;
		if (!render(renderer, tags->items[i], style))
			return false;
	}
	return tags;
}

/* Reads "s" or "2$s" after a percent sign. It fails unless `with` has that argument. */
static bool read_placeholder(const char **cursor, const struct nbt *with, size_t *next,
			     const struct nbt **argument)
{
	size_t digits = strspn(*cursor, "0123456789");
	size_t index = digits ? g_ascii_strtoull(*cursor, NULL, 10) - 1 : (*next)++;
	const char *ending = digits ? "$s" : "s";

	if (!with || index >= with->count || strncmp(*cursor + digits, ending, strlen(ending)) != 0)
		return false;
	*cursor += digits + strlen(ending);
	*argument = with->items[index];
	return true;
}

static bool fits_format(const char *format, const struct nbt *with)
{
	const struct nbt *argument;
	size_t next = 0;

	while ((format = strchr(format, '%'))) {
		if (*++format == '%')
			format++;
		else if (!read_placeholder(&format, with, &next, &argument))
			return false;
	}
	return true;
}

/* There are no language files, so the format is the fallback, or else the key. */
static bool render_translation(struct renderer *renderer, const struct nbt *component,
			       struct style style)
{
	const char *format = nbt_get_string(component, "fallback");
	const struct nbt *with = nbt_get(component, "with"), *argument;
	size_t next = 0;

	if (!format)
		format = nbt_get_string(component, "translate");

	bool fits = fits_format(format, with);

	for (const char *mark; fits && (mark = strchr(format, '%'));) {
		emit_sized(renderer, format, mark - format, style);
		format = mark + 1;
		if (*format == '%')
			emit_sized(renderer, format++, 1, style);
		else if (read_placeholder(&format, with, &next, &argument) &&
			 !render(renderer, argument, style))
			return false;
	}
	emit(renderer, format, style);
	return true;
}

static bool render_content(struct renderer *renderer, const struct nbt *component,
			   struct style style)
{
	const struct nbt *value;

	switch (component_content(component, &value)) {
	case CONTENT_TRANSLATE:
		return render_translation(renderer, component, style);
	case CONTENT_SCORE:
		return render_score(renderer, value, style);
	case CONTENT_SELECTOR:
		return render_selector(renderer, component, style);
	case CONTENT_NBT:
		return render_nbt(renderer, component, style);
	case CONTENT_OBJECT:
		return sandbox_unsupported(renderer->call->sandbox, "object text component",
					   renderer->error);
	default:
		emit_literal(renderer, value, style);
		return true;
	}
}

static bool render_parts(struct renderer *renderer, const struct nbt *component, struct style style)
{
	const struct nbt *children =
		nbt_is_sequence(component) ? component : nbt_get(component, "extra");

	if (component->type == NBT_COMPOUND) {
		if (!render_content(renderer, component, style))
			return false;
	} else if (!children) {
		emit_literal(renderer, component, style);
	}
	for (uint32_t i = 0; children && i < children->count; i++) {
		if (!render(renderer, children->items[i], style))
			return false;
	}
	return true;
}

static bool render(struct renderer *renderer, const struct nbt *component, struct style style)
{
	if (++renderer->parts > RENDER_PART_LIMIT || renderer->text->len > RENDER_SIZE_LIMIT)
		return fail(renderer->error, ERROR_LIMIT,
			    "a text component is past the limit of %d parts or %d bytes",
			    RENDER_PART_LIMIT, RENDER_SIZE_LIMIT);
	if (renderer->depth == DEPTH_LIMIT)
		return true;
	renderer->depth++;

	bool done = render_parts(renderer, component, style_of(component, style));

	renderer->depth--;
	return done;
}

bool render_arg(struct call *call, const char *name, const struct entity *viewer,
		struct rendering *rendering, GError **error)
{
	g_autoptr(GString) text = g_string_new(NULL);
	g_autoptr(nbt_t) segments = nbt_new(NBT_LIST);
	struct renderer renderer = {
		.call = call, .viewer = viewer, .text = text, .segments = segments, .error = error};

	if (!render(&renderer, call_arg(call, name)->nbt, (struct style){0}))
		return false;
	if (renderer.ambiguous)
		return call_fail(call, "Only one entity is allowed, but the provided selector "
				       "allows more than one");
	end_run(&renderer);
	rendering->text = g_strdup(text->str);
	rendering->segments = g_steal_pointer(&segments);
	return true;
}

void rendering_clear(struct rendering *rendering)
{
	g_free(rendering->text);
	nbt_free(rendering->segments);
}

bool render_plain(struct call *call, const char *name, const char *fallback, char **text,
		  GError **error)
{
	g_auto(rendering_t) rendering = {0};

	if (!call_arg(call, name))
		rendering.text = g_strdup(fallback);
	else if (!render_arg(call, name, call->source->self, &rendering, error))
		return false;
	*text = g_steal_pointer(&rendering.text);
	return true;
}
