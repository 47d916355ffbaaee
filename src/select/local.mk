libmcfork_a_SOURCES += \
	src/select/arguments.c src/select/arguments.h \
	src/select/block_search.c src/select/block_search.h \
	src/select/evaluate.c src/select/evaluate.h \
	src/select/explain.c src/select/explain.h \
	src/select/parser.c src/select/parser.h \
	src/select/query.c src/select/query.h \
	src/select/range.c src/select/range.h \
	src/select/records.c src/select/records.h \
	src/select/selector.c src/select/selector.h \
	src/select/traits.c src/select/traits.h

test_sources += \
	tests/select/evaluate_test.c \
	tests/select/query_test.c \
	tests/select/selector_test.c
