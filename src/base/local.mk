libmcfork_a_SOURCES += \
	src/base/cleanup.h \
	src/base/coordinate.c src/base/coordinate.h \
	src/base/decimal.c src/base/decimal.h \
	src/base/error.c src/base/error.h \
	src/base/escape.c src/base/escape.h \
	src/base/file.c src/base/file.h \
	src/base/folder.c src/base/folder.h \
	src/base/json.c src/base/json.h \
	src/base/number.c src/base/number.h \
	src/base/regex.c src/base/regex.h \
	src/base/task.c src/base/task.h \
	src/base/text.c src/base/text.h \
	src/base/truth.h \
	src/base/uuid.c src/base/uuid.h

test_sources += \
	tests/base/coordinate_test.c \
	tests/base/decimal_test.c \
	tests/base/escape_test.c \
	tests/base/json_test.c \
	tests/base/number_test.c \
	tests/base/text_test.c
