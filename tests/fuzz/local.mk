# See mcfork-internals(7) for the configure line. `make fuzz SECONDS_EACH=0` runs only the seeds.
fuzzers = \
	tests/fuzz/binary_fuzzer \
	tests/fuzz/command_fuzzer \
	tests/fuzz/files_fuzzer \
	tests/fuzz/loot_fuzzer \
	tests/fuzz/packtest_fuzzer \
	tests/fuzz/path_fuzzer \
	tests/fuzz/record_fuzzer \
	tests/fuzz/region_fuzzer \
	tests/fuzz/selector_fuzzer \
	tests/fuzz/snbt_fuzzer
EXTRA_PROGRAMS += $(fuzzers)
EXTRA_DIST += tests/fuzz/fuzz.h tests/fuzz/run.py tests/fuzz/write.h

tests_fuzz_binary_fuzzer_SOURCES = tests/fuzz/binary.c
tests_fuzz_binary_fuzzer_LDFLAGS = -fsanitize=fuzzer
tests_fuzz_command_fuzzer_SOURCES = tests/fuzz/command.c
tests_fuzz_command_fuzzer_LDFLAGS = -fsanitize=fuzzer
tests_fuzz_files_fuzzer_SOURCES = tests/fuzz/files.c
tests_fuzz_files_fuzzer_LDFLAGS = -fsanitize=fuzzer
tests_fuzz_loot_fuzzer_SOURCES = tests/fuzz/loot.c
tests_fuzz_loot_fuzzer_LDFLAGS = -fsanitize=fuzzer
tests_fuzz_packtest_fuzzer_SOURCES = tests/fuzz/packtest.c
tests_fuzz_packtest_fuzzer_LDFLAGS = -fsanitize=fuzzer
tests_fuzz_path_fuzzer_SOURCES = tests/fuzz/path.c
tests_fuzz_path_fuzzer_LDFLAGS = -fsanitize=fuzzer
tests_fuzz_record_fuzzer_SOURCES = tests/fuzz/record.c tests/fork/agreement.c
tests_fuzz_record_fuzzer_LDFLAGS = -fsanitize=fuzzer
tests_fuzz_region_fuzzer_SOURCES = tests/fuzz/region.c
tests_fuzz_region_fuzzer_LDFLAGS = -fsanitize=fuzzer
tests_fuzz_selector_fuzzer_SOURCES = tests/fuzz/selector.c
tests_fuzz_selector_fuzzer_LDFLAGS = -fsanitize=fuzzer
tests_fuzz_snbt_fuzzer_SOURCES = tests/fuzz/snbt.c
tests_fuzz_snbt_fuzzer_LDFLAGS = -fsanitize=fuzzer

SECONDS_EACH = 300

.PHONY: fuzz
fuzz: $(fuzzers)
	G_SLICE=always-malloc python3 -B $(srcdir)/tests/fuzz/run.py $(SECONDS_EACH) $(fuzzers)
