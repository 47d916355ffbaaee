libmcfork_a_SOURCES += \
	src/sandbox/sandbox.c src/sandbox/sandbox.h \
	src/sandbox/advancement/action.c src/sandbox/advancement/action.h \
	src/sandbox/advancement/advancement.c src/sandbox/advancement/advancement.h \
	src/sandbox/advancement/criterion.c src/sandbox/advancement/criterion.h \
	src/sandbox/advancement/event.c src/sandbox/advancement/event.h \
	src/sandbox/advancement/event_log.c src/sandbox/advancement/event_log.h \
	src/sandbox/advancement/event_record.c src/sandbox/advancement/event_record.h \
	src/sandbox/command/box.c src/sandbox/command/box.h \
	src/sandbox/command/call.c src/sandbox/command/call.h \
	src/sandbox/command/candidates.c src/sandbox/command/candidates.h \
	src/sandbox/command/commands.def \
	src/sandbox/command/engine.c src/sandbox/command/engine.h \
	src/sandbox/command/function.c src/sandbox/command/function.h \
	src/sandbox/command/grammar.c src/sandbox/command/grammar.h \
	src/sandbox/command/hit.c src/sandbox/command/hit.h \
	src/sandbox/command/observer.c src/sandbox/command/observer.h \
	src/sandbox/command/pattern.c src/sandbox/command/pattern.h \
	src/sandbox/command/render_text.c src/sandbox/command/render_text.h \
	src/sandbox/command/reply.c src/sandbox/command/reply.h \
	src/sandbox/command/resolve_text.c src/sandbox/command/resolve_text.h \
	src/sandbox/command/run.c src/sandbox/command/run.h \
	src/sandbox/command/selection.c src/sandbox/command/selection.h \
	src/sandbox/command/tag_text.c src/sandbox/command/tag_text.h \
	src/sandbox/command/text_sources.c src/sandbox/command/text_sources.h \
	src/sandbox/command/tick.c src/sandbox/command/tick.h \
	src/sandbox/command/args/angles.c src/sandbox/command/args/angles.h \
	src/sandbox/command/args/block.c src/sandbox/command/args/block.h \
	src/sandbox/command/args/coordinates.c src/sandbox/command/args/coordinates.h \
	src/sandbox/command/args/id_check.c src/sandbox/command/args/id_check.h \
	src/sandbox/command/args/item.c src/sandbox/command/args/item.h \
	src/sandbox/command/args/item_predicate.c src/sandbox/command/args/item_predicate.h \
	src/sandbox/command/args/nbt_target.c src/sandbox/command/args/nbt_target.h \
	src/sandbox/command/args/particle.c \
	src/sandbox/command/args/resource.c \
	src/sandbox/command/args/standard.c src/sandbox/command/args/standard.h \
	src/sandbox/command/args/text.c src/sandbox/command/args/text.h \
	src/sandbox/command/game/advancement.c \
	src/sandbox/command/game/attribute.c \
	src/sandbox/command/game/bossbar.c \
	src/sandbox/command/game/clone.c \
	src/sandbox/command/game/damage.c \
	src/sandbox/command/game/data.c \
	src/sandbox/command/game/effect.c \
	src/sandbox/command/game/enchant.c \
	src/sandbox/command/game/execute.c \
	src/sandbox/command/game/execute_if_block.c \
	src/sandbox/command/game/execute_store.c \
	src/sandbox/command/game/experience.c \
	src/sandbox/command/game/fill.c \
	src/sandbox/command/game/fillbiome.c \
	src/sandbox/command/game/forceload.c \
	src/sandbox/command/game/function.c \
	src/sandbox/command/game/gamemode.c \
	src/sandbox/command/game/gamerule.c \
	src/sandbox/command/game/give.c \
	src/sandbox/command/game/item.c \
	src/sandbox/command/game/loot.c \
	src/sandbox/command/game/playsound_particle.c \
	src/sandbox/command/game/random.c \
	src/sandbox/command/game/recipe.c \
	src/sandbox/command/game/ride.c \
	src/sandbox/command/game/say.c \
	src/sandbox/command/game/scoreboard_objectives.c \
	src/sandbox/command/game/scoreboard_players.c \
	src/sandbox/command/game/spawnpoint.c \
	src/sandbox/command/game/summon.c \
	src/sandbox/command/game/tag.c \
	src/sandbox/command/game/team.c \
	src/sandbox/command/game/teleport.c \
	src/sandbox/command/game/tick.c \
	src/sandbox/command/game/time.c \
	src/sandbox/command/game/title.c \
	src/sandbox/command/game/unmodelled.c \
	src/sandbox/command/game/world_settings.c \
	src/sandbox/command/game/worldborder.c \
	src/sandbox/datapack/advancement_file.c src/sandbox/datapack/advancement_file.h \
	src/sandbox/datapack/archive.c src/sandbox/datapack/archive.h \
	src/sandbox/datapack/mcfunction.c src/sandbox/datapack/mcfunction.h \
	src/sandbox/datapack/packs.c src/sandbox/datapack/packs.h \
	src/sandbox/datapack/references.c \
	src/sandbox/datapack/resources.c src/sandbox/datapack/resources.h \
	src/sandbox/loot/copy.c src/sandbox/loot/copy.h \
	src/sandbox/loot/eval.c src/sandbox/loot/eval.h \
	src/sandbox/loot/function.c src/sandbox/loot/function.h \
	src/sandbox/loot/loot.c src/sandbox/loot/loot.h \
	src/sandbox/loot/read.c src/sandbox/loot/read.h \
	src/sandbox/loot/set.c src/sandbox/loot/set.h \
	src/sandbox/loot/table.c src/sandbox/loot/table.h \
	src/sandbox/predicate/component.c src/sandbox/predicate/component.h \
	src/sandbox/predicate/condition.c src/sandbox/predicate/condition.h \
	src/sandbox/predicate/entity.c src/sandbox/predicate/entity.h \
	src/sandbox/predicate/inline.c src/sandbox/predicate/inline.h \
	src/sandbox/predicate/item.c src/sandbox/predicate/item.h \
	src/sandbox/predicate/motion.c src/sandbox/predicate/motion.h \
	src/sandbox/predicate/number.c src/sandbox/predicate/number.h \
	src/sandbox/predicate/player.c src/sandbox/predicate/player.h \
	src/sandbox/predicate/predicate.c src/sandbox/predicate/predicate.h \
	src/sandbox/predicate/progress.c src/sandbox/predicate/progress.h \
	src/sandbox/predicate/sight.c src/sandbox/predicate/sight.h \
	src/sandbox/test/assertion.c src/sandbox/test/assertion.h \
	src/sandbox/test/command_log.c src/sandbox/test/command_log.h \
	src/sandbox/test/coverage.c src/sandbox/test/coverage.h \
	src/sandbox/test/document.c src/sandbox/test/document.h \
	src/sandbox/test/fields.c src/sandbox/test/fields.h \
	src/sandbox/test/loot.c src/sandbox/test/loot.h \
	src/sandbox/test/manifest.c src/sandbox/test/manifest.h \
	src/sandbox/test/manifest_find.c src/sandbox/test/manifest_find.h \
	src/sandbox/test/pack_check.c src/sandbox/test/pack_check.h \
	src/sandbox/test/recording.c src/sandbox/test/recording.h \
	src/sandbox/test/snapshot.c src/sandbox/test/snapshot.h \
	src/sandbox/test/step.c src/sandbox/test/step.h \
	src/sandbox/test/trace.c src/sandbox/test/trace.h \
	src/sandbox/test/watch.c src/sandbox/test/watch.h \
	src/sandbox/test/world_nbt.c src/sandbox/test/world_nbt.h \
	src/sandbox/test/assert/cache.c src/sandbox/test/assert/cache.h \
	src/sandbox/test/assert/entities.c \
	src/sandbox/test/assert/evaluate.c src/sandbox/test/assert/evaluate.h \
	src/sandbox/test/assert/family.c src/sandbox/test/assert/family.h \
	src/sandbox/test/assert/history.c \
	src/sandbox/test/assert/item_index.c src/sandbox/test/assert/item_index.h \
	src/sandbox/test/assert/matcher.c src/sandbox/test/assert/matcher.h \
	src/sandbox/test/assert/recorded.c \
	src/sandbox/test/assert/scoreboard.c \
	src/sandbox/test/assert/value.c src/sandbox/test/assert/value.h \
	src/sandbox/test/assert/world.c \
	src/sandbox/test/fixture/blocks.c src/sandbox/test/fixture/blocks.h \
	src/sandbox/test/fixture/entities.c src/sandbox/test/fixture/entities.h \
	src/sandbox/test/fixture/fixture.c src/sandbox/test/fixture/fixture.h \
	src/sandbox/test/fixture/globals.c src/sandbox/test/fixture/globals.h \
	src/sandbox/test/fixture/ids.c src/sandbox/test/fixture/ids.h \
	src/sandbox/test/fixture/save.c src/sandbox/test/fixture/save.h \
	src/sandbox/test/fixture/scores.c src/sandbox/test/fixture/scores.h \
	src/sandbox/test/packtest/area.c src/sandbox/test/packtest/area.h \
	src/sandbox/test/packtest/causes.c src/sandbox/test/packtest/causes.h \
	src/sandbox/test/packtest/check.c src/sandbox/test/packtest/check.h \
	src/sandbox/test/packtest/directives.c src/sandbox/test/packtest/directives.h \
	src/sandbox/test/packtest/dummy.c src/sandbox/test/packtest/dummy.h \
	src/sandbox/test/packtest/found.c src/sandbox/test/packtest/found.h \
	src/sandbox/test/packtest/hints.c src/sandbox/test/packtest/hints.h \
	src/sandbox/test/packtest/movement.c src/sandbox/test/packtest/movement.h \
	src/sandbox/test/packtest/packtest.c src/sandbox/test/packtest/packtest.h \
	src/sandbox/test/packtest/session.c src/sandbox/test/packtest/session.h \
	src/sandbox/world/attributes.c src/sandbox/world/attributes.h \
	src/sandbox/world/blocks.c src/sandbox/world/blocks.h \
	src/sandbox/world/clock.c src/sandbox/world/clock.h \
	src/sandbox/world/effects.c src/sandbox/world/effects.h \
	src/sandbox/world/entity.c src/sandbox/world/entity.h \
	src/sandbox/world/export.c src/sandbox/world/export.h \
	src/sandbox/world/group.c src/sandbox/world/group.h \
	src/sandbox/world/health.c src/sandbox/world/health.h \
	src/sandbox/world/memory.c src/sandbox/world/memory.h \
	src/sandbox/world/output.c src/sandbox/world/output.h \
	src/sandbox/world/player.c src/sandbox/world/player.h \
	src/sandbox/world/schedule.c src/sandbox/world/schedule.h \
	src/sandbox/world/scoreboard.c src/sandbox/world/scoreboard.h \
	src/sandbox/world/section.c src/sandbox/world/section.h \
	src/sandbox/world/slots.c src/sandbox/world/slots.h \
	src/sandbox/world/spatial.c src/sandbox/world/spatial.h \
	src/sandbox/world/spawn.c src/sandbox/world/spawn.h \
	src/sandbox/world/stack.c src/sandbox/world/stack.h \
	src/sandbox/world/statistics.c src/sandbox/world/statistics.h \
	src/sandbox/world/tick_list.c src/sandbox/world/tick_list.h \
	src/sandbox/world/transformation.c src/sandbox/world/transformation.h \
	src/sandbox/world/view.c src/sandbox/world/view.h \
	src/sandbox/world/world.c src/sandbox/world/world.h

