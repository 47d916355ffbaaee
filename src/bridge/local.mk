libmcfork_a_SOURCES += \
	src/bridge/bridge.c src/bridge/bridge.h \
	src/bridge/call.c src/bridge/call.h \
	src/bridge/capture.c src/bridge/capture.h \
	src/bridge/client.c src/bridge/client.h \
	src/bridge/connection.c src/bridge/connection.h \
	src/bridge/game.c src/bridge/game.h \
	src/bridge/libcurl.c src/bridge/libcurl.h \
	src/bridge/paths.c src/bridge/paths.h \
	src/bridge/snapshot.c src/bridge/snapshot.h \
	src/bridge/socket.c \
	src/bridge/stepper.c src/bridge/stepper.h \
	src/bridge/wire.c src/bridge/wire.h

test_sources += \
	tests/bridge/call_test.c \
	tests/bridge/capture_test.c \
	tests/bridge/daemon.c tests/bridge/daemon.h \
	tests/bridge/endpoint_test.c \
	tests/bridge/methods_test.c \
	tests/bridge/script.c tests/bridge/script.h \
	tests/bridge/snapshot_test.c \
	tests/bridge/step_test.c
