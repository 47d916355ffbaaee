libmcfork_a_SOURCES += \
	src/cli/cli.c src/cli/cli.h \
	src/cli/columns.c src/cli/columns.h \
	src/cli/diff.c \
	src/cli/inspect.c \
	src/cli/report.c src/cli/report.h src/cli/report_json.c \
	src/cli/flags.c src/cli/flags.h \
	src/cli/output.c src/cli/output.h
