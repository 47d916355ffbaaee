test_sources += \
	tests/support/forks.c tests/support/forks.h \
	tests/support/program.c tests/support/program.h \
	tests/support/sandbox.c tests/support/sandbox.h \
	tests/support/saves.c tests/support/saves.h \
	tests/support/scratch.c tests/support/scratch.h \
	tests/support/standin.c tests/support/standin.h

if THREAD_SANITIZER
libmcfork_a_SOURCES += tests/support/tsan.c
endif

if HAVE_CRITERION
check_PROGRAMS = tests/run
tests_run_SOURCES = $(test_sources)
tests_run_LDADD = $(LDADD) $(CRITERION_LIBS)
TESTS = tests/run
TESTS_ENVIRONMENT = MCFORK='$(abs_builddir)/mcfork' MCFORK_SOURCE='$(abs_srcdir)'
else
EXTRA_DIST += $(test_sources)
check-local:
	@echo 'The tests need Criterion (libcriterion-dev). Install it and run configure again.' >&2
	@exit 1
endif
