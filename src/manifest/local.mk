libmcfork_a_SOURCES += \
	src/manifest/assert/board.c \
	src/manifest/assert/entities.c \
	src/manifest/assert/family.c src/manifest/assert/family.h \
	src/manifest/assert/history.c \
	src/manifest/assert/read.c \
	src/manifest/assert/test.h \
	src/manifest/assert/try.c \
	src/manifest/assert/value.c src/manifest/assert/value.h \
	src/manifest/assert/world.c \
	src/manifest/assertion.c src/manifest/assertion.h \
	src/manifest/document.c src/manifest/document.h \
	src/manifest/facts.c src/manifest/facts.h \
	src/manifest/facts_entity.c \
	src/manifest/fields.c src/manifest/fields.h \
	src/manifest/fixture.c src/manifest/fixture.h \
	src/manifest/fixture_blocks.c \
	src/manifest/fixture_entities.c \
	src/manifest/fixture_globals.c \
	src/manifest/fixture_players.c \
	src/manifest/fixture_save.c \
	src/manifest/fixture_scores.c \
	src/manifest/json_nbt.c \
	src/manifest/manifest.c src/manifest/manifest.h \
	src/manifest/snapshot.c src/manifest/snapshot.h \
	src/manifest/step.c src/manifest/step.h

test_sources += \
	tests/manifest/assertion_test.c \
	tests/manifest/outputs_test.c \
	tests/manifest/save_test.c
