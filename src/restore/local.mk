libmcfork_a_SOURCES += \
	src/restore/check.c src/restore/check.h \
	src/restore/chunks.c \
	src/restore/command.c src/restore/command.h \
	src/restore/live.c src/restore/live.h \
	src/restore/machine.c src/restore/machine.h \
	src/restore/plan.c src/restore/plan.h \
	src/restore/preflight.c \
	src/restore/proof.c \
	src/restore/remarks.c src/restore/remarks.h \
	src/restore/reply.c src/restore/reply.h \
	src/restore/restore.c src/restore/restore.h \
	src/restore/summon.c

test_sources += tests/restore/plan_test.c tests/restore/restore_test.c
test_sources += tests/cli/check_test.c tests/cli/restore_test.c
libmcfork_a_SOURCES += src/restore/guard.c src/restore/guard.h
libmcfork_a_SOURCES += src/restore/advice.c src/restore/clear.c src/restore/leftovers.c
libmcfork_a_SOURCES += src/restore/ticks.c
test_sources += tests/restore/guard_test.c tests/restore/relay.c tests/restore/relay.h
