libmcfork_a_SOURCES += \
	src/lab/game.c src/lab/game.h \
	src/lab/server.c src/lab/server.h \
	src/lab/standin.c src/lab/standin.h

test_sources += tests/lab/server_test.c tests/lab/standin_test.c
