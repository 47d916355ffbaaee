/* `data` and `execute if data` read and change the NBT of blocks, entities and storages. */
#include <math.h>

#include "sandbox/command/args/nbt_target.h"
#include "sandbox/command/resolve_text.h"
#include "sandbox/world/memory.h"

enum operation {
	SET,
	MERGE,
	APPEND,
	PREPEND,
	INSERT
};
enum origin {
	FROM_VALUE,
	FROM_PATH,
	FROM_STRING
};

/* A path that finds nothing, or the wrong thing, is a soft failure. A limit is a hard one. */
static bool failed(struct call *call, GError *problem, GError **error)
{
	g_autoptr(GError) owned = problem;

	if (!error_is(problem, ERROR_LIMIT))
		return call_fail(call, "%s", problem->message);
	g_propagate_error(error, g_steal_pointer(&owned));
	return false;
}

static GPtrArray *select_tags(const struct call *call, const char *name, const struct nbt *root,
			      GError **error)
{
	const struct arg *path = call_arg(call, name);
	GPtrArray *tags;

	if (path)
		return nbt_path_require(path->path, root, error);
	tags = g_ptr_array_new();
	g_ptr_array_add(tags, (struct nbt *)root);
	return tags;
}

/* The game counts a string in UTF-16 units. */
static int32_t text_length(const char *text)
{
	int32_t units = 0;

	for (; *text; text++)
		units += ((*text & 0xc0) != 0x80) + ((*text & 0xf8) == 0xf0);
	return units;
}

static int32_t measure(const struct nbt *tag, double scale)
{
	double value = nbt_is_number(tag) ? floor(nbt_number(tag) * scale) : 0;

	if (nbt_is_number(tag))
		return isnan(value) ? 0 : (int32_t)CLAMP(value, INT32_MIN, INT32_MAX);
	return tag->type == NBT_STRING ? text_length(tag->text) : (int32_t)tag->count;
}

static bool data_get(struct call *call, GError **error)
{
	g_auto(nbt_target_t) target = {0};
	g_autoptr(GPtrArray) tags = NULL;
	g_autofree char *name = NULL, *text = NULL;
	GError *problem = NULL;

	if (!nbt_target_load(call, "target", false, &target, error))
		return false;
	if (!target.root)
		return true;
	tags = select_tags(call, "path", target.root, &problem);
	if (!tags)
		return failed(call, problem, error);
	if (tags->len > 1)
		return call_fail(call, "This argument accepts a single NBT value");
	if (call_arg(call, "scale") && !nbt_is_number(tags->pdata[0]))
		return call_fail(call, "Can't get %s; only numeric tags are allowed",
				 nbt_path_text(call_arg(call, "path")->path));
	return call_succeed(
		call,
		call_arg(call, "path") ? measure(tags->pdata[0], call_real(call, "scale", 1)) : 1,
		"%s: %s", name = nbt_target_heading(&target), text = snbt_print(tags->pdata[0]));
}

static bool resolve_written(const struct call *call, const struct nbt_target *target,
			    GError **error)
{
	if (target->type == TARGET_BLOCK)
		return resolve_block_text(call, target->cell, error);
	return !target->entity || resolve_entity_text(call, target->entity, error);
}

static bool commit(struct call *call, struct nbt_target *target, size_t changed, GError **error)
{
	g_autofree char *name = NULL;

	if (!changed)
		return call_fail(
			call,
			"Nothing changed. The specified properties already have these values");
	return nbt_target_commit(call->world, target, error) &&
	       resolve_written(call, target, error) &&
	       call_succeed(call, (int32_t)changed, "Modified %s",
			    name = nbt_target_describe(target));
}

static bool data_merge(struct call *call, GError **error)
{
	g_auto(nbt_target_t) target = {0};

	return nbt_target_load(call, "target", true, &target, error) &&
	       memory_reserve(call->world, 1, memory_of_nbt(call_arg(call, "nbt")->nbt), error) &&
	       (!target.root ||
		commit(call, &target, nbt_merge(target.root, call_arg(call, "nbt")->nbt), error));
}

static bool data_remove(struct call *call, GError **error)
{
	g_auto(nbt_target_t) target = {0};

	return nbt_target_load(call, "target", true, &target, error) &&
	       (!target.root ||
		commit(call, &target, nbt_path_remove(call_arg(call, "path")->path, target.root),
		       error));
}

/* Returns the byte at which a UTF-16 unit starts. */
static const char *text_at(const char *text, int64_t unit)
{
	for (; unit > 0; text = g_utf8_next_char(text))
		unit -= 1 + ((*text & 0xf8) == 0xf0);
	return text;
}

static struct nbt *substring(const struct call *call, const struct nbt *tag, GError **error)
{
	g_autofree char *text = nbt_is_number(tag)
					? snbt_print(tag)
					: g_strdup(nbt_is(tag, NBT_STRING) ? tag->text : NULL);
	int64_t length = text ? text_length(text) : 0;
	int64_t start = call_integer(call, "start", 0), end = call_integer(call, "end", length);

