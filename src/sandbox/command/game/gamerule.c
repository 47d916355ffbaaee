/* `gamerule` stores rules and reads them back. Only the command limit has an effect. */
#include <string.h>

#include "base/text.h"
#include "sandbox/command/call.h"

struct rule {
	const char *name, *old_name; /* 1.21.11 renamed most; either passes in any version */
	const char *initial;
	int32_t min, max; /* both 0 for a boolean */
};

static const struct rule rules[] = {
	{"advance_time", "doDaylightCycle", "true", 0, 0},
	{"advance_weather", "doWeatherCycle", "true", 0, 0},
	{"allow_entering_nether_using_portals", "allowEnteringNetherUsingPortals", "true", 0, 0},
	{"block_drops", "doTileDrops", "true", 0, 0},
	{"block_explosion_drop_decay", "blockExplosionDropDecay", "true", 0, 0},
	{"command_block_output", "commandBlockOutput", "true", 0, 0},
	{"command_blocks_work", "commandBlocksEnabled", "true", 0, 0},
	{"drowning_damage", "drowningDamage", "true", 0, 0},
	{"elytra_movement_check", NULL, "true", 0, 0},
	{"ender_pearls_vanish_on_death", "enderPearlsVanishOnDeath", "true", 0, 0},
	{"entity_drops", "doEntityDrops", "true", 0, 0},
	{"fall_damage", "fallDamage", "true", 0, 0},
	{"fire_damage", "fireDamage", "true", 0, 0},
	{"forgive_dead_players", "forgiveDeadPlayers", "true", 0, 0},
	{"freeze_damage", "freezeDamage", "true", 0, 0},
	{"global_sound_events", "globalSoundEvents", "true", 0, 0},
	{"immediate_respawn", "doImmediateRespawn", "false", 0, 0},
	{"keep_inventory", "keepInventory", "false", 0, 0},
	{"lava_source_conversion", "lavaSourceConversion", "false", 0, 0},
	{"limited_crafting", "doLimitedCrafting", "false", 0, 0},
	{"locator_bar", "locatorBar", "true", 0, 0},
	{"log_admin_commands", "logAdminCommands", "true", 0, 0},
	{"mob_drops", "doMobLoot", "true", 0, 0},
	{"mob_explosion_drop_decay", "mobExplosionDropDecay", "true", 0, 0},
	{"mob_griefing", "mobGriefing", "true", 0, 0},
	{"natural_health_regeneration", "naturalRegeneration", "true", 0, 0},
	{"player_movement_check", NULL, "true", 0, 0},
	{"projectiles_can_break_blocks", "projectilesCanBreakBlocks", "true", 0, 0},
	{"pvp", NULL, "true", 0, 0},
	{"raids", NULL, "true", 0, 0},
	{"reduced_debug_info", "reducedDebugInfo", "false", 0, 0},
	{"send_command_feedback", "sendCommandFeedback", "true", 0, 0},
	{"show_advancement_messages", "announceAdvancements", "true", 0, 0},
	{"show_death_messages", "showDeathMessages", "true", 0, 0},
	{"spawn_mobs", "doMobSpawning", "true", 0, 0},
	{"spawn_monsters", "spawnMonsters", "true", 0, 0},
	{"spawn_patrols", "doPatrolSpawning", "true", 0, 0},
	{"spawn_phantoms", "doInsomnia", "true", 0, 0},
	{"spawn_wandering_traders", "doTraderSpawning", "true", 0, 0},
	{"spawn_wardens", "doWardenSpawning", "true", 0, 0},
	{"spawner_blocks_work", "spawnerBlocksEnabled", "true", 0, 0},
	{"spectators_generate_chunks", "spectatorsGenerateChunks", "true", 0, 0},
	{"spread_vines", "doVinesSpread", "true", 0, 0},
	{"tnt_explodes", "tntExplodes", "true", 0, 0},
	{"tnt_explosion_drop_decay", "tntExplosionDropDecay", "false", 0, 0},
	{"universal_anger", "universalAnger", "false", 0, 0},
	{"water_source_conversion", "waterSourceConversion", "true", 0, 0},
	{"allowFireTicksAwayFromPlayer", NULL, "false", 0, 0},
	{"disableElytraMovementCheck", NULL, "false", 0, 0},
	{"disablePlayerMovementCheck", NULL, "false", 0, 0},
	{"disableRaids", NULL, "false", 0, 0},
	{"doFireTick", NULL, "true", 0, 0},
	{"fire_spread_radius_around_player", NULL, "128", -1, INT32_MAX},
	{"max_block_modifications", "commandModificationBlockLimit", "32768", 1, INT32_MAX},
	{"max_command_forks", "maxCommandForkCount", "65536", 0, INT32_MAX},
	{"max_command_sequence_length", "maxCommandChainLength", "65536", 0, INT32_MAX},
	{"max_entity_cramming", "maxEntityCramming", "24", 0, INT32_MAX},
	{"max_minecart_speed", "minecartMaxSpeed", "8", 1, 1000},
	{"max_snow_accumulation_height", "snowAccumulationHeight", "1", 0, 8},
	{"players_nether_portal_creative_delay", "playersNetherPortalCreativeDelay", "0", 0,
	 INT32_MAX},
	{"players_nether_portal_default_delay", "playersNetherPortalDefaultDelay", "80", 0,
	 INT32_MAX},
	{"players_sleeping_percentage", "playersSleepingPercentage", "100", 0, INT32_MAX},
	{"random_tick_speed", "randomTickSpeed", "3", 0, INT32_MAX},
	{"respawn_radius", "spawnRadius", "10", 0, INT32_MAX},
	{"spawnChunkRadius", NULL, "2", 0, 32},
};

