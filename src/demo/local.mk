libmcfork_a_SOURCES += \
	src/demo/demo.c src/demo/demo.h \
	src/demo/files.h

test_sources += \
	tests/demo/demo_test.c
