EXTRA_DIST += \
	tests/bench/explorer.py tests/bench/forks.py tests/bench/forks_baseline.py tests/bench/lab.py \
	tests/bench/growth.py tests/bench/growth_compare.py tests/bench/growth_sandbox.py \
	tests/bench/measure.py tests/bench/reading.py tests/bench/run.py tests/bench/runs.py \
	tests/bench/sandbox.py tests/bench/saves.py tests/bench/make_save.py

EXTRA_PROGRAMS += tests/bench/inflate
tests_bench_inflate_SOURCES = tests/bench/inflate.c

# `make bench SECTIONS=sandbox` runs one part.
.PHONY: bench
bench: mcfork tests/bench/inflate
	python3 -B $(srcdir)/tests/bench/run.py ./mcfork $(SECTIONS)
