libmcfork_a_SOURCES += \
	src/options/flags.c src/options/flags.h

test_sources += \
	tests/options/flags_test.c
