libmcfork_a_SOURCES += \
	src/world/attribute_rules.c src/world/attribute_rules.h \
	src/world/attributes.c \
	src/world/block_state.c \
	src/world/blocks.c src/world/blocks.h \
	src/world/body.c src/world/body.h \
	src/world/defaults.c src/world/defaults.h \
	src/world/effects.c \
	src/world/entity.c src/world/entity.h \
	src/world/export.c src/world/export.h \
	src/world/food.c src/world/food.h \
	src/world/id.c src/world/id.h \
	src/world/items.h \
	src/world/living.h \
	src/world/names.c src/world/names.h \
	src/world/output.c src/world/output.h \
	src/world/player.c src/world/player.h \
	src/world/roster.c src/world/roster.h \
	src/world/schedule.c src/world/schedule.h \
	src/world/schema.c src/world/schema.h \
	src/world/schema_table.c src/world/schema_table.h \
	src/world/scoreboard.c src/world/scoreboard.h \
	src/world/section.c src/world/section.h \
	src/world/slots.c \
	src/world/spawn.c \
	src/world/stack.c \
	src/world/version.c src/world/version.h \
	src/world/view.c \
	src/world/world.c src/world/world.h

test_sources += \
	tests/world/entity_test.c \
	tests/world/schema_test.c \
	tests/world/section_test.c
