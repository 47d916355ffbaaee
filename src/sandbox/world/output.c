#include "sandbox/world/output.h"

#include "sandbox/world/entity.h"

struct output *output_add(struct world *world, const char *command, const char *channel,
			  const char *text, GError **error)
{
	if (world->outputs->len >= OUTPUT_LIMIT) {
		fail(error, ERROR_LIMIT, "past the limit of %d outputs", OUTPUT_LIMIT);
		return NULL;
	}

	struct output *output = g_new(struct output, 1);

	*output = (struct output){
		.tick = world->game_time,
		.command = g_intern_string(command),
		.channel = g_intern_string(channel),
		.targets = g_ptr_array_new_with_free_func(g_free),
		.text = g_strdup(text),
	};
	g_ptr_array_add(world->outputs, output);
	return output;
}

void output_address(struct output *output, const GPtrArray *players)
{
	for (guint i = 0; i < players->len; i++) {
		const struct entity *player = players->pdata[i];

		g_ptr_array_add(output->targets, g_strdup(player->holder));
	}
}

void output_free(struct output *output)
{
	g_ptr_array_unref(output->targets);
	g_free(output->text);
	g_free(output->raw_text);
	nbt_free(output->payload);
	nbt_free(output->segments);
	g_free(output);
}
