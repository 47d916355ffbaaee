libmcfork_a_SOURCES += \
	src/bridge/bridge.h \
	src/bridge/call.c src/bridge/call.h \
	src/bridge/connection.c src/bridge/connection.h \
	src/bridge/endpoint.c src/bridge/endpoint.h \
	src/bridge/game.c src/bridge/game.h \
	src/bridge/methods.c \
	src/bridge/snapshot.c src/bridge/snapshot.h \
	src/bridge/wire.c src/bridge/wire.h

test_sources += \
	tests/bridge/call_test.c \
	tests/bridge/endpoint_test.c \
	tests/bridge/methods_test.c \
	tests/bridge/script.c tests/bridge/script.h \
	tests/bridge/snapshot_test.c
