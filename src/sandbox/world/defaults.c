#include "sandbox/world/defaults.h"

/* A later row wins. */
static const struct {
	const char *types; /* a glob */
	const char *fields;
} rows[] = {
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

static struct nbt *collect(const char *type, const struct version *version)
{
	const struct schema *schema = schema_of_entity(type);
	struct nbt *defaults = nbt_new(NBT_COMPOUND);

	for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
		g_autoptr(nbt_t) fields = NULL;

		if (!g_pattern_match_simple(rows[i].types, type))
			continue;
		fields = snbt_parse(rows[i].fields, SNBT_MODERN, NULL);
		for (uint32_t j = 0; j < fields->count; j++) {
			const struct nbt_member *field = &fields->members[j];

			if (schema_has(schema, field->key, version))
				nbt_set(defaults, field->key, nbt_copy(field->value));
		}
	}
	return defaults;
}

const struct nbt *defaults_of(const struct world *world, const char *type)
{
	struct nbt *defaults = g_hash_table_lookup(world->entity_defaults, type);

	if (!defaults) {
		defaults = collect(type, world->policy.version);
		g_hash_table_insert(world->entity_defaults, (gpointer)type, defaults);
	}
	return defaults;
}
