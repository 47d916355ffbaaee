libmcfork_a_SOURCES += \
	src/lab/command.c \
	src/lab/lab.c src/lab/lab.h \
	src/lab/methods.c src/lab/methods.h \
	src/lab/order_restore.c \
	src/lab/save.c src/lab/save.h \
	src/lab/server.c src/lab/server.h \
	src/lab/snapshots.c src/lab/snapshots.h \
	src/lab/status.c \
	src/lab/testing.c \
	src/lab/verification.c src/lab/verification.h \
	src/lab/watchdog.c src/lab/watchdog.h

test_sources += \
	tests/lab/lab_test.c \
	tests/lab/program_test.c \
	tests/lab/server_test.c \
	tests/lab/standin_test.c
