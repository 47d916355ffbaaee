# One non-recursive build. Each folder lists its own files, and its tests, in local.mk.

AM_CPPFLAGS = -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -I$(srcdir)/src -I$(srcdir) \
	$(ENGINE_CFLAGS) $(CURSES_CFLAGS) $(CRITERION_CFLAGS)
AM_CFLAGS = -std=gnu11 -pthread $(STRICT_CFLAGS) $(SANITIZER_FLAGS)
LDADD = libmcfork.a $(ENGINE_LIBS) $(CURSES_LIBS) -lm

bin_PROGRAMS = mcfork
mcfork_SOURCES = src/cli/main.c

noinst_LIBRARIES = libmcfork.a
libmcfork_a_SOURCES =
nodist_libmcfork_a_SOURCES =
test_sources =
BUILT_SOURCES =
EXTRA_PROGRAMS =
CLEANFILES = $(EXTRA_PROGRAMS)
EXTRA_DIST = README.md bootstrap

include src/base/local.mk
include src/nbt/local.mk
include src/fork/local.mk
include src/anvil/local.mk
include src/select/local.mk
include src/compare/local.mk
include src/bridge/local.mk
include src/restore/local.mk
include src/lab/local.mk
include src/selftest/local.mk
include src/demo/local.mk
include src/registry/local.mk
include src/sandbox/local.mk
include src/input/local.mk
include src/options/local.mk
include src/run/local.mk
include src/cli/local.mk
include ui/local.mk
include data/local.mk
include data/demo/local.mk
include man/local.mk
include tests/local.mk
include tests/bench/local.mk
include tests/fuzz/local.mk

# The installed program needs nothing from the checkout. With no terminal, the demo reports that its
# two runs differ.
installcheck-local:
	cd / && '$(DESTDIR)$(bindir)/mcfork' selftest
	cd / && '$(DESTDIR)$(bindir)/mcfork' demo | grep '^result: DIFFERENT'
	test -f '$(DESTDIR)$(mandir)/man1/mcfork.1'
