libmcfork_a_SOURCES += \
	src/run/history.c src/run/history.h
