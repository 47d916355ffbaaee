libmcfork_a_SOURCES += \
	src/options/flag_table.c src/options/flag_table.h \
	src/options/flags.c src/options/flags.h

test_sources += \
	tests/options/flags_test.c