static const struct rule *rule_find(const char *name)
{
	name = text_short_id(name);
	for (size_t i = 0; i < G_N_ELEMENTS(rules); i++)
		if (strcmp(rules[i].name, name) == 0 || g_strcmp0(rules[i].old_name, name) == 0)
			return &rules[i];
	return NULL;
}

/* Returns the name as first set: old or new, with or without its namespace. The caller frees it. */
static char *stored_name(const struct world *world, const char *name)
{
	const struct rule *rule = rule_find(name);
	const char *current = rule ? rule->name : text_short_id(name);
	g_autofree char *full = text_full_id(current);
	const char *spellings[] = {full, current, rule ? rule->old_name : NULL};

	for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++)
		if (spellings[i] && g_hash_table_contains(world->gamerules, spellings[i]))
			return g_strdup(spellings[i]);
	return g_strdup(name);
}

static bool allow_unknown(const struct call *call, const char *name, GError **error)
{
	g_autofree char *what = g_strconcat("gamerule ", name, NULL);

	return sandbox_unsupported(call->sandbox, what, error);
}

static bool check_value(const struct rule *rule, const char *name, const char *value,
			GError **error)
{
	if (rule->max == 0)
		return strcmp(value, "true") == 0 || strcmp(value, "false") == 0 ||
		       fail(error, ERROR_INPUT, "%s takes true or false, not '%s'", name, value);
	return g_ascii_string_to_signed(value, 10, rule->min, rule->max, NULL, NULL) ||
	       fail(error, ERROR_INPUT, "%s takes an integer from %d to %d, not '%s'", name,
		    rule->min, rule->max, value);
}

static int32_t value_result(const char *value)
{
	return strcmp(value, "true") == 0 ? 1 : (int32_t)g_ascii_strtoll(value, NULL, 10);
}

static bool gamerule_set(struct call *call, GError **error)
{
	const char *name = call_text(call, "rule"), *value = call_text(call, "value");
	const struct rule *rule = rule_find(name);

	if (rule ? !check_value(rule, name, value, error) : !allow_unknown(call, name, error))
		return false;
	g_hash_table_insert(call->world->gamerules, stored_name(call->world, name),
			    g_strdup(value));
	return call_succeed(call, value_result(value), "Gamerule %s is now set to: %s",
			    text_short_id(name), value);
}

static bool gamerule_query(struct call *call, GError **error)
{
	g_autofree char *name = stored_name(call->world, call_text(call, "rule"));
	const char *value = g_hash_table_lookup(call->world->gamerules, name);
	const struct rule *rule = rule_find(name);

	if (!value && !rule)
		return allow_unknown(call, name, error) &&
		       call_fail(call, "Unknown game rule: %s", name);
	if (!value)
		value = rule->initial;
	return call_succeed(call, value_result(value), "Gamerule %s is currently set to: %s",
			    text_short_id(name), value);
}

const struct form gamerule_forms[] = {
	{"gamerule <rule:token>", gamerule_query, 0},
	{"gamerule <rule:token> <value:word>", gamerule_set, 0},
	{0},
};
