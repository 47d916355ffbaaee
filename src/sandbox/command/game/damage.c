/* `damage` and `kill` hurt entities. */
#include "base/number.h"
#include "sandbox/command/hit.h"
#include "sandbox/command/reply.h"
#include "sandbox/command/selection.h"

TARGETS_FORM(kill_targets, targets)
{
	g_autofree char *name = NULL;

	for (guint i = 0; i < targets->len; i++)
		if (!hit_kill(call->sandbox, targets->pdata[i], error))
			return false;
	return call_succeed(call, (int32_t)targets->len, "Killed %s", targets_name(targets, &name));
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
	hit = (struct hit){.victim = target,
			   .attacker = call_arg(call, "attacker") ? cause : NULL,
			   .type = call_text(call, "type") ?: id_of("generic"),
			   .amount = amount};
	if (!hit_deal(call->sandbox, &hit, error))
		return false;
	if (!hit.landed)
		return call_fail(call, "Target is invulnerable to the given damage type");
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
