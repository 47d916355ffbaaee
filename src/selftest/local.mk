libmcfork_a_SOURCES += \
	src/selftest/cases.c src/selftest/cases.h \
	src/selftest/request_log.c src/selftest/request_log.h \
	src/selftest/selftest.c src/selftest/selftest.h
