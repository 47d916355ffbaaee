libmcfork_a_SOURCES += \
	src/restore/check.c src/restore/check.h \
	src/restore/chosen.c src/restore/chosen.h \
	src/restore/chunks.c src/restore/chunks.h \
	src/restore/closing.c src/restore/closing.h \
	src/restore/command.c src/restore/command.h \
	src/restore/guard.c src/restore/guard.h \
	src/restore/leftovers.c src/restore/leftovers.h \
	src/restore/machine.c src/restore/machine.h \
	src/restore/plan.c src/restore/plan.h \
	src/restore/raw_nbt.c src/restore/raw_nbt.h \
	src/restore/record_folder.c src/restore/record_folder.h \
	src/restore/record_notes.c src/restore/record_notes.h \
	src/restore/recorder.c src/restore/recorder.h \
	src/restore/replay.c src/restore/replay.h \
	src/restore/replay_plan.c src/restore/replay_plan.h \
	src/restore/restore.c src/restore/restore.h \
	src/restore/riders.c src/restore/riders.h \
	src/restore/setup.c src/restore/setup.h

test_sources += \
	tests/restore/guard_test.c \
	tests/restore/plan_test.c \
	tests/restore/recorder_test.c \
	tests/restore/relay.c tests/restore/relay.h \
	tests/restore/replay_test.c \
	tests/restore/restore_test.c
