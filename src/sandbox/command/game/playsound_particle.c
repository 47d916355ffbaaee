/* `playsound`, `stopsound` and `particle` record outputs, however far away a player is. */
#include "sandbox/command/args/coordinates.h"
#include "sandbox/command/selection.h"
#include "sandbox/world/output.h"

/* Adds an output with an empty payload. It returns NULL on a hard error. */
static struct output *record(struct call *call, const char *command, const char *channel,
			     const char *text, const GPtrArray *players, GError **error)
{
	struct output *output = output_add(call->world, command, channel, text, error);

	if (!output)
		return NULL;
	output_address(output, players);
	output->payload = nbt_new(NBT_COMPOUND);
	return output;
}

static void put_real(struct output *output, const char *key, double value)
{
	nbt_set(output->payload, key, nbt_new_number(NBT_DOUBLE, value));
}

static void put_position(struct output *output, const struct call *call)
{
	double pos[3];

	call_position(call, "pos", pos);
	put_real(output, "x", pos[0]);
	put_real(output, "y", pos[1]);
	put_real(output, "z", pos[2]);
}

TARGETS_FORM(playsound, players)
{
	const char *sound = call_text(call, "sound");
	const char *source = call_arg(call, "source") ? call_text(call, "source") : "master";
	g_autofree char *text = g_strconcat(source, ":", sound, NULL);
	const struct entity *first = players->pdata[0];

	if (!first->player)
		return call_fail(call, "The sound is too far away to be heard");

	struct output *output = record(call, "playsound", "sound", text, players, error);

	if (!output)
		return false;
	nbt_set_text(output->payload, "sound", sound);
	nbt_set_text(output->payload, "source", source);
	put_position(output, call);
	put_real(output, "volume", call_real(call, "volume", 1));
	put_real(output, "pitch", call_real(call, "pitch", 1));
	if (players->len == 1)
		return call_succeed(call, 1, "Played sound %s to %s", sound, first->holder);
	return call_succeed(call, players->len, "Played sound %s to %u players", sound,
			    players->len);
}

TARGETS_FORM(stopsound, players)
{
	const char *sound = call_text(call, "sound"), *source = call_text(call, "source");
	struct output *output = record(call, "stopsound", "sound", "stop sound", players, error);

	if (!output)
		return false;
	nbt_set_text(output->payload, "sound", sound);
	nbt_set_text(output->payload, "source", source);
	if (sound)
		return call_succeed(call, players->len, "Stopped sound '%s'", sound);
	return call_succeed(call, players->len, "Stopped all sounds");
}

static bool particle(struct call *call, GError **error)
{
	const char *id = call_text(call, "particle");
	g_autoptr(GPtrArray) chosen = NULL;

	if (call_arg(call, "viewers") && !(chosen = call_entities(call, "viewers", error)))
		return false;

	const GPtrArray *players = chosen ? chosen : entities_players(call->world);

	if (!players->len)
		return chosen || call_fail(call, "The particle was not visible for anybody");

	struct output *output = record(call, "particle", "visual", id, players, error);

	if (!output)
		return false;
	nbt_set_text(output->payload, "particle", id);
	put_position(output, call);
	put_real(output, "speed", call_real(call, "speed", 0));
	nbt_set(output->payload, "count", nbt_new_integer(NBT_INT, call_integer(call, "count", 0)));
	nbt_set_text(output->payload, "mode",
		     call_arg(call, "mode") ? call_text(call, "mode") : "normal");
	return call_succeed(call, players->len, "Displaying particle %s", id);
}

#define SOURCE "<source:master|music|record|weather|block|hostile|neutral|player|ambient|voice|ui>"

const struct form playsound_particle_forms[] = {
	{"playsound <sound:id> [" SOURCE "] [<targets:players>] [<pos:vec3>] [<volume:real(0..)>] "
	 "[<pitch:real(0..2)>] [<minVolume:real(0..1)>]",
	 playsound, 0},
	{"stopsound <targets:players> [" SOURCE "] [<sound:id>]", stopsound, 0},
	{"stopsound <targets:players> * <sound:id>", stopsound, 0},
	{"particle <particle:particle> [<pos:vec3>]", particle, 0},
	{"particle <particle:particle> <pos:vec3> <delta:vec3> <speed:real(0..)> "
	 "<count:int(0..2147483647)> [<mode:force|normal>] [<viewers:players>]",
	 particle, 0},
	{0},
};
