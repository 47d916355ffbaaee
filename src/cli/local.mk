libmcfork_a_SOURCES += \
	src/cli/apply.c src/cli/apply.h \
	src/cli/check.c \
	src/cli/cli.c src/cli/cli.h \
	src/cli/columns.c src/cli/columns.h \
	src/cli/demo.c \
	src/cli/diff.c \
	src/cli/explore.c src/cli/explore.h \
	src/cli/find.c \
	src/cli/flags.c src/cli/flags.h \
	src/cli/import.c \
	src/cli/inspect.c \
	src/cli/junit.c src/cli/junit.h \
	src/cli/lab.c \
	src/cli/list.c \
	src/cli/output.c src/cli/output.h \
	src/cli/progress.c src/cli/progress.h \
	src/cli/report.c src/cli/report.h \
	src/cli/report_blocks.c \
	src/cli/report_json.c \
	src/cli/report_nbt.c \
	src/cli/report_riding.c \
	src/cli/restore.c \
	src/cli/selftest.c \
	src/cli/signals.c src/cli/signals.h \
	src/cli/snapshot.c \
	src/cli/test.c \
	src/cli/verdict.c src/cli/verdict.h

test_sources += \
	tests/cli/blocks_test.c \
	tests/cli/browse_test.c \
	tests/cli/check_test.c \
	tests/cli/diff_test.c \
	tests/cli/import_test.c \
	tests/cli/inspect_test.c \
	tests/cli/limits_test.c \
	tests/cli/manifest_test.c \
	tests/cli/manual_test.c \
	tests/cli/restore_test.c \
	tests/cli/saves_test.c \
	tests/cli/selftest_test.c
