libmcfork_a_SOURCES += src/world/id.c src/world/id.h
libmcfork_a_SOURCES += src/world/version.c src/world/version.h
libmcfork_a_SOURCES += src/world/world.c src/world/world.h
libmcfork_a_SOURCES += src/world/output.c src/world/output.h
libmcfork_a_SOURCES += src/world/scoreboard.c src/world/scoreboard.h
libmcfork_a_SOURCES += src/world/block_state.c src/world/blocks.c src/world/blocks.h
libmcfork_a_SOURCES += src/world/section.c src/world/section.h
