/* `title` and `tellraw` record text components as outputs. */
#include "sandbox/command/render_text.h"
#include "sandbox/command/selection.h"
#include "sandbox/world/output.h"

/* Records an output for each player, since scores may differ. It ends the call with no reply. */
static bool show(struct call *call, const GPtrArray *players, const char *command,
		 const char *channel, GError **error)
{
	for (guint i = 0; i < players->len; i++) {
		const struct entity *player = players->pdata[i];
		g_auto(rendering_t) rendering = {0};

		if (!render_arg(call, "text", player, &rendering, error))
			return false;
		if (!rendering.text)
			return true;

		struct output *output =
			output_add(call->world, command, channel, rendering.text, error);

		if (!output)
			return false;
		g_ptr_array_add(output->targets, g_strdup(player->holder));
		output->payload = nbt_copy(call_arg(call, "text")->nbt);
		output->segments = g_steal_pointer(&rendering.segments);
	}
	call_end(call, true, (int32_t)players->len);
	return true;
}

TARGETS_FORM(tellraw, players)
{
	return show(call, players, "tellraw", "chat", error);
}

static bool reply_title(struct call *call, const char *what, const GPtrArray *players)
{
	if (players->len > 1)
		return call_succeed(call, players->len, "%s for %u players", what, players->len);
	return call_succeed(call, 1, "%s for %s", what,
			    ((const struct entity *)players->pdata[0])->holder);
}

TARGETS_FORM(title_show, players)
{
	static const char *const replies[] = {"Showing new title", "Showing new subtitle",
					      "Showing new actionbar title"};
	g_autofree char *command = g_strconcat("title ", call_text(call, "where"), NULL);

	return show(call, players, command, "title", error) &&
	       (!call->outcome.success ||
		reply_title(call, replies[call_integer(call, "where", 0)], players));
}

TARGETS_FORM(title_clear, players)
{
	static const char *const replies[] = {"Cleared titles", "Reset title options"};
	const char *how = call_text(call, "how");
	g_autofree char *command = g_strconcat("title ", how, NULL);
	struct output *output = output_add(call->world, command, "title", how, error);

	if (!output)
		return false;
	output_address(output, players);
	return reply_title(call, replies[call_integer(call, "how", 0)], players);
}

TARGETS_FORM(title_times, players)
{
	static const char *const phases[] = {"fadeIn", "stay", "fadeOut"};
	int ticks[G_N_ELEMENTS(phases)];
	struct output *output = output_add(call->world, "title times", "title", NULL, error);

	if (!output)
		return false;
	output_address(output, players);
	output->payload = nbt_new(NBT_COMPOUND);
	for (size_t i = 0; i < G_N_ELEMENTS(phases); i++) {
		ticks[i] = (int)call_integer(call, phases[i], 0);
		nbt_set(output->payload, phases[i], nbt_new_integer(NBT_INT, ticks[i]));
	}
	output->text = g_strdup_printf("%d %d %d", ticks[0], ticks[1], ticks[2]);
	return reply_title(call, "Changed title display times", players);
}

const struct form title_forms[] = {
	{"tellraw <targets:players> <text:text>", tellraw, 0},
	{"title <targets:players> <where:title|subtitle|actionbar> <text:text>", title_show, 0},
	{"title <targets:players> <how:clear|reset>", title_clear, 0},
	{"title <targets:players> times <fadeIn:time> <stay:time> <fadeOut:time>", title_times, 0},
	{0},
};
