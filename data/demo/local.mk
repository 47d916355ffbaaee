demo_files = \
	data/demo/lab.dps.json \
	data/demo/pack/data/minecraft/tags/function/tick.json \
	data/demo/pack/data/yard/function/build.mcfunction \
	data/demo/pack/data/yard/function/hurt.mcfunction \
	data/demo/pack/data/yard/function/move.mcfunction \
	data/demo/pack/data/yard/function/populate.mcfunction \
	data/demo/pack/data/yard/function/portal.mcfunction \
	data/demo/pack/data/yard/function/push.mcfunction \
	data/demo/pack/data/yard/function/pushed.mcfunction \
	data/demo/pack/data/yard/function/round_trip.mcfunction \
	data/demo/pack/data/yard/function/slow.mcfunction \
	data/demo/pack/data/yard/function/spill.mcfunction \
	data/demo/pack/data/yard/function/start.mcfunction \
	data/demo/pack/data/yard/function/tick.mcfunction \
	data/demo/pack/pack.mcmeta \
	data/demo/yard.dps.json

EXTRA_DIST += $(demo_files)
nodist_libmcfork_a_SOURCES += data/demo_files.c
CLEANFILES += data/demo_files.c

# Each file becomes a string in the table of src/demo/files.h, so the demo needs nothing installed.
data/demo_files.c: $(demo_files) data/demo/local.mk
	$(AM_V_GEN)$(MKDIR_P) data && { \
		echo '#include "demo/files.h"'; \
		echo 'const struct demo_file demo_files[] = {'; \
		for file in $(demo_files); do \
			echo "{\"$${file#data/demo/}\","; \
			sed 's/[\\"]/\\&/g; s/.*/"&\\n"/' "$(srcdir)/$$file" || exit; \
			echo '},'; \
		done; \
		echo '{0}};'; \
	} >$@.new && mv $@.new $@
