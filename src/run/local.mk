libmcfork_a_SOURCES += \
	src/run/divergence.c src/run/divergence.h \
	src/run/groups.c src/run/groups.h \
	src/run/history.c src/run/history.h \
	src/run/history_search.c src/run/history_search.h \
	src/run/input_diff.c src/run/input_diff.h \
	src/run/origin.c src/run/origin.h \
	src/run/population.c src/run/population.h \
	src/run/run.c src/run/run.h \
	src/run/run_verdict.c src/run/run_verdict.h \
	src/run/spread.c src/run/spread.h \
	src/run/validate.c src/run/validate.h \
	src/run/variation.c src/run/variation.h
