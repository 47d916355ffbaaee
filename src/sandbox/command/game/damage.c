/* `damage` and `kill` hurt entities, and raise the advancement events that follow. */
#include "base/number.h"
#include "sandbox/advancement/advancement.h"
#include "sandbox/command/reply.h"
#include "sandbox/command/selection.h"
#include "sandbox/world/player.h"
#include "sandbox/world/statistics.h"

struct hit {
	struct entity *victim, *attacker; /* the attacker may be NULL */
	const char *type;
	double amount;
	bool fatal;
};

/* Does nothing unless `to` is a player. */
static bool notify(struct call *call, const struct hit *hit, const char *event_type,
		   struct entity *to, GError **error)
{
	const struct player_event event = {.type = event_type,
					   .damage_type = hit->type,
					   .has_amount = true,
					   .amount = hit->amount};

	return !to || !to->player ||
	       event_notify_about(call->sandbox, to, &event,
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

static bool raise_events(struct call *call, const struct hit *hit, GError **error)
{
	count_hit(call->world, hit);
	if (hit->fatal && hit->attacker &&
	    !(notify(call, hit, "player_killed_entity", hit->attacker, error) &&
	      notify(call, hit, "entity_killed_player", hit->victim, error)))
		return false;
	return notify(call, hit, "entity_hurt_player", hit->victim, error) &&
	       notify(call, hit, "player_hurt_entity", hit->attacker, error);
}

static bool kill_one(struct call *call, struct entity *entity, GError **error)
{
	const struct hit hit = {.victim = entity,
				.type = id_of("generic_kill"),
				.amount = G_MAXFLOAT,
				.fatal = true};
	double health;
	bool was_alive =
		entity->player && entity_health(call->world, entity, &health) && health > 0;

	/* A reward for an earlier target may have removed it. */
	if (!entity->removed)
		entity_kill(call->world, entity);
	return !was_alive || raise_events(call, &hit, error);
}

TARGETS_FORM(kill_targets, targets)
{
	g_autofree char *name = NULL;

	for (guint i = 0; i < targets->len; i++)
		if (!kill_one(call, targets->pdata[i], error))
			return false;
	return call_succeed(call, (int32_t)targets->len, "Killed %s", targets_name(targets, &name));
}

static bool is_immune(const struct entity *entity, const char *type)
{
	const struct player *player = entity->player;

	if (type == id_of("out_of_world") || type == id_of("generic_kill"))
		return false;
	return entity_number(entity, "Invulnerable", 0) != 0 ||
	       (player &&
		(player->game_mode == MODE_CREATIVE || player->game_mode == MODE_SPECTATOR));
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
		entity_kill(world, entity);
	return amount >= health;
}

static bool damage(struct call *call, GError **error)
{
	static const char *const cause_args[] = {"attacker", "cause"};
	double amount = (float)call_real(call, "amount", 0), health;
	g_autoptr(GString) shown = g_string_new(NULL);
	g_autofree char *name = NULL;
	struct entity *target, *cause;
	struct hit hit;

	if (!call_entity(call, "target", &target, error))
		return false;
	cause = target;
	for (size_t i = 0; cause && i < G_N_ELEMENTS(cause_args); i++)
		if (call_arg(call, cause_args[i]) &&
		    !call_entity(call, cause_args[i], &cause, error))
			return false;
	if (!cause)
		return true;
	if (!entity_health(call->world, target, &health)) {
		call_end(call, true, 1);
		return sandbox_unsupported(call->sandbox, "damage to an entity with no health",
					   error);
	}
	if (health <= 0 || is_immune(target, call_text(call, "type")))
		return call_fail(call, "Target is invulnerable to the given damage type");
	hit = (struct hit){.victim = target,
			   .attacker = call_arg(call, "attacker") ? cause : NULL,
			   .type = call_text(call, "type") ?: id_of("generic"),
			   .amount = amount,
			   .fatal = hurt(call->world, target, health, amount)};
	if (!raise_events(call, &hit, error))
		return false;
	number_append_java(shown, amount, true);
	return call_succeed(call, 1, "Applied %s damage to %s", shown->str,
			    target_name(target, &name));
}

#define DAMAGE "damage <target:entity> <amount:real(0..)> "

const struct form damage_forms[] = {
	{"kill [<targets:entities>]", kill_targets, 0},
	{DAMAGE "[<type:damage_type>]", damage, 0},
	{DAMAGE "<type:damage_type> at <location:vec3>", damage, 0},
	{DAMAGE "<type:damage_type> by <attacker:entity>", damage, 0},
	{DAMAGE "<type:damage_type> by <attacker:entity> from <cause:entity>", damage, 0},
	{0},
};
