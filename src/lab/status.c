/* The methods that describe the lab: status, capabilities and state. */
#include <config.h>

#include "lab/methods.h"

static bool method_ping(struct lab *lab, json_object *params, json_object *result, GError **error)
{
	(void)lab, (void)params, (void)error;
	json_set_bool(result, "pong", true);
	return true;
}

static void describe_mod(json_object *object)
{
	static const char *const tokens[] = {"state", "command", "snapshot"};
	json_object *capabilities = json_set_array(object, "capabilities");

	for (size_t i = 0; i < G_N_ELEMENTS(tokens); i++)
		json_object_array_add(capabilities, json_object_new_string(tokens[i]));
	json_set_string(object, "instance", LAB_INSTANCE);
	json_set_integer(object, "protocol", 1);
	json_set_string(object, "mod", PACKAGE_NAME);
	json_set_string(object, "version", PACKAGE_VERSION);
}

static json_object *set_address(const struct lab *lab, json_object *object, const char *key)
{
	json_object *address = json_set_object(object, key);

	json_set_string(address, "host", "127.0.0.1");
	json_set_integer(address, "port", lab_port(lab));
	return address;
}

static bool method_status(struct lab *lab, json_object *params, json_object *result, GError **error)
{
	json_object *hello = json_set_object(result, "hello");
	json_object *events = json_set_object(result, "events");

	(void)params, (void)error;
	lab_begin_result(hello, "hello");
	describe_mod(hello);
	json_set_integer(events, "buffered", 0);
	json_set_integer(events, "lastSeq", 0);
	json_set_string(events, "streamId", LAB_LEVEL_NAME);
	json_set_bool(result, "connected", true);
	json_set_bool(result, "sandbox", true);
	json_set_string(result, "vantage", LAB_INSTANCE);
	json_set_string(result, "instance", LAB_INSTANCE);
	json_set_string(set_address(lab, result, "mod"), "portSource", "built-in");
	json_set(result, "discovery", NULL);
	json_set(result, "capabilities",
		 json_object_get(json_get(hello, "capabilities", json_type_array)));
	json_set(result, "lastError", NULL);
	json_set_integer(set_address(lab, result, "api"), "clients",
			 server_client_count(lab->server));
	json_set_integer(result, "uptimeSeconds",
			 (g_get_monotonic_time() - lab->started) / G_USEC_PER_SEC);
	return true;
}

static bool method_capabilities(struct lab *lab, json_object *params, json_object *result,
				GError **error)
{
	json_object *surface = json_set_object(result, "surface");
	json_object *operations = json_set_object(surface, "operations");
	g_autoptr(GPtrArray) names = lab_method_names();

	(void)lab, (void)params, (void)error;
	lab_begin_result(result, "capabilities");
	describe_mod(result);
	json_set_bool(result, "sandbox", true);
	json_set(result, "modCapabilities",
		 json_object_get(json_get(result, "capabilities", json_type_array)));
	for (guint i = 0; i < names->len; i++)
		json_set_bool(json_set_object(operations, names->pdata[i]), "supported", true);
	json_set(surface, "supported", json_new_strings(names));
	json_set_array(surface, "unsupported");
	return true;
}

struct level {
	const char *dimension;
	int64_t entities;
};

static struct level *find_level(GArray *levels, const char *dimension)
{
	for (guint i = 0; i < levels->len; i++)
		if (g_array_index(levels, struct level, i).dimension == dimension)
			return &g_array_index(levels, struct level, i);
	g_array_append_vals(levels, &(struct level){.dimension = dimension}, 1);
	return &g_array_index(levels, struct level, levels->len - 1);
}

static void list_levels(struct world *world, json_object *list)
{
	g_autoptr(GArray) levels = g_array_new(FALSE, FALSE, sizeof(struct level));
	const GPtrArray *all = entities_all(world);

	find_level(levels, id_overworld());
	find_level(levels, id_of("the_nether"));
	find_level(levels, id_of("the_end"));
	for (guint i = 0; i < all->len; i++) {
		const struct entity *entity = all->pdata[i];

		find_level(levels, entity->dimension)->entities += !entity->player;
	}
	for (guint i = 0; i < levels->len; i++) {
		const struct level *level = &g_array_index(levels, struct level, i);
		json_object *item = json_object_new_object();

		json_set_string(item, "dimension", level->dimension);
		json_set_integer(item, "entities", level->entities);
		json_object_array_add(list, item);
	}
}

/*
 * A server's loop counter goes on while the game is frozen, and stops only in a pause. The lab is
 * never paused, so it counts one loop for each `state` request and one for each tick that has run.
 */
static int64_t count_loops(struct lab *lab)
{
	int64_t now = lab->sandbox->world->game_time;

	lab->loops += MAX(now - lab->counted_time, 0);
	lab->counted_time = now;
	return lab->loops++;
}

static bool method_state(struct lab *lab, json_object *params, json_object *result, GError **error)
{
	struct world *world = lab->sandbox->world;

	(void)params, (void)error;
	lab_begin_result(result, "state");
	json_set_string(result, "instance", LAB_INSTANCE);
	json_set_bool(result, "sandbox", true);
	json_set_integer(result, "protocol", 1);
	json_set_string(result, "modVersion", PACKAGE_VERSION);
	json_set_integer(result, "tick", count_loops(lab));
	json_set_integer(result, "gameTime", world->game_time);
	json_set_bool(result, "inWorld", true);
	json_set_string(result, "levelName", LAB_LEVEL_NAME);
	json_set_string(result, "worldDir", lab->world_dir);
	json_set_integer(result, "players", 0);
	json_set_string(result, "serverVersion", world->policy.version->name);
	json_set_array(result, "playerList");
	list_levels(world, json_set_array(result, "levels"));
	return true;
}

const struct method status_methods[] = {{"ping", method_ping},
					{"status", method_status},
					{"capabilities", method_capabilities},
					{"state", method_state},
					{0}};
