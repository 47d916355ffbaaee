libmcfork_a_SOURCES += src/select/query.c src/select/query.h
