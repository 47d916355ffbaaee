#include "sandbox/advancement/event_log.h"

#include "sandbox/world/stack.h"

void event_log_completion(struct nbt *completed, const char *advancement, const char *criterion)
{
	struct nbt *record = nbt_new(NBT_COMPOUND);

	nbt_set_text(record, "advancement", advancement);
	nbt_set_text(record, "criterion", criterion);
	nbt_append(completed, record);
}

static void describe(struct nbt *record, const struct player_event *event)
{
	static const char *const axes[] = {"blockX", "blockY", "blockZ"};

	nbt_set_text(record, "type", event->type);
	nbt_set_text(record, "item", event->stack ? stack_id(event->stack) : NULL);
	nbt_set_text(record, "entity", event->entity);
	nbt_set_text(record, "target", event->target);
	nbt_set_text(record, "block", event->block);
	nbt_set_text(record, "recipe", event->recipe);
	nbt_set_text(record, "from", event->from);
	nbt_set_text(record, "to", event->to);
	nbt_set_text(record, "damageSource", event->damage_type);
	if (event->has_response)
		nbt_set(record, "response", nbt_new_integer(NBT_BYTE, event->response));
	if (event->has_amount)
		nbt_set(record, "damageAmount", nbt_new_number(NBT_DOUBLE, event->amount));
	if (event->has_pos) {
		struct nbt *pos = nbt_set(record, "blockPos", nbt_new(NBT_LIST));

		for (size_t i = 0; i < G_N_ELEMENTS(axes); i++) {
			nbt_set(record, axes[i], nbt_new_integer(NBT_INT, event->pos[i]));
			nbt_append(pos, nbt_new_integer(NBT_INT, event->pos[i]));
		}
	}
}

void event_log_add(struct world *world, const struct entity *player,
		   const struct player_event *event, struct nbt *completed, bool success)
{
	g_autoptr(nbt_t) owned = completed;
	struct nbt *record;

	if (!world->events || world->events->count == EVENT_LOG_LIMIT) {
		g_clear_pointer(&world->events, nbt_free);
		return;
	}
	record = nbt_new(NBT_COMPOUND);
	nbt_set(record, "tick", nbt_new_integer(NBT_LONG, world->game_time));
	nbt_set_text(record, "player", player->holder);
	nbt_set(record, "success", nbt_new_integer(NBT_BYTE, success));
	nbt_set(record, "advancements", g_steal_pointer(&owned));
	describe(record, event);
	if (event->has_pos && !event->dimension && player->dimension != id_overworld())
		nbt_set_text(record, "impliedDimension", player->dimension);
	if (event->action) {
		nbt_set_text(record, "inputDevice", player->player->input_device);
		nbt_set_text(record, "inputCode", player->player->input_code);
		nbt_set_text(record, "inputAction", player->player->input_action);
	}
	nbt_append(world->events, record);
}

const char *event_log_dimension(const struct world *world, const int32_t pos[3])
{
	for (size_t i = world->events ? world->events->count : 0; i-- > 0;) {
		const struct nbt *record = world->events->items[i];
		const struct nbt *implied = nbt_get(record, "impliedDimension");
		double at[3];

		if (nbt_to_vector(nbt_get(record, "blockPos"), at) && at[0] == pos[0] &&
		    at[1] == pos[1] && at[2] == pos[2])
			return implied ? g_intern_string(implied->text) : id_overworld();
	}
	return id_overworld();
}
