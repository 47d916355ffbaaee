libmcfork_a_SOURCES += src/command/commands.c src/command/commands.h src/command/commands.def
