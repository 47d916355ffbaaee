libmcfork_a_SOURCES += \
	src/run/divergence.c src/run/divergence.h \
	src/run/history.c src/run/history.h \
	src/run/origin.c src/run/origin.h \
	src/run/population.c src/run/population.h \
	src/run/run.c src/run/run.h \
	src/run/run_verdict.c src/run/run_verdict.h \
	src/run/spread.c src/run/spread.h \
	src/run/validate.c src/run/validate.h
