libmcfork_a_SOURCES += \
	src/cli/cli.c src/cli/cli.h \
	src/cli/flags.c src/cli/flags.h \
	src/cli/output.c src/cli/output.h
