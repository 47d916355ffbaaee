libmcfork_a_SOURCES += \
	src/options/flags.c src/options/flags.h
