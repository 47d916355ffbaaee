#include "sandbox/command/hit.h"

#include "registry/id.h"
#include "registry/id_families.h"
#include "sandbox/advancement/advancement.h"
#include "sandbox/world/attributes.h"
#include "sandbox/world/effects.h"
#include "sandbox/world/health.h"
#include "sandbox/world/player.h"
#include "sandbox/world/slots.h"
#include "sandbox/world/statistics.h"

#define COOLDOWN_TICKS 10
#define FIRE_IMMUNE \
	"blaze ender_dragon ghast magma_cube shulker strider vex warden wither wither_skeleton " \
	"zoglin zombified_piglin"

/* Does nothing unless `to` is a player. */
static bool notify(struct sandbox *sandbox, const struct hit *hit, const char *event_type,
		   struct entity *to, GError **error)
{
	const struct player_event event = {.type = event_type,
					   .damage_type = hit->type,
					   .has_amount = true,
					   .amount = hit->amount};

	return !to || !to->player ||
	       event_notify_about(sandbox, to, &event,
				  to == hit->victim ? hit->attacker : hit->victim, error);
}

static void count_hit(struct world *world, const struct hit *hit)
{
	struct entity *victim = hit->victim, *attacker = hit->attacker;

	if (victim->player && hit->amount > 0 && hit->amount < G_MAXFLOAT)
		statistic_add(world, victim, "custom", "damage_taken", damage_tenths(hit->amount));
	if (!hit->fatal)
		return;
	if (victim->player)
		statistics_count_death(world, victim);
	if (victim->player && attacker)
		statistic_add(world, victim, "killed_by", attacker->type, 1);
	if (attacker && attacker->player && attacker != victim)
		statistics_count_kill(world, attacker, victim->type);
}

static bool raise_events(struct sandbox *sandbox, const struct hit *hit, GError **error)
{
	count_hit(sandbox->world, hit);
	if (hit->fatal && hit->attacker &&
	    !(notify(sandbox, hit, "player_killed_entity", hit->attacker, error) &&
	      notify(sandbox, hit, "entity_killed_player", hit->victim, error)))
		return false;
	return notify(sandbox, hit, "entity_hurt_player", hit->victim, error) &&
	       notify(sandbox, hit, "player_hurt_entity", hit->attacker, error);
}

static void die(struct world *world, struct entity *entity)
{
	world->lacks_drops |= entity_is_living(entity) && schema_of_entity(entity->type) &&
			      !names_include("armor_stand", entity->type);
	entity_kill(world, entity);
}

bool hit_kill(struct sandbox *sandbox, struct entity *entity, GError **error)
{
	const struct hit hit = {.victim = entity,
				.type = id_of("generic_kill"),
				.amount = G_MAXFLOAT,
				.fatal = true};
	double health;
	bool was_alive =
		entity->player && entity_health(sandbox->world, entity, &health) && health > 0;

	/* A reward for an earlier target may have removed it. */
	if (!entity->removed)
		die(sandbox->world, entity);
	return !was_alive || raise_events(sandbox, &hit, error);
}

static bool type_is(struct sandbox *sandbox, const struct hit *hit, const char *tag)
{
	const GPtrArray *types = packs_tag(sandbox->packs, TAGS_DAMAGE_TYPE, id_of(tag), NULL);

	return types && g_ptr_array_find((GPtrArray *)types, hit->type, NULL);
}

static bool is_immune(struct sandbox *sandbox, const struct hit *hit)
{
	const struct entity *victim = hit->victim;
	const struct player *player = victim->player;
	struct effect effect;

	if (type_is(sandbox, hit, "bypasses_invulnerability"))
		return false;
	if (type_is(sandbox, hit, "is_fire") &&
	    (names_include(FIRE_IMMUNE, victim->type) ||
	     effect_get(victim, id_of("fire_resistance"), &effect)))
		return true;
	return entity_number(victim, "Invulnerable", 0) != 0 ||
	       (player &&
		(player->game_mode == MODE_CREATIVE || player->game_mode == MODE_SPECTATOR));
}

