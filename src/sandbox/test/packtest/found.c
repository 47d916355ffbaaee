#include "sandbox/test/packtest/found.h"

#include <string.h>

#include "base/text.h"
#include "sandbox/command/args/coordinates.h"
#include "sandbox/command/args/nbt_target.h"
#include "sandbox/command/selection.h"
#include "sandbox/test/packtest/area.h"
#include "sandbox/world/output.h"

#define SHOWN_CHARACTERS 400
#define SHOWN_LINES 3

static void describe_score(struct call *call, const char *holder, const char *objective_name,
			   GString *out)
{
	const struct objective *objective = call_objective(call, objective_name, NULL);
	g_autoptr(GPtrArray) holders = call_holders(call, holder, NULL);
	const struct score *score;

	if (!objective) {
		g_string_append_printf(out, "no objective %s", call_text(call, objective_name));
		return;
	}
	score = holders && holders->len ? score_find(objective, holders->pdata[0]) : NULL;
	if (score)
		g_string_append_printf(out, "%d", score->value);
	else
		g_string_append(out, holders && holders->len ? "no score" : "no such holder");
}

/* A comparison's arguments are the sense, a holder, an objective, an operator and two more. */
static void describe_scores(struct call *call, GString *out)
{
	const struct command *command = call->command;

	describe_score(call, "target", "objective", out);
	if (strstr(command->form->pattern, " matches "))
		return;
	describe_score(call, command->args[command->count - 2].name,
		       command->args[command->count - 1].name, g_string_append(out, " and "));
}

static void describe_block(struct call *call, GString *out)
{
	struct cell_pos pos = call_cell(call, "pos");
	const struct block_state *state = block_get(call->world, pos);

	g_string_append(out, state ? state->text : BLOCK_AIR);
	if (block_data(call->world, pos))
		snbt_append(out, block_data(call->world, pos), SNBT_AS_GAME);
}

/* Keeps, of a compound, only the members that the pattern asks about. */
static struct nbt *narrowed(const struct nbt *tag, const struct nbt *pattern)
{
	struct nbt *kept;

	if (!nbt_is(tag, NBT_COMPOUND) || !nbt_is(pattern, NBT_COMPOUND) || !pattern->count)
		return nbt_copy(tag);
	kept = nbt_new(NBT_COMPOUND);
	for (size_t i = 0; i < pattern->count; i++) {
		const struct nbt_member *member = &pattern->members[i];

		if (nbt_get(tag, member->key))
			nbt_set(kept, member->key,
				narrowed(nbt_get(tag, member->key), member->value));
	}
	return kept;
}

/* Shows what the longest start of the path selects, which is where the path stops matching. */
static void describe_path(const char *text, const struct nbt *root, GString *out)
{
	for (size_t end = strlen(text) + 1; end-- > 0;) {
		g_autofree char *start = NULL;
		g_autoptr(nbt_path_t) path = NULL;
		g_autoptr(GPtrArray) tags = NULL;
		g_autoptr(nbt_t) pattern = NULL;
		g_autoptr(nbt_t) shown = NULL;
		const char *rest = text + end;

		if (end && !strchr(".[{", *rest))
			continue;
		start = g_strndup(text, end);
		path = end ? nbt_path_parse(start, NULL) : NULL;
		tags = path ? nbt_path_select(path, root) : NULL;
		if (end && (!tags || !tags->len))
			continue;
		pattern = *rest == '{' ? snbt_read(&rest, SNBT_RECORDED, NULL) : NULL;
		shown = narrowed(end ? tags->pdata[0] : root, pattern);
		g_string_append_printf(out, "%s%s", start, end ? " = " : "");
		snbt_append(out, shown, SNBT_AS_GAME);
		return;
	}
}

static void describe_data(struct call *call, GString *out)
{
	g_auto(nbt_target_t) target = {0};

	if (nbt_target_load(call, "target", false, &target, NULL) && target.root)
		describe_path(nbt_path_text(call_arg(call, "path")->path), target.root, out);
	else
		g_string_append(out, "nothing there that has data");
}

static void describe_entities(struct call *call, GString *out)
{
	g_autoptr(GPtrArray) found = call_select(call, call_arg(call, "targets")->selector, NULL);
	g_autofree char *name = found && found->len ? entity_name(found->pdata[0]) : NULL;

	g_string_append(out, name ? name : "no such entity");
	if (name && found->len > 1)
		g_string_append_printf(out, " and %u more", found->len - 1);
	if (name && g_str_has_suffix(call->command->form->pattern, " inside") &&
	    !area_contains(call->sandbox->engine->packtest, found->pdata[0]))
		g_string_append(out, " outside the test's area");
}

