libmcfork_a_SOURCES += \
	src/cli/check.c \
	src/cli/cli.c src/cli/cli.h \
	src/cli/diff.c \
	src/cli/explore.c \
	src/cli/find.c \
	src/cli/history.c \
	src/cli/import.c \
	src/cli/inspect.c \
	src/cli/lab.c \
	src/cli/list.c \
	src/cli/record.c \
	src/cli/replay.c \
	src/cli/restore.c \
	src/cli/restoring.c src/cli/restoring.h \
	src/cli/run.c \
	src/cli/selftest.c \
	src/cli/show.c \
	src/cli/signals.c src/cli/signals.h \
	src/cli/snapshot.c \
	src/cli/test.c \
	src/cli/report/blocks.c src/cli/report/blocks.h \
	src/cli/report/columns.c src/cli/report/columns.h \
	src/cli/report/crowds.c src/cli/report/crowds.h \
	src/cli/report/diff.c src/cli/report/diff.h \
	src/cli/report/entity.c src/cli/report/entity.h \
	src/cli/report/findings.c src/cli/report/findings.h \
	src/cli/report/groups.c src/cli/report/groups.h \
	src/cli/report/history.c src/cli/report/history.h \
	src/cli/report/items.c src/cli/report/items.h \
	src/cli/report/json.c src/cli/report/json.h \
	src/cli/report/junit.c src/cli/report/junit.h \
	src/cli/report/live_verdict.c src/cli/report/live_verdict.h \
	src/cli/report/manifests.c src/cli/report/manifests.h \
	src/cli/report/nbt.c src/cli/report/nbt.h \
	src/cli/report/output.c src/cli/report/output.h \
	src/cli/report/packtest.c src/cli/report/packtest.h \
	src/cli/report/progress.c src/cli/report/progress.h \
	src/cli/report/runs.c src/cli/report/runs.h \
	src/cli/report/text.c src/cli/report/text.h \
	src/cli/report/tracing.c src/cli/report/tracing.h

test_sources += \
	tests/cli/blocks_test.c \
	tests/cli/browse_test.c \
	tests/cli/check_test.c \
	tests/cli/diff_test.c \
	tests/cli/findings_test.c \
	tests/cli/import_test.c \
	tests/cli/inspect_test.c \
	tests/cli/items_test.c \
	tests/cli/limits_test.c \
	tests/cli/look_test.c \
	tests/cli/manifest_test.c \
	tests/cli/manual_test.c \
	tests/cli/packtest_test.c \
	tests/cli/replay_test.c \
	tests/cli/restore_select_test.c \
	tests/cli/restore_test.c \
	tests/cli/runs_test.c \
	tests/cli/saves_test.c \
	tests/cli/select_test.c \
	tests/cli/selftest_test.c \
	tests/cli/tracing_test.c
