libmcfork_a_SOURCES += \
	src/cli/apply.c src/cli/apply.h \
	src/cli/check.c \
	src/cli/cli.c src/cli/cli.h \
	src/cli/progress.c src/cli/progress.h \
	src/cli/restore.c \
	src/cli/columns.c src/cli/columns.h \
	src/cli/demo.c \
	src/cli/explore.c src/cli/explore.h \
	src/cli/diff.c \
	src/cli/find.c \
	src/cli/import.c \
	src/cli/inspect.c \
	src/cli/list.c \
	src/cli/snapshot.c \
	src/cli/selftest.c \
	src/cli/report.c src/cli/report.h src/cli/report_blocks.c \
	src/cli/report_json.c src/cli/report_nbt.c \
	src/cli/flags.c src/cli/flags.h \
	src/cli/output.c src/cli/output.h

test_sources += tests/cli/browse_test.c tests/cli/diff_test.c tests/cli/inspect_test.c
libmcfork_a_SOURCES += src/cli/test.c src/cli/junit.c src/cli/junit.h
libmcfork_a_SOURCES += src/cli/lab.c
libmcfork_a_SOURCES += src/cli/verdict.c src/cli/verdict.h
