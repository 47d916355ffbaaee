libmcfork_a_SOURCES += \
	src/input/input.c src/input/input.h \
	src/input/protect.c src/input/protect.h

test_sources += \
	tests/input/input_test.c
