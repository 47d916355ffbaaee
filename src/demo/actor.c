#include "demo/actor.h"

#include "base/number.h"

#define PICK(list, n) ((list)[(size_t)(n) % G_N_ELEMENTS(list)])

static const char *const goods[] = {"gunpowder", "redstone", "iron_ingot", "slime_ball",
				    "wheat",	 "coal",     "bone_meal"};
static const char *const trades[] = {"farmer", "librarian", "shepherd", "toolsmith", "cleric"};

/* Each append_ function for a species adds its members, a comma before each. */

static void append_stack(GString *out, int kind, int count)
{
	g_string_append_printf(out, "\"count\":%d,\"id\":\"minecraft:%s\"", count,
			       PICK(goods, kind));
}

static void append_item(GString *out, const struct actor *actor)
{
	g_string_append_printf(out, ",\"Health\":5s,\"Age\":%ds,\"PickupDelay\":0s,\"Item\":{",
			       actor->variant);
	append_stack(out, actor->variant, actor->counts[0]);
	g_string_append_c(out, '}');
}

static void append_container(GString *out, const struct actor *actor)
{
	g_string_append(out, ",\"Items\":[");
	for (int slot = 0; slot < ACTOR_SLOTS; slot++) {
		g_string_append_printf(out, "%s{\"Slot\":%db,", slot ? "," : "", slot);
		append_stack(out, actor->variant + slot, actor->counts[slot]);
		g_string_append_c(out, '}');
	}
	g_string_append_c(out, ']');
}

static void append_sheep(GString *out, const struct actor *actor)
{
	g_string_append_printf(out, ",\"Color\":%db", actor->variant % 16);
}

static void append_chicken(GString *out, const struct actor *actor)
{
	g_string_append_printf(out, ",\"EggLayTime\":%d", 6000 + actor->variant);
}

static void append_villager(GString *out, const struct actor *actor)
{
	g_string_append_printf(out,
			       ",\"VillagerData\":{\"profession\":\"minecraft:%s\",\"level\":%d,"
			       "\"type\":\"minecraft:plains\"}",
			       PICK(trades, actor->variant), 1 + actor->variant % 3);
}

#define MOB ",\"PersistenceRequired\":1b,\"LeftHanded\":0b,\"CanPickUpLoot\":0b"
#define ANIMAL MOB ",\"Age\":0,\"ForcedAge\":0,\"InLove\":0"
#define TEMPERATE ",\"variant\":\"minecraft:temperate\""
#define CART ",\"FlippedRotation\":0b,\"HasTicked\":1b"

static const struct {
	const char *type;
	float health;	   /* 0 for what does not live */
	const char *fixed; /* members that are the same for all */
	void (*append)(GString *out, const struct actor *actor);
} table[] = {
	[ARMOR_STAND] = {"minecraft:armor_stand", 20,
			 ",\"Invisible\":0b,\"Small\":0b,\"ShowArms\":1b,\"NoBasePlate\":0b", NULL},
	[BOAT] = {"minecraft:oak_boat", 0, "", NULL},
	[CHEST_MINECART] = {"minecraft:chest_minecart", 0, CART, append_container},
	[CHICKEN] = {"minecraft:chicken", 4, ANIMAL TEMPERATE, append_chicken},
	[COW] = {"minecraft:cow", 10, ANIMAL TEMPERATE, NULL},
	[HOPPER_MINECART] = {"minecraft:hopper_minecart", 0, CART ",\"Enabled\":1b",
			     append_container},
	[ITEM] = {"minecraft:item", 0, "", append_item},
	[MINECART] = {"minecraft:minecart", 0, CART, NULL},
	[SHEEP] = {"minecraft:sheep", 8, ANIMAL ",\"Sheared\":0b", append_sheep},
	[SULFUR_CUBE] = {"minecraft:sulfur_cube", 8, MOB ",\"Size\":1,\"wasOnGround\":1b", NULL},
	[VILLAGER] = {"minecraft:villager", 20, MOB ",\"Age\":0,\"Xp\":0,\"Gossips\":[]",
		      append_villager},
};

const char *actor_type(const struct actor *actor)
{
	return table[actor->species].type;
}

static void append_vector(GString *out, const char *key, const double vector[3])
{
	g_string_append_printf(out, ",\"%s\":[", key);
	for (int axis = 0; axis < 3; axis++) {
		number_append_java(out, vector[axis], false);
		g_string_append(out, axis < 2 ? "d," : "d]");
	}
}

static void append_members(GString *out, const struct actor *actor)
{
	struct uuid id = actor->uuid;
	float health = table[actor->species].health;

	g_string_append_printf(out, "\"UUID\":[I;%d,%d,%d,%d]", (int32_t)(id.high >> 32),
			       (int32_t)id.high, (int32_t)(id.low >> 32), (int32_t)id.low);
	append_vector(out, "Pos", actor->pos);
	append_vector(out, "Motion", actor->vel);
	g_string_append(out, ",\"Rotation\":[");
	number_append_java(out, actor->yaw, true);
	g_string_append(out, "f,0.0f],\"OnGround\":1b,\"Air\":300s,\"Fire\":0s,"
			     "\"fall_distance\":0.0d,\"Invulnerable\":0b,\"PortalCooldown\":0");
	if (health > 0) {
		g_string_append(out, ",\"Health\":");
		number_append_java(out, health - actor->damage, true);
		g_string_append(out, "f,\"HurtTime\":0s,\"DeathTime\":0s");
	}
	if (actor->name)
		g_string_append_printf(out, ",\"CustomName\":\"%s\",\"CustomNameVisible\":1b",
				       actor->name);
	if (actor->tag)
		g_string_append_printf(out, ",\"Tags\":[\"%s\"]", actor->tag);
	g_string_append(out, table[actor->species].fixed);
	if (table[actor->species].append)
		table[actor->species].append(out, actor);
}

char *actor_nbt(const struct actor *actor, const struct actor *rider)
{
	GString *out = g_string_new("{");

	append_members(out, actor);
	if (rider) {
		g_string_append_printf(out, ",\"Passengers\":[{\"id\":\"%s\",", actor_type(rider));
		append_members(out, rider);
		g_string_append(out, "}]");
	}
	g_string_append_c(out, '}');
	return g_string_free(out, FALSE);
}
