libmcfork_a_SOURCES += \
	src/nbt/binary.c src/nbt/binary.h \
	src/nbt/diff.c src/nbt/diff.h \
	src/nbt/encode.c src/nbt/encode.h \
	src/nbt/from_json.c src/nbt/from_json.h \
	src/nbt/ignore.c src/nbt/ignore.h \
	src/nbt/keyed.c src/nbt/keyed.h \
	src/nbt/match.c src/nbt/match.h \
	src/nbt/nbt.c src/nbt/nbt.h \
	src/nbt/numeral.c src/nbt/numeral.h \
	src/nbt/pairing.c src/nbt/pairing.h \
	src/nbt/parse.c src/nbt/parse.h \
	src/nbt/path.c src/nbt/path.h \
	src/nbt/pool.c src/nbt/pool.h \
	src/nbt/prefilter.c src/nbt/prefilter.h \
	src/nbt/scan.c src/nbt/scan.h \
	src/nbt/snbt.c src/nbt/snbt.h \
	src/nbt/step.c src/nbt/step.h \
	src/nbt/unicode.c src/nbt/unicode.h

test_sources += \
	tests/nbt/binary_test.c \
	tests/nbt/diff_test.c \
	tests/nbt/keyed_test.c \
	tests/nbt/match_test.c \
	tests/nbt/nbt_test.c \
	tests/nbt/path_test.c \
	tests/nbt/prefilter_test.c \
	tests/nbt/snbt_test.c \
	tests/nbt/trees.c tests/nbt/trees.h
