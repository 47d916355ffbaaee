libmcfork_a_SOURCES += \
	src/selftest/samples.c src/selftest/samples.h \
	src/selftest/selftest.c src/selftest/selftest.h \
	src/selftest/tap.c src/selftest/tap.h \
	src/selftest/trials.c src/selftest/trials.h
