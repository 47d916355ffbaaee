#include "registry/entity_types.h"

#include <string.h>

#include "registry/schema.h"
#include "registry/table.h"

struct hitbox entity_type_hitbox(const char *type)
{
	const struct registry_row *row =
		table_find(REGISTRY_ENTITY_TYPE, NULL, type)
			?: table_find(REGISTRY_ENTITY_TYPE, NULL, "player");

	return (struct hitbox){row->numbers[0], row->numbers[1], row->numbers[2]};
}

/* Where two rows give a field, the later one wins. */
static const struct {
	const char *types; /* a glob */
	const char *fields;
} default_fields[] = {
	{"*", "{Motion:[0d,0d,0d],FallDistance:0f,fall_distance:0d,Fire:-20s,Air:300s,"
	      "PortalCooldown:0,OnGround:0b,NoGravity:0b,Invulnerable:0b,Silent:0b,Glowing:0b}"},
	{"*", "{Health:20f,HurtTime:0s,HurtByTimestamp:0,DeathTime:0s,AbsorptionAmount:0f,"
	      "CanPickUpLoot:0b,PersistenceRequired:0b}"},
	{"*", "{HandItems:[{},{}],ArmorItems:[{},{},{},{}],HandDropChances:[0.085f,0.085f],"
	      "ArmorDropChances:[0.085f,0.085f,0.085f,0.085f]}"},
	{"minecraft:pig", "{Health:10f}"},
	{"minecraft:cow", "{Health:10f}"},
	{"minecraft:sheep", "{Health:10f}"},
	{"minecraft:chicken", "{Health:10f}"},
	{"minecraft:item", "{Health:5s,Age:0s,PickupDelay:0s}"},
	{"minecraft:experience_orb", "{Health:5s,Age:0s}"},
	{"minecraft:marker", "{data:{}}"},
	{"minecraft:armor_stand",
	 "{Invisible:0b,Marker:0b,NoBasePlate:0b,ShowArms:0b,Small:0b,DisabledSlots:0,Pose:{}}"},
	{"minecraft:interaction", "{width:1f,height:1f,response:0b}"},
	{"minecraft:*_display",
	 "{billboard:fixed,view_range:1f,shadow_radius:0f,shadow_strength:1f,width:0f,height:0f,"
	 "glow_color_override:-1,interpolation_duration:0,teleport_duration:0,"
	 "transformation:{translation:[0f,0f,0f],scale:[1f,1f,1f],"
	 "left_rotation:[0f,0f,0f,1f],right_rotation:[0f,0f,0f,1f]}}"},
	{"minecraft:block_display", "{block_state:{Name:'minecraft:air'}}"},
	{"minecraft:item_display", "{item_display:none}"},
	{"minecraft:text_display",
	 "{text:'',alignment:center,line_width:200,text_opacity:-1b,background:1073741824,"
	 "default_background:0b,see_through:0b,shadow:0b}"},
	{"minecraft:player",
	 "{foodTickTimer:0,foodSaturationLevel:5f,foodExhaustionLevel:0f,XpSeed:0,seenCredits:0b}"},
};

struct nbt *entity_type_defaults(const char *type, const struct version *version)
{
	const struct schema *schema = schema_of_entity(type);
	struct nbt *defaults = nbt_new(NBT_COMPOUND);

	for (size_t i = 0; i < G_N_ELEMENTS(default_fields); i++) {
		g_autoptr(nbt_t) fields = NULL;

		if (!g_pattern_match_simple(default_fields[i].types, type))
			continue;
		fields = snbt_parse(default_fields[i].fields, SNBT_MODERN, NULL);
		for (uint32_t j = 0; j < fields->count; j++) {
			const struct nbt_member *field = &fields->members[j];

			if (schema_has(schema, field->key, version))
				nbt_set(defaults, field->key, nbt_copy(field->value));
		}
	}
	return defaults;
}

/* These are the endings of English names that differ from the words of the id. */
static const struct {
	const char *words, *name;
} renamed[] = {
	{"Chest Minecart", "Minecart with Chest"},
	{"Command Block Minecart", "Minecart with Command Block"},
	{"Furnace Minecart", "Minecart with Furnace"},
	{"Hopper Minecart", "Minecart with Hopper"},
	{"Spawner Minecart", "Minecart with Monster Spawner"},
	{"Tnt Minecart", "Minecart with TNT"},
	{"Chest Boat", "Boat with Chest"},
	{"Chest Raft", "Raft with Chest"},
	{"Tnt", "Primed TNT"},
};

char *entity_type_name(const char *type)
{
	g_autofree char *words = g_strdelimit(g_strdup(strchr(type, ':') + 1), "_", ' ');

	for (char *c = words; *c; c++)
		if (c == words || c[-1] == ' ')
			*c = g_ascii_toupper(*c);
	for (size_t i = 0; i < G_N_ELEMENTS(renamed); i++) {
		if (g_str_has_suffix(words, renamed[i].words)) {
			words[strlen(words) - strlen(renamed[i].words)] = '\0';
			return g_strconcat(words, renamed[i].name, NULL);
		}
	}
	return g_steal_pointer(&words);
}
