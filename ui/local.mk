libmcfork_a_SOURCES += \
	ui/app.c ui/app.h \
	ui/canvas.c ui/canvas.h \
	ui/cells.c ui/cells.h \
	ui/console.c ui/console.h \
	ui/explorer.c ui/explorer.h \
	ui/filter.c ui/filter.h \
	ui/frame.c ui/frame.h \
	ui/histogram.c ui/histogram.h \
	ui/job.c ui/job.h \
	ui/keymap.c ui/keymap.h \
	ui/link.c ui/link.h \
	ui/load.c ui/load.h \
	ui/loop.c ui/loop.h \
	ui/matches.c ui/matches.h \
	ui/notes.c ui/notes.h \
	ui/options.h \
	ui/plot.c ui/plot.h \
	ui/prompt.c ui/prompt.h \
	ui/ranking.c ui/ranking.h \
	ui/runner.c ui/runner.h \
	ui/search.c ui/search.h \
	ui/shelf.c ui/shelf.h \
	ui/supervisor.c ui/supervisor.h \
	ui/terminal.c ui/terminal.h \
	ui/terrain.c ui/terrain.h \
	ui/tree.c ui/tree.h \
	ui/view.c ui/view.h \
	ui/views/blocks.c \
	ui/views/browser.c \
	ui/views/deltas.c \
	ui/views/entity.c \
	ui/views/help.c \
	ui/views/issues.c \
	ui/views/map.c ui/views/map.h \
	ui/views/map_draw.c \
	ui/views/order.c \
	ui/views/overview.c \
	ui/views/page.c \
	ui/views/restore.c ui/views/restore.h \
	ui/views/restore_draw.c \
	ui/views/settings.c \
	ui/views/views.h

test_sources += \
	tests/ui/blocks_test.c \
	tests/ui/busy_test.c \
	tests/ui/canvas_test.c \
	tests/ui/console_test.c \
	tests/ui/driver.c tests/ui/driver.h \
	tests/ui/entity_test.c \
	tests/ui/restore_test.c \
	tests/ui/terminal_test.c \
	tests/ui/views_test.c
