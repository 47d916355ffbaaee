/* `item` fills or modifies a slot, and `execute if items` counts what is in slots. */
#include "sandbox/command/args/item.h"
#include "sandbox/command/args/coordinates.h"
#include "sandbox/command/args/item_predicate.h"
#include "sandbox/command/reply.h"
#include "sandbox/command/selection.h"
#include "sandbox/loot/loot.h"
#include "sandbox/world/memory.h"

static bool put_in_block(struct call *call, const struct nbt *stack)
{
	g_autoptr(nbt_t) view = call_container(call, "pos", "Target");
	struct cell_pos pos = call_cell(call, "pos");
	g_autoptr(nbt_t) held = stack_resized(stack, MIN(stack_count(stack), stack_limit(stack)));

	if (!view)
		return true;
	if (!block_slot_set(call->world, pos, call_text(call, "slot"), held))
		return call_fail(call, "The target does not have slot %s", call_text(call, "slot"));
	return call_succeed(call, 1, "Replaced a slot at %d, %d, %d with [%s]", pos.x, pos.y, pos.z,
			    label_of(stack_id(stack)).text);
}

static bool put(struct call *call, const struct nbt *stack, GError **error)
{
	if (call_arg(call, "pos"))
		return put_in_block(call, stack);

	g_autoptr(GPtrArray) targets = call_entities(call, "targets", error);

	if (!targets || targets->len == 0)
		return targets != NULL;

	g_autoptr(GPtrArray) changed = g_ptr_array_new();
	int slot = call_slots(call, "slot").first;

	if (slot >= SLOT_UNMODELLED) {
		call_end(call, true, 1);
		return sandbox_unsupported(call->sandbox, call_text(call, "slot"), error);
	}
	if (!memory_reserve(call->world, targets->len, memory_of_nbt(stack), error))
		return false;
	for (size_t i = 0; i < targets->len && slot_accepts(slot, stack); i++) {
		if (!entity_stack_set(call->world->policy.version, targets->pdata[i], slot, stack))
			continue;
		g_ptr_array_add(changed, targets->pdata[i]);
		if (slot < SLOT_ENDER &&
		    !call_inventory_changed(call, targets->pdata[i], stack, error))
			return false;
	}
	if (changed->len == 0)
		return call_fail(call, "No targets accepted item [%s] into slot %s",
				 label_of(stack_id(stack)).text, call_text(call, "slot"));
	return call_succeed(call, changed->len, "Replaced a slot on %s with [%s]",
			    label_of_entities(changed, "entities").text,
			    label_of(stack_id(stack)).text);
}

static bool replace_with(struct call *call, GError **error)
{
	g_autoptr(nbt_t) stack = call_stack(call, (int32_t)call_integer(call, "count", 1));

	if (stack_count(stack) > stack_limit(stack))
		return call_fail(call, "%s can only stack up to %d", stack_id(stack),
				 stack_limit(stack));
	return put(call, stack, error);
}

/* Applies the command's modifier, if it has one. */
static bool apply_modifier(struct call *call, struct nbt **stack, GError **error)
{
	const struct arg *modifier = call_arg(call, "modifier");
	struct predicate_context context = {.sandbox = call->sandbox};
	struct predicate_input input = call_loot_input(call);

	return !modifier ||
	       loot_modify(&context, &input, modifier->text, modifier->custom, stack, error);
}

static bool replace_from(struct call *call, GError **error)
{
	int slot = call_slots(call, "from").first;
	g_autoptr(nbt_t) stack = NULL;
	bool exists;

	if (call_arg(call, "source_pos")) {
		g_autoptr(nbt_t) view = call_container(call, "source_pos", "Source");

		if (!view)
			return true;
		if (!call_check_loot_table(call, view, error))
			return false;
		exists = container_stack_get(view, slot, &stack);
	} else {
		struct entity *source;

		if (!call_entity(call, "source", &source, error))
			return false;
		if (!source)
			return true;
		if (!call_check_loot_table(call, source->data, error))
			return false;
		exists = entity_stack_get(source, slot, &stack);
	}
	if (!exists)
		return call_fail(call, "The source does not have slot %s", call_text(call, "from"));
	return apply_modifier(call, &stack, error) && put(call, stack, error);
}

