#include "sandbox/world/output.h"

#include <string.h>

#include "sandbox/world/entity.h"
#include "sandbox/world/memory.h"

struct output *output_add(struct world *world, const char *command, const char *channel,
			  const char *text, GError **error)
{
	if (world->outputs->len >= OUTPUT_LIMIT) {
		fail(error, ERROR_LIMIT, "past the limit of %d outputs", OUTPUT_LIMIT);
		return NULL;
	}
	/* An output is filled in after it is added, so each one accounts for the one before. */
	if (world->outputs->len > 0)
		memory_note(world, output_memory(world->outputs->pdata[world->outputs->len - 1]));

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

size_t output_memory(const struct output *output)
{
	return (output->targets->len + 1) * (size_t)MEMORY_PER_ENTRY +
	       (output->text ? strlen(output->text) : 0) +
	       (output->raw_text ? strlen(output->raw_text) : 0) + memory_of_nbt(output->payload) +
	       memory_of_nbt(output->segments);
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