/* Shortly after a hit, only the excess of a harder one counts. Returns false if there is none. */
static bool passes_cooldown(struct sandbox *sandbox, struct hit *hit)
{
	struct entity *victim = hit->victim;
	int64_t now = sandbox->world->ticks_run;
	double earlier = victim->last_hit;

	if (now >= victim->cooldown_end || type_is(sandbox, hit, "bypasses_cooldown")) {
		victim->cooldown_end = now + COOLDOWN_TICKS;
		earlier = 0;
	} else if (hit->amount <= earlier) {
		return false;
	}
	victim->last_hit = hit->amount;
	hit->amount -= earlier;
	return true;
}

static void resist(struct sandbox *sandbox, struct hit *hit)
{
	struct effect effect;

	if (effect_get(hit->victim, id_of("resistance"), &effect) &&
	    !type_is(sandbox, hit, "bypasses_effects") &&
	    !type_is(sandbox, hit, "bypasses_resistance"))
		hit->amount = (float)hit->amount * (float)MAX(20 - effect.amplifier * 5, 0) / 25;
}

/* Names what would soften the hit in the game and is not modelled, or returns NULL. */
static const char *protection_of(struct sandbox *sandbox, const struct hit *hit, double health)
{
	bool armour_counts = !type_is(sandbox, hit, "bypasses_armor");
	double armour;

	if (type_is(sandbox, hit, "bypasses_invulnerability"))
		return NULL;
	if (armour_counts && attribute_value(hit->victim, id_of("armor"), &armour) && armour > 0)
		return "damage through armour";
	for (int slot = SLOT_MAINHAND; slot <= SLOT_BODY; slot++) {
		g_autoptr(nbt_t) stack = NULL;

		if (!entity_stack_get(hit->victim, slot, &stack) || !stack)
			continue;
		if (slot >= SLOT_FEET &&
		    (armour_counts || stack_component(stack, id_of("enchantments"))))
			return "damage through armour";
		if (slot < SLOT_FEET && hit->amount >= health &&
		    names_include("totem_of_undying", stack_id(stack)))
			return "a totem of undying";
	}
	return NULL;
}

/* Takes health from an entity, and returns true if that kills it. */
static bool hurt(struct world *world, struct entity *entity, double health, double amount)
{
	double absorption = entity_number(entity, "AbsorptionAmount", 0);

	if (absorption > 0) {
		nbt_set(entity->data, "AbsorptionAmount",
			nbt_new_number(NBT_FLOAT, MAX(absorption - amount, 0)));
		amount = MAX(amount - absorption, 0);
	}
	entity_set_health(entity, MAX(health - amount, 0));
	if (amount >= health)
		die(world, entity);
	return amount >= health;
}

bool hit_deal(struct sandbox *sandbox, struct hit *hit, GError **error)
{
	const char *protection;
	double health;

	hit->landed = !hit->victim->removed &&
		      entity_health(sandbox->world, hit->victim, &health) && health > 0 &&
		      !is_immune(sandbox, hit) && passes_cooldown(sandbox, hit);
	if (!hit->landed)
		return true;
	resist(sandbox, hit);
	protection = protection_of(sandbox, hit, health);
	if (protection && !sandbox_unsupported(sandbox, protection, error))
		return false;
	hit->fatal = hurt(sandbox->world, hit->victim, health, hit->amount);
	return raise_events(sandbox, hit, error);
}

bool hit_by_effects(struct sandbox *sandbox, GError **error)
{
	struct world *world = sandbox->world;
	const GPtrArray *entities = entities_all(world);
	g_autoptr(GArray) harms = g_array_new(FALSE, FALSE, sizeof(struct harm));

	/* A hit may run a reward that removes entities, so all harm is collected first. */
	for (guint i = 0; i < entities->len; i++)
		health_apply_effects(world, entities->pdata[i], harms);
	for (guint i = 0; i < harms->len; i++) {
		const struct harm *harm = &g_array_index(harms, struct harm, i);
		struct hit hit = {.victim = entity_find(world, harm->victim),
				  .type = harm->type,
				  .amount = harm->amount};

		if (hit.victim && !hit_deal(sandbox, &hit, error))
			return false;
	}
	return true;
}
