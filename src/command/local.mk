libmcfork_a_SOURCES += \
	src/command/advancement.c src/command/advancement.h \
	src/command/archive.c src/command/archive.h \
	src/command/call.c src/command/call.h \
	src/command/commands.c \
	src/command/commands.def \
	src/command/commands.h \
	src/command/component.c src/command/component.h \
	src/command/coordinates.c src/command/coordinates.h \
	src/command/criterion.c src/command/criterion.h \
	src/command/dangling.c \
	src/command/definition.c src/command/definition.h \
	src/command/engine.c src/command/engine.h \
	src/command/event.c \
	src/command/event_log.c src/command/event_log.h \
	src/command/function.c src/command/function.h \
	src/command/game/advancement.c \
	src/command/game/ambience.c \
	src/command/game/attribute.c \
	src/command/game/biome.c \
	src/command/game/block_kinds.c src/command/game/block_kinds.h \
	src/command/game/bossbar.c \
	src/command/game/box.c src/command/game/box.h \
	src/command/game/chat.c \
	src/command/game/clone.c \
	src/command/game/control.c \
	src/command/game/data.c \
	src/command/game/effect.c \
	src/command/game/enchant.c \
	src/command/game/execute.c \
	src/command/game/experience.c \
	src/command/game/fill.c \
	src/command/game/forceload.c \
	src/command/game/gamemode.c \
	src/command/game/gamerule.c \
	src/command/game/give.c \
	src/command/game/globals.c \
	src/command/game/if_block.c \
	src/command/game/item.c \
	src/command/game/item_args.c src/command/game/item_args.h \
	src/command/game/item_test.c \
	src/command/game/label.c src/command/game/label.h \
	src/command/game/listing.c src/command/game/listing.h \
	src/command/game/objectives.c \
	src/command/game/random.c \
	src/command/game/recipe.c \
	src/command/game/ride.c \
	src/command/game/schedule.c \
	src/command/game/scores.c \
	src/command/game/store.c \
	src/command/game/summon.c \
	src/command/game/tag.c \
	src/command/game/targets.c src/command/game/targets.h \
	src/command/game/team.c \
	src/command/game/teleport.c \
	src/command/game/tick_rate.c \
	src/command/game/unmodelled.c \
	src/command/game/worldborder.c \
	src/command/grammar.c src/command/grammar.h \
	src/command/holder.c src/command/holder.h \
	src/command/kinds.c src/command/kinds.h \
	src/command/macro.c src/command/macro.h \
	src/command/mcfunction.c src/command/mcfunction.h \
	src/command/packs.c src/command/packs.h \
	src/command/pattern.c src/command/pattern.h \
	src/command/predicate.c src/command/predicate.h \
	src/command/predicate_entity.c \
	src/command/predicate_item.c \
	src/command/render.c src/command/render.h \
	src/command/resources.c src/command/resources.h \
	src/command/sandbox.c src/command/sandbox.h \
	src/command/selection.c \
	src/command/tick.c src/command/tick.h

test_sources += \
	tests/command/advancement_test.c \
	tests/command/blocks_test.c \
	tests/command/chat_test.c \
	tests/command/entities_test.c \
	tests/command/execute_test.c \
	tests/command/function_test.c \
	tests/command/globals_test.c \
	tests/command/item_test.c \
	tests/command/living_test.c \
	tests/command/packs_test.c \
	tests/command/scoreboard_test.c \
	tests/command/tick_test.c
