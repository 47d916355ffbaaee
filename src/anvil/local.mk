libmcfork_a_SOURCES += \
	src/anvil/block_at.c src/anvil/block_at.h \
	src/anvil/block_indexes.c src/anvil/block_indexes.h \
	src/anvil/chunk.c src/anvil/chunk.h \
	src/anvil/entities.c src/anvil/entities.h \
	src/anvil/import.c src/anvil/import.h \
	src/anvil/inflate.c src/anvil/inflate.h \
	src/anvil/level.c src/anvil/level.h \
	src/anvil/nbt_file.c src/anvil/nbt_file.h \
	src/anvil/palette.c src/anvil/palette.h \
	src/anvil/players.c src/anvil/players.h \
	src/anvil/region.c src/anvil/region.h \
	src/anvil/save.c src/anvil/save.h \
	src/anvil/surface.c src/anvil/surface.h \
	src/anvil/unread.c src/anvil/unread.h \
	src/anvil/uuid_repeats.c src/anvil/uuid_repeats.h \
	src/anvil/walk.c src/anvil/walk.h \
	src/anvil/write.c src/anvil/write.h

test_sources += \
	tests/anvil/block_indexes_test.c \
	tests/anvil/chunk_test.c \
	tests/anvil/players_test.c \
	tests/anvil/region_test.c \
	tests/anvil/write_test.c