test_sources += \
	tests/sandbox/advancement/action_test.c \
	tests/sandbox/advancement/advancement_test.c \
	tests/sandbox/command/blocks_test.c \
	tests/sandbox/command/candidates_test.c \
	tests/sandbox/command/chat_test.c \
	tests/sandbox/command/entities_test.c \
	tests/sandbox/command/execute_test.c \
	tests/sandbox/command/function_test.c \
	tests/sandbox/command/globals_test.c \
	tests/sandbox/command/id_check_test.c \
	tests/sandbox/command/item_test.c \
	tests/sandbox/command/living_test.c \
	tests/sandbox/command/scoreboard_test.c \
	tests/sandbox/command/side_effects_test.c \
	tests/sandbox/command/tick_test.c \
	tests/sandbox/command/time_test.c \
	tests/sandbox/datapack/packs_test.c \
	tests/sandbox/loot/loot_test.c \
	tests/sandbox/predicate/condition_test.c \
	tests/sandbox/predicate/predicate_test.c \
	tests/sandbox/test/assertion_test.c \
	tests/sandbox/test/outputs_test.c \
	tests/sandbox/test/save_test.c \
	tests/sandbox/test/scores_test.c \
	tests/sandbox/world/entity_test.c \
	tests/sandbox/world/health_test.c \
	tests/sandbox/world/memory_test.c \
	tests/sandbox/world/section_test.c
