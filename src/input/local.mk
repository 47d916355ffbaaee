libmcfork_a_SOURCES += \
	src/input/foreign.c src/input/foreign.h \
	src/input/input.c src/input/input.h \
	src/input/protect.c src/input/protect.h \
	src/input/region_file.c src/input/region_file.h \
	src/input/save_search.c src/input/save_search.h \
	src/input/server.c src/input/server.h \
	src/input/unzip.c src/input/unzip.h

test_sources += \
	tests/input/arrival_test.c \
	tests/input/input_test.c
