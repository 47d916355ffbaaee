#include "sandbox/loot/eval.h"

#include "sandbox/world/memory.h"

static void refuse(struct loot_eval *eval, int limit, const char *what)
{
	if (!eval->error)
		fail(&eval->error, ERROR_LIMIT, "%s: past the limit of %d %s", eval->place, limit,
		     what);
}

void eval_malformed(struct loot_eval *eval, const char *format, ...)
{
	va_list args;

	va_start(args, format);
	g_autofree char *message = g_strdup_vprintf(format, args);
	va_end(args);
	if (!eval->error)
		fail(&eval->error, ERROR_INPUT, "%s: %s", eval->place, message);
}

void eval_unsupported(struct loot_eval *eval, const char *format, ...)
{
	va_list args;

	va_start(args, format);
	g_autofree char *what = g_strdup_vprintf(format, args);
	va_end(args);
	if (!eval->error)
		sandbox_unsupported(eval->context->sandbox, what, &eval->error);
}

bool eval_step(struct loot_eval *eval)
{
	if (++eval->steps > LOOT_STEP_LIMIT)
		refuse(eval, LOOT_STEP_LIMIT, "rolls, entries and functions");
	return !eval->error && task_continues(eval->context->sandbox->task, &eval->error);
}

bool eval_deepen(struct loot_eval *eval)
{
	if (eval->depth == LOOT_DEPTH_LIMIT)
		refuse(eval, LOOT_DEPTH_LIMIT, "levels of nesting; does it refer to itself?");
	eval->depth += !eval->error;
	return !eval->error;
}

void eval_measure(struct loot_eval *eval, const struct nbt *stack)
{
	eval->bytes += eval->error ? 0 : memory_of_nbt(stack);
	if (eval->bytes > LOOT_SIZE_LIMIT)
		refuse(eval, LOOT_SIZE_LIMIT, "bytes of items");
}

json_object *eval_enter(struct loot_eval *eval, enum json_kind kind, const char *id,
			json_object *json)
{
	struct sandbox *sandbox = eval->context->sandbox;
	const struct json_file *file = NULL;

	if (eval->error || (kind == JSON_LOOT_TABLE && id == id_of("empty")))
		return NULL;
	if (id) {
		file = packs_json(sandbox->packs, kind, id, &eval->error);
		json = file ? file->json : NULL;
	}
	if (kind == JSON_LOOT_TABLE && error_is(eval->error, ERROR_NOT_FOUND) &&
	    g_str_has_prefix(id, "minecraft:")) {
		g_clear_error(&eval->error);
		eval_unsupported(eval, "the game's loot table %s, which is missing from the packs",
				 id);
	}
	if (eval->depth > 0)
		loot_excuse_missing(sandbox, &eval->error);
	if (!json || !eval_deepen(eval))
		return NULL;
	if (file)
		eval->place = file->path;
	return json;
}

void eval_leave(struct loot_eval *eval, const char *place)
{
	eval->depth--;
	eval->place = place;
}

GPtrArray *eval_new_stacks(void)
{
	return g_ptr_array_new_with_free_func((GDestroyNotify)nbt_free);
}

/* Takes over `stack`. */
static void append(struct loot_eval *eval, GPtrArray *stacks, struct nbt *stack)
{
	eval_measure(eval, stack);
	if (stacks->len == LOOT_STACK_LIMIT)
		refuse(eval, LOOT_STACK_LIMIT, "stacks");
	if (eval->error)
		nbt_free(stack);
	else
		g_ptr_array_add(stacks, stack);
}

struct nbt *eval_new_air(void)
{
	struct nbt *stack = nbt_new(NBT_COMPOUND);

	nbt_set_text(stack, "id", "minecraft:air");
	nbt_set(stack, "count", nbt_new_integer(NBT_INT, 0));
	return stack;
}

void eval_add_stack(struct loot_eval *eval, GPtrArray *stacks, struct nbt *stack)
{
	append(eval, stacks, stack ?: eval_new_air());
}

GPtrArray *eval_split(struct loot_eval *eval, const GPtrArray *stacks)
{
	GPtrArray *parts = eval_new_stacks();

	for (guint i = 0; i < stacks->len && !eval->error; i++) {
		const struct nbt *stack = stacks->pdata[i];
		int32_t left = stack_id(stack) == id_of("air") ? 0 : stack_count(stack);
		int32_t limit = stack_limit(stack);

		do
			append(eval, parts, stack_resized(stack, MIN(left, limit)));
		while ((left -= limit) > 0 && !eval->error);
	}
	return parts;
}
