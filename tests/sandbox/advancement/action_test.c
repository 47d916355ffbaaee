#include "sandbox/advancement/action.h"

#include "sandbox/advancement/event.h"
#include "sandbox/command/tick.h"
#include "sandbox/world/stack.h"
#include "tests/support/sandbox.h"

SCRATCH_SUITE(player_action);

static struct entity *steve(const struct sandbox *box)
{
	return entity_find_player(box->world, "Steve");
}

Test(player_action, an_interaction_records_the_click_before_the_reward_runs)
{
	scratch_write("pack/pack.mcmeta", "{\"pack\": {\"pack_format\": 107}}");
	scratch_write("pack/data/t/advancement/hit.json",
		      "{\"criteria\": {\"c\": {\"trigger\": \"player_hurt_entity\", \"conditions\":"
		      "{\"entity\": {\"distance\": {\"absolute\": {\"min\": 2}}}}}},"
		      "\"rewards\": {\"function\": \"t:hit\"}}");
	scratch_write("pack/data/t/function/hit.mcfunction",
		      "execute as @e[type=interaction] on attacker run tag @s add hit");
	g_autoptr(sandbox_t) box = test_sandbox();
	struct entity *target;

	box->unsupported = UNSUPPORTED_ERROR;
	succeeds(box, "execute at Steve run summon interaction ~3 ~ ~");
	target = entities_all(box->world)->pdata[1];
	cr_assert(tick_run(box, 2, NULL));
	cr_assert(action_attack(box, steve(box), target, NULL));
	cr_assert(entity_has_tag(steve(box), "hit"));
	assert_data(box, "entity @n[type=interaction] attack.timestamp", "2L");
	cr_assert_null(nbt_get(target->data, "interaction"));
	cr_assert(action_use_entity(box, steve(box), target, NULL));
	succeeds(box, "execute as @n[type=interaction] on target if entity @s[name=Steve]");
}

Test(player_action, events_and_commands_move_objectives)
{
	static const struct {
		const char *criterion;
		int32_t score;
	} rows[] = {
		{"minecraft.custom:minecraft.jump", 2},
		{"custom:jump", 2},
		{"minecraft.used:minecraft.carrot_on_a_stick", 1},
		{"picked_up:apple", 3},
		{"mined:stone", 1},
		{"killed:pig", 1},
		{"totalKillCount", 1},
		{"custom:damage_taken", 35},
		{"custom:play_time", 4},
		{"health", 17},
		{"food", 20},
		{"level", 6},
	};
	g_autoptr(sandbox_t) box = test_sandbox();
	g_autoptr(nbt_t) apples = stack_new("apple", 3, NULL);
	const struct player_event pickup = {.type = "item_picked_up", .stack = apples};

	for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
		g_autofree char *add =
			g_strdup_printf("scoreboard objectives add o%zu %s", i, rows[i].criterion);

		succeeds(box, add);
	}
	cr_assert_eq(g_hash_table_size(box->unmodelled), 0);
	action_jump(box, steve(box));
	action_jump(box, steve(box));
	succeeds(box, "give Steve carrot_on_a_stick");
	cr_assert(action_use_item(box, steve(box), NULL));
	cr_assert(event_raise(box, steve(box), &pickup, NULL));
	succeeds(box, "setblock 0 0 0 stone");
	cr_assert(action_mine(box, steve(box), (struct cell_pos){id_overworld(), 0, 0, 0}, NULL));
	succeeds(box, "summon pig");
	succeeds(box, "damage @n[type=pig] 99 player_attack by Steve");
	succeeds(box, "damage Steve 3.5");
	succeeds(box, "xp set Steve 6 levels");
	cr_assert(tick_run(box, 4, NULL));
	for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
		g_autofree char *get = g_strdup_printf("scoreboard players get Steve o%zu", i);

		cr_expect_eq(succeeds(box, get), rows[i].score, "%s", rows[i].criterion);
	}
}

Test(player_action, a_death_counts_once)
{
	g_autoptr(sandbox_t) box = test_sandbox();

	succeeds(box, "scoreboard objectives add deaths deathCount");
	succeeds(box, "kill Steve");
	cr_assert(event_raise(box, steve(box), &(struct player_event){.type = "death"}, NULL));
	cr_assert_eq(succeeds(box, "scoreboard players get Steve deaths"), 1);
}
