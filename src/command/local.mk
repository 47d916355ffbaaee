libmcfork_a_SOURCES += src/command/commands.c src/command/commands.h src/command/commands.def
libmcfork_a_SOURCES += src/command/packs.c src/command/packs.h src/command/dangling.c
libmcfork_a_SOURCES += src/command/archive.c src/command/archive.h
libmcfork_a_SOURCES += src/command/resources.c src/command/resources.h
libmcfork_a_SOURCES += src/command/mcfunction.c src/command/mcfunction.h
libmcfork_a_SOURCES += src/command/definition.c src/command/definition.h
libmcfork_a_SOURCES += src/command/tick.c src/command/tick.h
