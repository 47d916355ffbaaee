EXTRA_DIST += tests/bench/measure.py tests/bench/run.py
EXTRA_DIST += tests/bench/sandbox.py
EXTRA_DIST += tests/bench/forks.py tests/bench/lab.py

# `make bench SECTIONS=sandbox` runs one part.
.PHONY: bench
bench: mcfork
	python3 -B $(srcdir)/tests/bench/run.py ./mcfork $(SECTIONS)
