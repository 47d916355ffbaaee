libmcfork_a_SOURCES += \
	src/demo/actor.c src/demo/actor.h \
	src/demo/demo.c src/demo/demo.h \
	src/demo/scene.c src/demo/scene.h

test_sources += \
	tests/demo/demo_test.c