static bool modify_block(struct call *call, GError **error)
{
	g_autoptr(nbt_t) view = call_container(call, "pos", "Target");
	g_autoptr(nbt_t) stack = NULL;

	if (!view)
		return true;
	if (!call_check_loot_table(call, view, error))
		return false;
	if (!container_stack_get(view, call_slots(call, "slot").first, &stack))
		return call_fail(call, "The target does not have slot %s", call_text(call, "slot"));
	return apply_modifier(call, &stack, error) && put_in_block(call, stack);
}

TARGETS_FORM(modify_entities, targets)
{
	g_autoptr(GPtrArray) changed = g_ptr_array_new();
	int slot = call_slots(call, "slot").first;
	const char *id = NULL;

	if (slot >= SLOT_UNMODELLED) {
		call_end(call, true, 1);
		return sandbox_unsupported(call->sandbox, call_text(call, "slot"), error);
	}
	for (size_t i = 0; i < targets->len; i++) {
		struct entity *entity = targets->pdata[i];
		g_autoptr(nbt_t) stack = NULL;

		if (!call_check_loot_table(call, entity->data, error))
			return false;
		if (!entity_stack_get(entity, slot, &stack))
			continue;
		if (!task_continues(call->sandbox->task, error) ||
		    !apply_modifier(call, &stack, error) ||
		    !memory_reserve(call->world, 1, memory_of_nbt(stack), error))
			return false;
		if (!slot_accepts(slot, stack) ||
		    !entity_stack_set(call->world->policy.version, entity, slot, stack))
			continue;
		g_ptr_array_add(changed, entity);
		id = stack_id(stack);
		if (slot < SLOT_ENDER && !call_inventory_changed(call, entity, stack, error))
			return false;
	}
	if (changed->len == 0)
		return call_fail(call, "No targets accepted item into slot %s",
				 call_text(call, "slot"));
	return call_succeed(call, changed->len, "Replaced a slot on %s with [%s]",
			    label_of_entities(changed, "entities").text, label_of(id).text);
}

/* Counts the matching items of an entity or, if that is NULL, of the container in `view`. */
static bool count_items(const struct call *call, const struct entity *entity,
			const struct nbt *view, int64_t *total, GError **error)
{
	struct slot_run run = call_slots(call, "slots");

	if (!call_check_loot_table(call, entity ? entity->data : view, error))
		return false;
	for (int slot = run.first; slot < run.first + run.count; slot++) {
		g_autoptr(nbt_t) stack = NULL;
		bool passes;

		if (entity)
			entity_stack_get(entity, slot, &stack);
		else
			container_stack_get(view, slot, &stack);
		if (!call_item_matches(call, stack, &passes, error))
			return false;
		if (passes)
			*total = MIN(*total + stack_count(stack), INT32_MAX);
	}
	return true;
}

TARGETS_FORM(if_entity_items, targets)
{
	int64_t total = 0;

	for (size_t i = 0; i < targets->len; i++)
		if (!count_items(call, targets->pdata[i], NULL, &total, error))
			return false;
	return call_condition(call, (int32_t)total);
}

static bool if_block_items(struct call *call, GError **error)
{
	g_autoptr(nbt_t) view = call_container(call, "pos", "Source");
	int64_t total = 0;

	return !view || (count_items(call, NULL, view, &total, error) &&
			 call_condition(call, (int32_t)total));
}

#define BLOCK "block <pos:block_pos> <slot:slot> "
#define ENTITY "entity <targets:entities> <slot:slot> "
#define WITH "with <item:item> [<count:int(1..99)>]"
#define FROM_BLOCK "from block <source_pos:block_pos> <from:slot> [<modifier:resource>]"
#define FROM_ENTITY "from entity <source:entity> <from:slot> [<modifier:resource>]"
#define TEST " <slots:slots> <test:item_predicate> [<next:execute>]"

const struct form item_forms[] = {
	{"item replace " BLOCK WITH, replace_with, 0},
	{"item replace " ENTITY WITH, replace_with, 0},
	{"item replace " BLOCK FROM_BLOCK, replace_from, 0},
	{"item replace " BLOCK FROM_ENTITY, replace_from, 0},
	{"item replace " ENTITY FROM_BLOCK, replace_from, 0},
	{"item replace " ENTITY FROM_ENTITY, replace_from, 0},
	{"item modify " BLOCK "<modifier:resource>", modify_block, 0},
	{"item modify " ENTITY "<modifier:resource>", modify_entities, 0},
	{"execute <sense:if|unless> items entity <targets:entities>" TEST, if_entity_items, 0},
	{"execute <sense:if|unless> items block <pos:block_pos>" TEST, if_block_items, 0},
	{0},
};
