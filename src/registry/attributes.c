#include "registry/attributes.h"

#include <glib.h>
#include <math.h>
#include <string.h>

#include "registry/id_families.h"
#include "registry/table.h"

#define ZOMBIES "zombie husk drowned zombie_villager zombified_piglin"
#define SKELETONS "skeleton stray wither_skeleton"
#define FARM "pig cow mooshroom sheep chicken"
#define PLAIN "player armor_stand villager creeper spider enderman " FARM " " SKELETONS

/* The game writes many of these as floats. */
static const struct {
	const char *name, *types;
	double base;
} defaults[] = {
	{"max_health", "player armor_stand villager creeper blaze " ZOMBIES " " SKELETONS, 20},
	{"max_health", "pig cow mooshroom cat fox squid bee", 10},
	{"max_health", "sheep silverfish endermite", 8},
	{"max_health", "chicken snow_golem", 4},
	{"max_health", "spider piglin bogged", 16},
	{"max_health", "enderman", 40},
	{"max_health", "iron_golem", 100},
	{"movement_speed", "player", 0.1F},
	{"movement_speed", ZOMBIES " sheep blaze", 0.23F},
	{"movement_speed", SKELETONS " creeper pig chicken iron_golem", 0.25},
	{"movement_speed", "cow mooshroom", 0.2F},
	{"movement_speed", "spider enderman", 0.3F},
	{"movement_speed", "villager", 0.5},
	{"movement_speed", "armor_stand", 0.7},
	{"attack_damage", "player", 1},
	{"attack_damage", "zombified_piglin", 5},
	{"attack_damage", ZOMBIES, 3},
	{"attack_damage", "skeleton stray creeper spider", 2},
	{"attack_damage", "enderman", 7},
	{"attack_damage", "iron_golem", 15},
	{"follow_range", ZOMBIES, 35},
	{"follow_range", "enderman", 64},
	{"follow_range", SKELETONS " " FARM " creeper spider", 16},
	{"armor", ZOMBIES, 2},
	{"armor", PLAIN " iron_golem", 0},
	{"knockback_resistance", "iron_golem", 1},
	{"knockback_resistance", PLAIN " " ZOMBIES, 0},
	{"attack_knockback", PLAIN " " ZOMBIES, 0},
	{"step_height", "armor_stand", 0},
	{"step_height", "enderman drowned iron_golem", 1},
	{"step_height", PLAIN " " ZOMBIES, 0.6},
	{"jump_strength", PLAIN " " ZOMBIES, 0.42F},
	{"safe_fall_distance", PLAIN " " ZOMBIES, 3},
	{"fall_damage_multiplier", PLAIN " " ZOMBIES, 1},
	{"armor_toughness", "*", 0},
	{"max_absorption", "*", 0},
	{"scale", "*", 1},
	{"gravity", "*", 0.08},
	{"burning_time", "*", 1},
	{"oxygen_bonus", "*", 0},
	{"movement_efficiency", "*", 0},
	{"water_movement_efficiency", "*", 0},
	{"explosion_knockback_resistance", "*", 0},
	{"attack_speed", "player", 4},
	{"luck", "player", 0},
	{"block_interaction_range", "player", 4.5},
	{"entity_interaction_range", "player", 3},
	{"block_break_speed", "player", 1},
	{"mining_efficiency", "player", 0},
	{"sneaking_speed", "player", 0.3},
	{"submerged_mining_speed", "player", 0.2},
	{"sweeping_damage_ratio", "player", 0},
};

const struct effect_modifier effect_modifiers[] = {
	{"movement_speed", "speed", 0.2F, MODIFIER_MULTIPLY_TOTAL},
	{"movement_speed", "slowness", -0.15F, MODIFIER_MULTIPLY_TOTAL},
	{"attack_speed", "haste", 0.1F, MODIFIER_MULTIPLY_TOTAL},
	{"attack_speed", "mining_fatigue", -0.1F, MODIFIER_MULTIPLY_TOTAL},
	{"attack_damage", "strength", 3, MODIFIER_ADD},
	{"attack_damage", "weakness", -4, MODIFIER_ADD},
	{"max_health", "health_boost", 4, MODIFIER_ADD},
	{"max_absorption", "absorption", 4, MODIFIER_ADD},
	{"safe_fall_distance", "jump_boost", 1, MODIFIER_ADD},
	{"luck", "luck", 1, MODIFIER_ADD},
	{"luck", "unluck", -1, MODIFIER_ADD},
	{0},
};

bool attribute_default(const char *type, const char *name, double *base)
{
	for (size_t i = 0; i < G_N_ELEMENTS(defaults); i++) {
		if (strcmp(defaults[i].name, name) == 0 && names_include(defaults[i].types, type)) {
			*base = defaults[i].base;
			return true;
		}
	}
	return false;
}

double attribute_clamp(const char *name, double value)
{
	const struct registry_row *row = table_find(REGISTRY_ATTRIBUTE, NULL, name);

	if (!row || row->numbers[0] == row->numbers[1])
		return value;
	return fmin(fmax(value, row->numbers[0]), row->numbers[1]);
}
