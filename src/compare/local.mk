libmcfork_a_SOURCES += src/compare/compare.c src/compare/compare.h

test_sources += tests/compare/compare_test.c
