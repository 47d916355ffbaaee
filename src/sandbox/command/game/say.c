/* `say`, `me` and `msg` (also `tell` and `w`) record chat lines as outputs. */
#include "sandbox/command/render_text.h"
#include "sandbox/command/reply.h"
#include "sandbox/command/selection.h"
#include "sandbox/world/output.h"

enum chat_command {
	SAY,
	ME,
	MSG,
	TELL,
	W,
};

static const struct {
	const char *command, *chat_type;
} chat_commands[] = {
	[SAY] = {"say", "minecraft:say_command"},
	[ME] = {"me", "minecraft:emote_command"},
	[MSG] = {"msg", "minecraft:msg_command_incoming"},
	[TELL] = {"tell", "minecraft:msg_command_incoming"},
	[W] = {"w", "minecraft:msg_command_incoming"},
};

static char *chat_line(enum chat_command chat_command, const char *sender,
		       const struct output *output)
{
	if (chat_command == SAY)
		return g_strdup_printf("<%s> %s", sender, output->raw_text);
	if (chat_command == ME)
		return g_strdup_printf("* %s %s", sender, output->raw_text);

	g_autofree char *names = reply_list_join(output->targets);

	return g_strdup_printf("[%s -> %s] %s", sender, names, output->raw_text);
}

static bool send_chat(struct call *call, const GPtrArray *players, int32_t result, GError **error)
{
	const struct entity *self = call->source->self;
	g_autofree char *sender = self ? render_name(call->world, self) : g_strdup("Server");
	g_autofree char *message = NULL;

	if (!render_plain(call, "message", NULL, &message, error))
		return false;

	struct output *output =
		output_add(call->world, chat_commands[call->variant].command, "chat", NULL, error);

	if (!output)
		return false;
	output_address(output, players);
	output->raw_text = g_strdup(message);
	output->text = chat_line(call->variant, sender, output);
	output->payload = nbt_new(NBT_COMPOUND);
	nbt_set(output->payload, "sender", nbt_new_string(sender));
	nbt_set(output->payload, "message", nbt_new_string(message));
	nbt_set(output->payload, "chatType",
		nbt_new_string(chat_commands[call->variant].chat_type));
	call_end(call, true, result);
	return true;
}

static bool broadcast(struct call *call, GError **error)
{
	return send_chat(call, entities_players(call->world), 1, error);
}

TARGETS_FORM(whisper, players)
{
	return send_chat(call, players, (int32_t)players->len, error);
}

const struct form say_forms[] = {
	{"say <message:message>", broadcast, SAY},
	{"me <message:message>", broadcast, ME},
	{"msg <targets:players> <message:message>", whisper, MSG},
	{"tell <targets:players> <message:message>", whisper, TELL},
	{"w <targets:players> <message:message>", whisper, W},
	{0},
};