static bool reaches(const struct output *output, const GPtrArray *receivers)
{
	for (guint i = 0; receivers && i < receivers->len; i++)
		if (g_ptr_array_find_with_equal_func(output->targets,
						     ((struct entity *)receivers->pdata[i])->holder,
						     g_str_equal, NULL))
			return true;
	return !receivers && output->targets->len;
}

GPtrArray *found_chat(const struct test_session *session, const GPtrArray *receivers)
{
	const GPtrArray *outputs = session->sandbox->world->outputs;
	GPtrArray *lines = g_ptr_array_new();

	for (guint i = session->first_output; i < outputs->len; i++) {
		const struct output *output = outputs->pdata[i];

		if (g_str_equal(output->channel, "chat") && reaches(output, receivers))
			g_ptr_array_add(lines, output->text);
	}
	return lines;
}

static void describe_chat(struct call *call, GString *out)
{
	const struct arg *selector = call_arg(call, "receivers");
	g_autoptr(GPtrArray) receivers =
		selector ? call_select(call, selector->selector, NULL) : NULL;
	g_autoptr(GPtrArray) lines = found_chat(call->sandbox->engine->packtest, receivers);
	guint first = lines->len - MIN(lines->len, SHOWN_LINES);

	if (!lines->len)
		g_string_append(out,
				entities_players(call->world)->len
					? "no chat"
					: "no chat, which needs a player to hear it (see @dummy)");
	if (first)
		g_string_append_printf(out, "%u earlier %s, then ", first,
				       text_plural(first, "line", "lines"));
	for (guint i = first; i < lines->len; i++)
		g_string_append_printf(out, "%s\"%s\"", i > first ? ", " : "",
				       (char *)lines->pdata[i]);
}

static const struct {
	const char *words; /* in the pattern of the condition's form */
	void (*describe)(struct call *call, GString *out);
} describers[] = {
	{"unless> score ", describe_scores}, {"unless> block ", describe_block},
	{"unless> data ", describe_data},    {"unless> entity ", describe_entities},
	{"unless> chat ", describe_chat},
};

static struct call call_for(const struct test_session *session, const struct command *condition,
			    const struct source *source)
{
	return (struct call){.sandbox = session->sandbox,
			     .world = session->sandbox->world,
			     .source = source,
			     .command = condition};
}

char *found_describe(struct test_session *session, const struct command *condition,
		     const struct source *source)
{
	struct call call = call_for(session, condition, source);

	for (size_t i = 0; i < G_N_ELEMENTS(describers); i++) {
		GString *out;

		if (!strstr(condition->form->pattern, describers[i].words))
			continue;
		out = g_string_new(NULL);
		describers[i].describe(&call, out);
		if (g_utf8_strlen(out->str, -1) > SHOWN_CHARACTERS) {
			g_string_truncate(out,
					  g_utf8_offset_to_pointer(out->str, SHOWN_CHARACTERS) -
						  out->str);
			g_string_append(out, "...");
		}
		return g_string_free(out, FALSE);
	}
	return NULL;
}

static struct watch *watch_holder(struct call *call)
{
	g_autoptr(GPtrArray) holders = call_holders(call, "target", NULL);

	if (!holders || !holders->len)
		return NULL;
	return watch_score(holders->pdata[0], call_text(call, "objective"));
}

static struct watch *watch_target(struct call *call)
{
	const char *path = nbt_path_text(call_arg(call, "path")->path);
	g_auto(nbt_target_t) target = {0};

	if (!nbt_target_find(call, "target", &target, NULL) || target.type == TARGET_ENTITY)
		return NULL;
	if (target.type == TARGET_BLOCK)
		return watch_block(target.cell);
	return target.storage ? watch_storage_match(target.storage, path) : NULL;
}

struct watch *found_watch(const struct test_session *session, const struct command *condition,
			  const struct source *source)
{
	struct call call = call_for(session, condition, source);
	const char *pattern = condition->form->pattern;

	if (strstr(pattern, "unless> score "))
		return watch_holder(&call);
	if (strstr(pattern, "unless> block "))
		return watch_block(call_cell(&call, "pos"));
	return strstr(pattern, "unless> data ") ? watch_target(&call) : NULL;
}