	start += start < 0 ? length : 0;
	end += end < 0 ? length : 0;
	if (!text) {
		fail(error, ERROR_COMMAND, "Expected value, got: %s", nbt_type_name(tag->type));
		return NULL;
	}
	if (start < 0 || start > end || end > length) {
		fail(error, ERROR_COMMAND, "Invalid substring indices: %d to %d", (int)start,
		     (int)end);
		return NULL;
	}
	text[text_at(text, end) - text] = '\0';
	return nbt_new_string(text_at(text, start));
}

static GPtrArray *substrings(const struct call *call, const GPtrArray *tags, GError **error)
{
	g_autoptr(GPtrArray) strings = g_ptr_array_new_with_free_func((GDestroyNotify)nbt_free);

	for (guint i = 0; i < tags->len; i++) {
		struct nbt *string = substring(call, tags->pdata[i], error);

		if (!string)
			return NULL;
		g_ptr_array_add(strings, string);
	}
	return g_steal_pointer(&strings);
}

static bool operate(const struct call *call, struct nbt *root, const GPtrArray *values,
		    size_t *changed, GError **error)
{
	const struct nbt_path *path = call_arg(call, "path")->path;
	enum operation operation = call_integer(call, "operation", INSERT);
	int index =
		(int)call_integer(call, "index", operation == APPEND ? NBT_APPEND : NBT_PREPEND);
	size_t bytes = 0;

	for (guint i = operation == SET ? values->len - 1 : 0; i < values->len; i++)
		bytes += memory_of_nbt(values->pdata[i]);
	if (!memory_reserve(call->world, nbt_path_reach(path, root), bytes, error))
		return false;
	if (operation == SET)
		return nbt_path_set(path, root, values->pdata[values->len - 1], changed, error);
	if (operation == MERGE)
		return nbt_path_merge(path, root, values, changed, error);
	return nbt_path_insert(path, root, index, values, changed, error);
}

static bool data_modify(struct call *call, GError **error)
{
	g_auto(nbt_target_t) target = {0};
	g_auto(nbt_target_t) source = {0};
	g_autoptr(GPtrArray) tags = NULL;
	g_autoptr(GPtrArray) strings = NULL;
	const struct nbt *from;
	GError *problem = NULL;
	size_t changed;

	if (!nbt_target_load(call, "target", true, &target, error) ||
	    (target.root && call->variant != FROM_VALUE &&
	     !nbt_target_load(call, "source", false, &source, error)))
		return false;
	from = call->variant == FROM_VALUE ? call_arg(call, "value")->nbt : source.root;
	if (!target.root || !from)
		return true;
	tags = select_tags(call, "from", from, &problem);
	if (tags && call->variant == FROM_STRING)
		strings = substrings(call, tags, &problem);
	if (problem || !operate(call, target.root, strings ? strings : tags, &changed, &problem))
		return failed(call, problem, error);
	return commit(call, &target, changed, error);
}

static bool if_data(struct call *call, GError **error)
{
	g_auto(nbt_target_t) target = {0};
	g_autoptr(GPtrArray) tags = NULL;

	if (!nbt_target_find(call, "target", &target, error))
		return false;
	if (!nbt_target_open(call->world, &target, false, NULL))
		return call_fail(call, "The target block is not a block entity");
	if (!target.root)
		return true;
	tags = nbt_path_select(call_arg(call, "path")->path, target.root);
	return call_condition(call, (int32_t)tags->len);
}

#define MODIFY "data modify <target:nbt_target> <path:path> "
#define OPERATION MODIFY "<operation:set|merge|append|prepend> "
#define INSERTION MODIFY "insert <index:int> "
#define VALUE "value <value:nbt>"
#define FROM "from <source:nbt_target> [<from:path>]"
#define STRING "string <source:nbt_target> [<from:path>] [<start:int>] [<end:int>]"

const struct form data_forms[] = {
	{"data get <target:nbt_target> [<path:path>] [<scale:real>]", data_get, 0},
	{"data merge <target:nbt_target> <nbt:compound>", data_merge, 0},
	{"data remove <target:nbt_target> <path:path>", data_remove, 0},
	{OPERATION VALUE, data_modify, FROM_VALUE},
	{OPERATION FROM, data_modify, FROM_PATH},
	{OPERATION STRING, data_modify, FROM_STRING},
	{INSERTION VALUE, data_modify, FROM_VALUE},
	{INSERTION FROM, data_modify, FROM_PATH},
	{INSERTION STRING, data_modify, FROM_STRING},
	{"execute <sense:if|unless> data <target:nbt_target> <path:path> [<next:execute>]", if_data,
	 0},
	{0},
};
